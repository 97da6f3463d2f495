import { route } from "../router.js";
import {
  aboveSeats,
  lobbyPanels,
  raceResults,
  resultsPanels,
  standingsFoot,
  standingsRow,
} from "../slots.js";
import { historyScreen } from "./history.js";
import { replayLink, replayScreen } from "./replay.js";
import { results } from "./results.js";
import { sharePanel } from "./share.js";
import { standingsPanel, winningLineLink } from "./standings.js";
import { tallyOf } from "./tally.js";

route("/history", historyScreen);
route("/r/:code/replay/:player", (signal, code, player) => replayScreen(signal, code, player));
route("/r/:code/solution", (signal, code) => replayScreen(signal, code));

raceResults.add(results);
resultsPanels.add(sharePanel);
standingsRow.add(replayLink);
standingsFoot.add(winningLineLink);
aboveSeats.add((followed, signal) => tallyOf(followed, signal, 1));
lobbyPanels.add(
  (followed, signal) => followed.race.mode === "open" && standingsPanel(followed, signal),
);
