import { identity } from "../net/identity.js";
import { meLeads, mePanels, resultsPanels } from "../slots.js";
import { dataPanel } from "./data.js";
import { devicesPanel } from "./devices.js";
import { passkeyOffer, passkeysPanel } from "./passkeys.js";

// One who has no name yet has most likely come to sign in.
meLeads.add((signal) => !identity().name && passkeysPanel(signal));
mePanels.add((signal) => identity().name && passkeysPanel(signal));
mePanels.add(devicesPanel);
mePanels.add(dataPanel);
resultsPanels.add(passkeyOffer);
