/** A hidden tab announces a start or an invitation, once the player has asked for that. */

import { isStillIn } from "../cups/followed.js";
import { serverNow } from "../net/clock.js";
import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { rooted } from "../net/paths.js";
import { h, refill } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { t } from "../ui/i18n.js";
import { isMe, nameOf } from "../ui/people.js";
import { load, save } from "../ui/storage.js";
import { button, hint, panel, row } from "../ui/widgets.js";

/** A start that is older than this is no news. */
const FRESH_MS = 10_000;

/** What has been announced, or was seen as it happened. @type {Set<string>} */
const known = new Set();

const isPossible = () => "Notification" in window && "serviceWorker" in navigator;
const isWanted = () => load("alerts", { wanted: false }).wanted;
const isOn = () => isPossible() && Notification.permission === "granted" && isWanted();

/** Phones allow a notification only through the service worker. @param {string} tag @param {string} title @param {string} body */
async function alert(tag, title, body) {
  if (!document.hidden || !isOn()) return;
  const options = { tag, body, icon: rooted("/static/icons/192.png"), data: location.href };
  await (await navigator.serviceWorker.ready).showNotification(title, options);
}

/** @param {string} race @param {string} what */
function alertOfStart(race, what) {
  if (!known.has(race)) alert(`start-${race}`, t("The race is about to start."), what);
  known.add(race);
}

/** @param {string} [tag] All of them, without one. */
async function withdraw(tag) {
  if (!isOn()) return;
  const shown = await (await navigator.serviceWorker.ready).getNotifications({ tag });
  for (const each of shown) each.close();
}

export function listenForAlerts() {
  const always = new AbortController().signal;
  connection.on("race", always, ({ race, game, mode, starts_at, standings }) => {
    const isStarting = mode === "live" && starts_at !== null && serverNow() < starts_at + FRESH_MS;
    if (isStarting && standings.some(isMe)) alertOfStart(race, gameOf(game).title);
  });
  connection.on("cup", always, (cup) => {
    if (cup.race && isStillIn(cup)) alertOfStart(cup.race, cup.name);
  });
  connection.on("invited", always, ({ race, by, name, game }) => {
    const body = `\u2068${nameOf({ player: by, name })}\u2069 · ${gameOf(game).title}`;
    alert(`invitation-${race}`, t("An invitation"), body);
  });
  connection.on("uninvited", always, ({ race }) => withdraw(`invitation-${race}`));
  document.addEventListener("visibilitychange", () => document.hidden || withdraw());
}

async function turnOn() {
  const wanted = (await Notification.requestPermission()) === "granted";
  save("alerts", { wanted });
  if (!wanted) toast(t("This browser does not allow notifications from this site."));
}

/** Waiting for others is when somebody turns to another tab. @param {import("../races/followed.js").FollowedRace} followed */
export function alertsOffer({ own, race }) {
  const waits = own && (race.starts_by_itself || own.player !== race.host);
  if (!waits || !isPossible() || isOn() || Notification.permission === "denied") return null;
  const accept = async () => {
    await turnOn();
    offer.remove();
  };
  const offer = row(button(t("Notify me when it starts"), accept, "small quiet"));
  return offer;
}

export function alertsPanel() {
  if (!isPossible()) return null;
  const place = h("div", "row");
  const toggle = async () => {
    if (isOn()) save("alerts", { wanted: false });
    else await turnOn();
    draw();
  };
  const draw = () => {
    const label = isOn() ? t("Stop notifying me") : t("Notify me");
    refill(place, button(label, toggle, "", { "data-key": "alerts" }));
  };
  draw();
  const about = t(
    "While this page is open but hidden, it can tell you of a start or an invitation.",
  );
  return panel(t("Notifications"), hint(about), place);
}
