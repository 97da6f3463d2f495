import { route } from "../router.js";
import { besideReplay, historyPanels, playAids, resultsActions } from "../slots.js";
import { guide } from "./guide.js";
import { hintTool } from "./hints.js";
import { recordPanel, recordScreen } from "./record-file.js";
import { reviewLink, reviewPanel, reviewScreen } from "./review.js";

route("/r/:code/review/:player", reviewScreen);
route("/record", recordScreen);

resultsActions.add(reviewLink);
besideReplay.add(reviewPanel);
playAids.add(hintTool);
playAids.add(guide);
historyPanels.add(recordPanel);
