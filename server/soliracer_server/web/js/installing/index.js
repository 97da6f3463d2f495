import { connection } from "../net/connection.js";
import { loadAfreshNextTime } from "../router.js";
import { lobbySeats, mePanels, startUp } from "../slots.js";
import { alertsOffer, alertsPanel, listenForAlerts } from "./alerts.js";
import { isStale, keepPage } from "./kept-page.js";

/** The first screen has the line to itself. */
const KEEPING_DELAY_MS = 1000;

startUp.add(() => {
  // A browser may refuse the worker or the space, and the page then does without.
  setTimeout(() => keepPage().catch(() => {}), KEEPING_DELAY_MS);
  // An upgrade closes the socket. A game in hand goes on, since the protocol stays.
  connection.addEventListener("online", async () => (await isStale()) && loadAfreshNextTime());
});
startUp.add(listenForAlerts);
lobbySeats.add(alertsOffer);
mePanels.add(alertsPanel);
