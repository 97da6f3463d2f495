import {
  aboveStandings,
  cupPanels,
  lobbySeats,
  newRaceFields,
  raceExtras,
  standingsRow,
} from "../slots.js";
import { t } from "../ui/i18n.js";
import { panel } from "../ui/widgets.js";
import { liveBoards, watchButton } from "./boards.js";
import { overlayButton } from "./streaming.js";
import { boardsField, boardsFrom, boardsNotice } from "./terms.js";

/** @param {import("../races/followed.js").FollowedRace} followed */
function raceOverlay(followed) {
  return !followed.practice && overlayButton(`/r/${followed.race.race}`, followed);
}

newRaceFields.add(
  (kind) => kind === "live" && { field: boardsField(null), read: boardsFrom, folded: true },
);
lobbySeats.add(boardsNotice);
aboveStandings.add(liveBoards);
standingsRow.add(watchButton);
raceExtras.add(raceOverlay);
cupPanels.add((followed) =>
  panel(t("Streaming"), overlayButton(`/c/${followed.cup.cup}`, followed)),
);
