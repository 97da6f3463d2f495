import { route } from "../router.js";
import { mePanels } from "../slots.js";
import { privateLinkPanel } from "./link.js";
import { meScreen } from "./me.js";

route("/me", meScreen);

mePanels.add(privateLinkPanel);
