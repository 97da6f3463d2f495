import { route } from "../router.js";
import { mePanels, newRaceFields, resultsPanels } from "../slots.js";
import { ladderScreen } from "./ladder.js";
import { ownRatingPanel, ratedField, standingPanel } from "./panels.js";
import { profileScreen } from "./profile.js";

route("/ladder", ladderScreen);
route("/ladder/:game", ladderScreen);
route("/p/:player", profileScreen);

newRaceFields.add((kind) => kind === "live" && ratedField());
resultsPanels.add(ownRatingPanel);
mePanels.add(standingPanel);
