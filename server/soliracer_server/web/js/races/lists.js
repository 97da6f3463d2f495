/** Races in a list. */

import { gameOf } from "../net/games.js";
import { withViewKey } from "../net/links.js";
import { h, refill } from "../ui/dom.js";
import { dayName, moment, ordinal, plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { hint, pager } from "../ui/widgets.js";
import { raceKind } from "./followed.js";

const PAGE_ROWS = 20;

/** @param {RaceSummary} race */
export function outcome({ own, state, player_count, cards }) {
  if (!own) return state === "finished" ? "" : "Join";
  if (state !== "finished" && own.status === "playing") return "Resume";
  if (own.status === "waiting") return state === "finished" ? "Not played" : "Waiting";
  // A list has ranks only for races that have finished.
  return `${own.rank && player_count > 1 ? `${ordinal(own.rank)} · ` : ""}${own.score}/${cards}`;
}

/** @param {RaceSummary} race @param {boolean} byDay Whether the list is one league's archive. */
function raceItem(race, byDay) {
  const who =
    race.winner && race.player_count > 1
      ? ["won by", race.winner.name]
      : !race.own && race.host_name && ["hosted by", race.host_name];
  const when = race.day
    ? !byDay && raceKind(race)
    : `${raceKind(race)}, ${moment(race.created_at)}`;
  const about = h(
    "small",
    "",
    when && `${when} · `,
    plural(race.player_count, "player"),
    who && [` · ${who[0]} `, h("bdi", "", who[1])],
  );
  const title = byDay && race.day ? dayName(race.day) : gameOf(race.game).title;
  const parts = [
    h("span", "about", h("strong", "", title), about),
    h("b", "", outcome(race)),
    icon("next"),
  ];
  return h("li", "", h("a", { class: "entry", href: withViewKey(`/r/${race.race}`) }, parts));
}

/** @param {RaceSummary[]} races */
export function raceList(races, byDay = false) {
  const items = races.map((race) => raceItem(race, byDay));
  return h("ul", "list", items);
}

/**
 * @param {(page: {offset: number, limit: number}) => Promise<Races>} fetchPage
 * @param {string} whenEmpty
 */
export async function pagedRaces(fetchPage, whenEmpty, byDay = false) {
  const element = h("div", "stack");
  const turn = async (/** @type {number} */ offset) => {
    const { races, more } = await fetchPage({ offset, limit: PAGE_ROWS });
    const list = raceList(races, byDay);
    refill(element, races.length ? list : hint(whenEmpty), pager(offset, PAGE_ROWS, more, turn));
  };
  await turn(0);
  return element;
}
