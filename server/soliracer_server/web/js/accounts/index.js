import { mePanels, resultsPanels } from "../slots.js";
import { dataPanel } from "./data.js";
import { devicesPanel } from "./devices.js";
import { passkeyOffer, passkeysPanel } from "./passkeys.js";

mePanels.add(passkeysPanel);
mePanels.add(devicesPanel);
mePanels.add(dataPanel);
resultsPanels.add(passkeyOffer);
