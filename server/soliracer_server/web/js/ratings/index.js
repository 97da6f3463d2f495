import { route } from "../router.js";
import { frontLines, mePanels, newRaceFields, resultsPanels } from "../slots.js";
import { ladderScreen } from "./ladder.js";
import { ladderLine, ownRatingPanel, ratedField, standingPanel } from "./panels.js";
import { profileScreen } from "./profile.js";

route("/ladder", ladderScreen);
route("/ladder/:game", ladderScreen);
route("/ladder/:game/:division", ladderScreen);
route("/p/:player", profileScreen);

frontLines.add(ladderLine);
newRaceFields.add((kind) => kind === "live" && ratedField());
resultsPanels.add(ownRatingPanel);
mePanels.add(standingPanel);
