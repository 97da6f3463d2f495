/** Cups in a list: on `/cups`, on a league's page, and the next one on the front page. */

import { organising, reloading } from "../leagues/followed.js";
import { serverNow } from "../net/clock.js";
import { connection, refusedAs } from "../net/connection.js";
import { fromFragment, withViewKey } from "../net/links.js";
import { show } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { t, tCount, tParts } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { personTag, playerName } from "../ui/people.js";
import { button, heading, hint, pager, panel, row } from "../ui/widgets.js";
import { showNewCup } from "./settings.js";
import { gamesText, REPEATS } from "./words.js";

const PAGE_ROWS = 10;
const WINNERS_SHOWN = 10;
/** Or one cup, a year ahead, would keep its name on a quiet site's front page. */
const NEAR_MS = 7 * 24 * 3_600_000;
/** Every visitor to the front page asks again. */
const FRONT_SPREAD_MS = 5000;

/** @param {Element[]} winners */
function wonBy([name, other, third]) {
  if (third) return tParts("won by {name} and others", { name });
  return other
    ? tParts("won by {name} and {other}", { name, other })
    : tParts("won by {name}", { name });
}

/** @param {Protocol.CupSummary} cup */
function cupItem(cup) {
  const facts = [
    cup.state === "running" ? t("Under way") : moment(cup.starts_at),
    cup.state === "waiting" &&
      cup.repeat &&
      REPEATS[cup.repeat].replace(/^./, (it) => it.toLowerCase()),
    !cup.league && gamesText(cup),
    tCount("{count} entrant", "{count} entrants", cup.player_count),
  ];
  const won = cup.winners.length > 0 && [" · ", ...wonBy(cup.winners.map(playerName))];
  const name = h("strong", "", h("bdi", "", cup.name));
  const about = h("span", "about", name, h("small", "", facts.filter(Boolean).join(" · "), won));
  const own = h("b", "", cup.entered && cup.state !== "finished" && t("Entered"));
  const link = { class: "entry", href: withViewKey(`/c/${cup.cup}`) };
  return h("li", "", h("a", link, about, own, icon("next")));
}

/**
 * Run `load` now, and whenever a list that it asks for with `follow` has changed.
 * @param {AbortSignal} signal @param {() => Promise<unknown>} load
 */
function keepFresh(signal, load, leastSpreadMs = 0) {
  const { first, soon } = reloading(signal, load);
  connection.on("cups_changed", signal, (it) => soon(Math.max(it.spread_ms, leastSpreadMs)));
  return first;
}

/**
 * Fill `element` with a page of cups, the one that it shows by default. Says if there are any.
 * @param {HTMLElement} element @param {Protocol.Requests["cups"]} which @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
async function fill(element, which, signal, offset = Number(element.dataset.offset ?? 0)) {
  const page = { ...which, offset, limit: PAGE_ROWS, follow: true };
  const { cups, more } = await connection.request("cups", page, signal);
  const turn = (/** @type {number} */ to) => fill(element, which, signal, to);
  if (offset && !cups.length) return turn(0);
  element.dataset.offset = String(offset);
  const list = cups.length ? h("ul", "list", cups.map(cupItem)) : hint(t("No cup is scheduled."));
  refill(element, list, pager(offset, PAGE_ROWS, more, turn));
  return cups.length > 0;
}

/** @param {AbortSignal} signal */
export async function cupsScreen(signal) {
  const [coming, past] = [h("div", "stack"), h("div", "stack")];
  const history = panel(t("Your past cups"), past);
  await keepFresh(signal, async () => {
    const lists = [fill(coming, {}, signal), fill(past, { finished: true }, signal)];
    history.hidden = !(await Promise.all(lists))[1];
  });
  const about = hint(
    t("Several rounds at a set time, by points or knockout. A cup runs by itself."),
  );
  const page = h(
    "div",
    "page narrow",
    heading(t("An evening of races"), t("Cups"), about),
    row(button(t("Schedule a cup"), () => showNewCup(null), "primary large")),
    panel(t("Coming up"), coming),
    history,
  );
  show(t("Cups"), page);
}

/** @param {Protocol.CupWinner[]} winners */
function winnersList(winners) {
  const items = winners.map((it) =>
    h(
      "li",
      "",
      personTag(it, winners),
      h("span", "state", tCount("{count} cup", "{count} cups", it.wins)),
    ),
  );
  return items.length > 0 && [h("h3", "", t("Winners")), h("ul", "list", items)];
}

/** @param {League} league @param {AbortSignal} signal */
export function leagueCupsPanel(league, signal) {
  const [coming, past, history] = [h("div", "stack"), h("div", "stack"), h("div", "stack")];
  const maySchedule = organising(league) && !league.ended;
  const schedule =
    maySchedule && row(button(t("Schedule a cup"), () => showNewCup(league), "small"));
  const element = panel(t("Cups"), coming, schedule, history);
  element.classList.add("league-cups");
  element.hidden = !maySchedule;
  const which = { league: league.league, link: fromFragment("view") };
  const refresh = async () => {
    const [hasComing, hasPast, { winners }] = await Promise.all([
      fill(coming, which, signal),
      fill(past, { ...which, finished: true }, signal),
      connection.request("cup_winners", which, signal),
    ]);
    const best = winnersList(winners.slice(0, WINNERS_SHOWN));
    refill(history, hasPast && [h("h3", "", t("Past cups")), past], best);
    element.hidden = !(maySchedule || hasComing || hasPast);
  };
  keepFresh(signal, () =>
    refresh().catch((error) => {
      // Whoever has just been removed is told so by the league's own page.
      if (!refusedAs(error, "not_allowed")) throw error;
    }),
  );
  return element;
}

/** @param {Protocol.CupSummary} next */
function announcement(next) {
  const [label, when] =
    next.state === "running"
      ? [t("Cup under way"), ""]
      : [t("Next cup"), `, ${moment(next.starts_at)}`];
  const name = h("a", { href: `/c/${next.cup}` }, h("bdi", "", next.name));
  const all = h("a", { href: "/cups" }, t("All cups"));
  return [h("strong", "", `${label}: `), name, `${when} · `, all];
}

/** @param {AbortSignal} signal */
export async function nextCupLine(signal) {
  const line = h("p", "next-cup");
  const load = async () => {
    const { cups } = await connection.request("cups", { follow: true }, signal);
    const near = cups.filter((it) => it.entered || Math.abs(it.starts_at - serverNow()) < NEAR_MS);
    const next = near.find((it) => it.entered || it.state === "waiting") ?? near[0];
    refill(line, next && announcement(next));
    line.hidden = !next;
  };
  await keepFresh(signal, load, FRONT_SPREAD_MS);
  return line;
}
