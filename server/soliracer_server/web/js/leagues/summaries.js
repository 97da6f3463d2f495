/** A league in brief: its page's heading, its line in a list, and its tile on the front page. */

import { termsList } from "../games/words.js";
import { serverNow } from "../net/clock.js";
import { gameOf } from "../net/games.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { chips, heading, hint } from "../ui/widgets.js";

/** @param {League | Protocol.TodaysDaily} terms */
function factsOf(terms) {
  return [
    gameOf(terms.game).title,
    ...termsList(terms),
    `Ties by ${terms.tiebreak}`,
    terms.blind ? "Blind" : "Not blind",
  ];
}

const USUAL = ["Ties by time", "Not blind"];

/** @param {League} league */
export function leagueHeading(league) {
  const today = factsOf(league.tournament ?? league);
  const coming = league.ended ? [] : factsOf(league).filter((it) => !today.includes(it));
  return heading(
    `${league.public ? "Public" : "Private"} league${league.ended ? ", ended" : ""}`,
    h("bdi", "", league.name),
    chips([...today.filter((it) => !USUAL.includes(it)), league.time_zone]),
    coming.length > 0 && hint(`From the next daily: ${coming.join(", ")}.`),
  );
}

/** @param {League} league */
function stateOf({ ended, tournament, membership, next_day_at, waiting }) {
  if (ended && !tournament) return "ended";
  if (membership === "pending") return "awaiting approval";
  const asking = waiting ? `${waiting} waiting to join · ` : "";
  return `${asking}${ended ? "last day, " : ""}closes in ${duration((next_day_at - serverNow()) / 1000)}`;
}

/**
 * A league in a list.
 * @param {League} league
 * @param {string} [today] In a list of today's dailies, our result so far.
 */
export function leagueItem(league, today) {
  const kind = league.public ? "Open to all" : gameOf(league.game).title;
  const streak = league.streak > 0 ? ` · ${league.streak}-day streak` : "";
  const about = h(
    "span",
    "about",
    h("strong", "", h("bdi", "", league.name)),
    h("small", "", `${kind} · ${stateOf(league)}${streak}`),
  );
  const parts = [about, h("b", "", today), icon("next")];
  return h("li", "", h("a", { class: "entry", href: `/l/${league.league}` }, parts));
}

/** A public daily on the front page, where two take the room of one item. @param {League} league @param {string} today */
export function dailyTile(league, today) {
  const streak = league.streak > 0 && `${league.streak}-day streak`;
  const facts = [streak, today].filter(Boolean).join(" · ") || stateOf(league);
  // Under the panel's heading, the word need not take room on a phone.
  const { title } = gameOf((league.tournament ?? league).game);
  const isUsual = league.name === `Daily ${title}`;
  const label = isUsual
    ? [h("span", "visually-hidden", "Daily "), title]
    : h("bdi", "", league.name);
  const about = h("span", "about", h("strong", "", label), h("small", "", facts));
  return h("li", "", h("a", { class: "entry", href: `/l/${league.league}` }, about));
}
