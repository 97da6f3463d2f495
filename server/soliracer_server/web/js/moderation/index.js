import { route } from "../router.js";
import { chatLineActions, mePanels, profileActions, standingsFoot } from "../slots.js";
import { deskPanel, deskScreen } from "./desk.js";
import { lineButtons, profileButtons, resultButtons } from "./reporting.js";

route("/moderation", deskScreen);

mePanels.add(deskPanel);
profileActions.add(profileButtons);
chatLineActions.add(lineButtons);
standingsFoot.add(resultButtons);
