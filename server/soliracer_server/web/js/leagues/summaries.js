/** A league in brief: its page's heading, its line in a list, and its tile on the front page. */

import { termsList } from "../games/words.js";
import { serverNow } from "../net/clock.js";
import { gameOf } from "../net/games.js";
import { h } from "../ui/dom.js";
import { fromNow, leagueName } from "../ui/format.js";
import { t, tContext, tCount } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { chips, heading, hint } from "../ui/widgets.js";

const TIES = { time: t("Ties by time"), moves: t("Ties by moves") };
const NOT_BLIND = t("Not blind");
const USUAL = [TIES.time, NOT_BLIND];

/** @param {League | Protocol.TodaysDaily} terms */
function factsOf(terms) {
  // Translators: In a blind league, others' scores are hidden until you have played.
  const blind = terms.blind ? t("Blind") : NOT_BLIND;
  return [gameOf(terms.game).title, ...termsList(terms), TIES[terms.tiebreak], blind];
}

/** @param {League} league */
export function leagueHeading(league) {
  const today = factsOf(league.tournament ?? league);
  const coming = league.ended ? [] : factsOf(league).filter((it) => !today.includes(it));
  const kind = league.public ? t("Public league") : t("Private league");
  return heading(
    league.ended ? t("{league}, ended", { league: kind }) : kind,
    h("bdi", "", leagueName(league.name)),
    chips([...today.filter((it) => !USUAL.includes(it)), league.time_zone]),
    coming.length > 0 && hint(t("From the next daily: {changes}.", { changes: coming.join(", ") })),
  );
}

/** @param {League} league */
function stateOf({ ended, tournament, membership, next_day_at, waiting }) {
  if (ended && !tournament) return tContext("league", "ended");
  if (membership === "pending") return t("awaiting approval");
  const when = fromNow(Math.max(0, next_day_at - serverNow()) / 1000);
  const closes = ended ? t("last day, closes {when}", { when }) : t("closes {when}", { when });
  return waiting ? `${t("{count} waiting to join", { count: waiting })} · ${closes}` : closes;
}

/** @param {League} league */
const streakOf = ({ streak }) =>
  streak > 0 && tCount("{count}-day streak", "{count}-day streak", streak);

/**
 * A league in a list.
 * @param {League} league
 * @param {string} [today] In a list of today's dailies, our result so far.
 */
export function leagueItem(league, today) {
  const kind = league.public ? t("Open to all") : gameOf(league.game).title;
  const facts = [kind, stateOf(league), streakOf(league)].filter(Boolean).join(" · ");
  const about = h(
    "span",
    "about",
    h("strong", "", h("bdi", "", leagueName(league.name))),
    h("small", "", facts),
  );
  const parts = [about, h("b", "", today), icon("next")];
  return h("li", "", h("a", { class: "entry", href: `/l/${league.league}` }, parts));
}

/** A public daily on the front page, where two take the room of one item. @param {League} league @param {string} today */
export function dailyTile(league, today) {
  const facts = [streakOf(league), today].filter(Boolean).join(" · ") || stateOf(league);
  // Under the panel's heading, the game's title is enough.
  const { title } = gameOf((league.tournament ?? league).game);
  const name = leagueName(league.name);
  const isUsual = name === t("Daily {game}", { game: title });
  const label = isUsual
    ? [h("span", "visually-hidden", name), h("span", { "aria-hidden": "true" }, title)]
    : h("bdi", "", name);
  const about = h("span", "about", h("strong", "", label), h("small", "", facts));
  return h("li", "", h("a", { class: "entry", href: `/l/${league.league}` }, about));
}
