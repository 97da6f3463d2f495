import { installCardArt } from "./board/art.js";
import { connection, Refusal } from "./net/connection.js";
import { loadGames } from "./net/games.js";
import { remember } from "./net/identity.js";
import { showNotice, startRouter } from "./router.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { leagueScreen } from "./screens/league.js";
import { leaguesScreen } from "./screens/leagues.js";
import { adoptLinkedIdentity, meScreen } from "./screens/me.js";
import { raceScreen } from "./screens/race.js";
import { replayScreen } from "./screens/replay.js";
import { rulesScreen } from "./screens/rules.js";
import { byId } from "./ui/dom.js";
import { toast } from "./ui/feedback.js";
import { showOwnName } from "./ui/naming.js";
import { applyPreferences } from "./ui/preferences.js";
import { button } from "./ui/widgets.js";

// Any request that the server refuses, and that its caller has no better answer to, ends here.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

connection.addEventListener("offline", () => {
  byId("offline").textContent = `Reconnecting… ${connection.obstacle}`.trim();
});
connection.addEventListener("online", () => {
  byId("offline").textContent = "";
  showOwnName();
});
connection.addEventListener("stranger", () => {
  const startAfresh = () => {
    remember({ token: null });
    location.reload();
  };
  const afresh = button("Continue as a new player", startAfresh, "primary");
  showNotice("This server no longer knows you", connection.obstacle, afresh);
});

applyPreferences();
installCardArt();
await adoptLinkedIdentity();
await Promise.all([loadGames(), connection.start()]);
startRouter([
  [/^$/, homeScreen],
  [/^\/r\/([^/]+)$/, raceScreen],
  [/^\/r\/([^/]+)\/replay\/([^/]+)$/, replayScreen],
  [/^\/r\/([^/]+)\/solution$/, replayScreen],
  [/^\/l\/([^/]+)$/, leagueScreen],
  [/^\/leagues$/, leaguesScreen],
  [/^\/history$/, historyScreen],
  [/^\/rules$/, rulesScreen],
  [/^\/me$/, meScreen],
]);
