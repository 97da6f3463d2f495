import { route } from "../router.js";
import {
  chatLineActions,
  mePanels,
  profileActions,
  standingsFoot,
  standingsRow,
  startUp,
} from "../slots.js";
import { lineButtons, profileButtons, restoreRankButton, resultButtons } from "./reporting.js";
import { moderationScreen, moderatorPanel, showWaitingReports } from "./reports.js";

route("/moderation", moderationScreen);

mePanels.add(moderatorPanel);
profileActions.add(profileButtons);
chatLineActions.add(lineButtons);
standingsRow.add(restoreRankButton);
standingsFoot.add(resultButtons);
startUp.add(showWaitingReports);
