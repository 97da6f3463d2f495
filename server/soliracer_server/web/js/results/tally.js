/** The evening's tally: everyone's wins in a chain of rematches. */

import { h, refill } from "../ui/dom.js";
import { tCount } from "../ui/i18n.js";
import { isMe, nameTag } from "../ui/people.js";

const MOST_ROWS = 8;

/** @param {Protocol.Tally} tally */
function shown({ races, standings }) {
  const rows = standings.filter((it, index) => index < MOST_ROWS || isMe(it));
  // Not by rank, which also counts cards: they are not shown.
  const leads = (/** @type {number} */ wins) => wins > 0 && wins === rows[0].wins;
  const items = rows.map((it) =>
    h("li", { class: leads(it.wins) && "leads" }, nameTag(it, rows, false), h("b", "", it.wins)),
  );
  const title = tCount("Wins after {count} race", "Wins after {count} races", races);
  return [h("h3", "", title), h("ol", "", items)];
}

/**
 * @param {import("../races/followed.js").FollowedRace} followed
 * @param {AbortSignal} signal
 * @param {number} fewestRaces With fewer it would tell nothing new.
 */
export function tallyOf(followed, signal, fewestRaces) {
  const element = h("div", "wins");
  if (["friends", "challenge"].includes(followed.race.kind)) {
    followed
      .ask("tally", {}, signal)
      .then((tally) => refill(element, tally.races >= fewestRaces && shown(tally)));
  }
  return element;
}
