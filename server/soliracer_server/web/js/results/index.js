import { route } from "../router.js";
import { lobbyPanels, raceResults, resultsPanels, standingsRow } from "../slots.js";
import { historyScreen } from "./history.js";
import { replayLink, replayScreen } from "./replay.js";
import { results, sharePanel } from "./results.js";
import { standingsPanel } from "./standings.js";

route("/history", historyScreen);
route("/r/:code/replay/:player", (signal, code, player) => replayScreen(signal, code, player));
route("/r/:code/solution", (signal, code) => replayScreen(signal, code));

raceResults.add(results);
resultsPanels.add(sharePanel);
standingsRow.add(replayLink);
lobbyPanels.add(
  (followed, signal) => followed.race.mode === "open" && standingsPanel(followed, signal),
);
