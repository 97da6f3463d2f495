import "./old-browsers.js";

// The features. Their order is that of their parts on a screen that they share: see slots.js.
import "./players/index.js";
import "./ratings/index.js";
import "./quick/index.js";
import "./talk/index.js";
import "./results/index.js";
import "./cups/index.js";
import "./leagues/index.js";
import "./calendars/index.js";
import "./webhooks/index.js";
import "./races/index.js";
import "./house_bots/index.js";
import "./invitations/index.js";
import "./reviews/index.js";
import "./installing/index.js";
import "./accounts/index.js";
import "./moderation/index.js";
import "./watching/index.js";
import "./about/index.js";
import "./home/index.js";

import { drawFrame } from "./about/frame.js";
import { installCardArt } from "./board/art.js";
import { reloadIfStale } from "./installing/kept-page.js";
import { connection, Refusal } from "./net/connection.js";
import { loadGames } from "./net/games.js";
import { raceInAddress } from "./net/paths.js";
import { adoptLinkedIdentity } from "./players/link.js";
import { showSignedOut } from "./players/signed-out.js";
import { startRouter } from "./router.js";
import { startUp } from "./slots.js";
import { byId } from "./ui/dom.js";
import { toast } from "./ui/feedback.js";
import { t } from "./ui/i18n.js";
import { showOwnName, takeName } from "./ui/naming.js";
import { applyPreferences } from "./ui/preferences.js";

// Any request that the server refuses, and that its caller has no better answer to, ends here.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

function showOffline() {
  byId("offline").textContent = `${t("Reconnecting…")} ${connection.refusal}`.trim();
}

connection.addEventListener("offline", showOffline);
connection.addEventListener("online", () => {
  byId("offline").textContent = "";
  showOwnName();
});
connection.on("renamed", new AbortController().signal, takeName);
connection.addEventListener("unknown-token", showSignedOut);

drawFrame();
applyPreferences();
installCardArt();

/** @type {import("./installing/early.js").Early} */
const early = Reflect.get(globalThis, "early");
const isCurrent = await early.isCurrent;
if (!isCurrent) showOffline();
await adoptLinkedIdentity();
const welcomed = connection.start(early.socket);
if (!isCurrent) await welcomed.then(reloadIfStale);
await loadGames();
const started = welcomed.then(() => startUp.collect());
// A race's screen needs nothing before its first answer, so its request follows hello at once.
if (!raceInAddress()) await started;
startRouter();
