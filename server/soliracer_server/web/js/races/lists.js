/** Races in a list. */

import { titleOf } from "../games/words.js";
import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { withViewKey } from "../net/links.js";
import { every, h, refill } from "../ui/dom.js";
import { dayName, moment, ordinal, signed } from "../ui/format.js";
import { t, tContext, tCount, tParts } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { playerName } from "../ui/people.js";
import { hint, pager, panel } from "../ui/widgets.js";
import { marksOf } from "./fair-play.js";
import { raceKind } from "./followed.js";

const PAGE_ROWS = 20;
const REFRESH_MS = 5000;

/** @param {RaceSummary} race */
export function outcome({ own, state, player_count, cards }) {
  if (!own) return state === "finished" ? "" : tContext("verb", "Join");
  if (state !== "finished" && own.status === "playing") return t("Resume");
  if (own.status === "waiting")
    return state === "finished" ? t("Not played") : tContext("status", "Waiting");
  // A list has ranks only for races that have finished.
  const place = own.rank && player_count > 1 && ordinal(own.rank);
  const change = own.rating_change && signed(own.rating_change);
  return [place, `${own.score}/${cards}`, change, marksOf(own)].filter(Boolean).join(" · ");
}

/** @param {RaceSummary} race */
function whose({ winner, winner_count, player_count, own, host_name, host_is_bot }) {
  if (winner_count > 1) return t("first place shared by {count}", { count: winner_count });
  if (winner && player_count > 1) return tParts("won by {name}", { name: playerName(winner) });
  if (own || !host_name) return null;
  return tParts("hosted by {name}", { name: playerName({ name: host_name, bot: host_is_bot }) });
}

/** @param {RaceSummary} race @param {boolean} byDay Whether the list is one league's archive. */
function raceItem(race, byDay) {
  const who = whose(race);
  const when = race.day
    ? !byDay && raceKind(race)
    : `${raceKind(race)}, ${moment(race.created_at)}`;
  const players = !race.relaxed && tCount("{count} player", "{count} players", race.player_count);
  const about = h("small", "", [when, players].filter(Boolean).join(" · "), who && " · ", who);
  const title =
    byDay && race.day
      ? dayName(race.day)
      : titleOf({ ...gameOf(race.game), options: race.options });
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
 * @param {(page: {offset: number, limit: number}) => Promise<Protocol.Races>} fetchPage
 * @param {string} whenEmpty
 * @param {(reload: () => unknown) => void} [onChange] Is given a way to ask for the same page again.
 */
export async function pagedRaces(fetchPage, whenEmpty, byDay = false, onChange = undefined) {
  let chosen = 0;
  const element = h("div", "stack");
  const turn = async (/** @type {number} */ offset) => {
    chosen = offset;
    const { races, more } = await fetchPage({ offset, limit: PAGE_ROWS });
    const list = raceList(races, byDay);
    refill(element, races.length ? list : hint(whenEmpty), pager(offset, PAGE_ROWS, more, turn));
  };
  await turn(0);
  onChange?.(() => turn(chosen));
  return element;
}

/** @param {AbortSignal} signal */
export function listedPanel(signal) {
  const body = h("div");
  every(REFRESH_MS, signal, async () => {
    if (document.hidden || !connection.online) return;
    const { races } = await connection.request("races", {}, signal);
    const none = t("No race is listed just now. Start one and list it, and others here can join.");
    refill(body, races.length ? raceList(races) : hint(none));
  });
  return panel(t("Races to join"), body);
}
