/** Choosing whether spectators see the boards, and telling the players. */

import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { selectField } from "../ui/forms.js";
import { hint } from "../ui/widgets.js";

const DELAYS_S = [0, 10, 30, 120, 600];

/** @param {number} delayS */
export function howLate(delayS) {
  return delayS ? `${duration(delayS)} behind the play` : "with no delay";
}

/** @param {number | null} chosen */
export function boardsField(chosen) {
  const all = [...new Set([...DELAYS_S, chosen ?? 0])].sort((a, b) => a - b);
  /** @type {[unknown, string][]} */
  const delays = all.map((it) => [it, it ? `After ${duration(it)}` : "At once"]);
  const field = selectField("Spectators see boards", "boards", [["", "Never"], ...delays], chosen);
  const warning = hint(
    "A player could watch in a second tab, and learn cards from a rival who is ahead. " +
      "Where ratings matter, choose Never or a delay as long as the clock.",
  );
  warning.hidden = chosen === null;
  field.addEventListener("change", ({ target }) => {
    warning.hidden = !(/** @type {HTMLSelectElement} */ (target).value);
  });
  return h("div", "stack tight", field, warning);
}

/** @param {import("../ui/forms.js").Values} values */
export function boardsFrom({ boards }) {
  return { show_boards_s: boards ? Number(boards) : null };
}

/** @param {import("../races/followed.js").FollowedRace} followed */
export function boardsNotice({ race }) {
  const delayS = race.show_boards_s ?? null;
  if (delayS === null) return null;
  const who = "Spectators, and players who have finished, see every board";
  return h("p", "boards-notice", `${who}, ${howLate(delayS)}.`);
}
