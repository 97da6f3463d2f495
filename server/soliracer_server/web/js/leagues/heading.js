/** A league's name and today's terms. */

import { termsList } from "../games/words.js";
import { gameOf } from "../net/games.js";
import { h } from "../ui/dom.js";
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
