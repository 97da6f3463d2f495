/** Choosing whether spectators see the boards, and telling the players. */

import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { selectField } from "../ui/forms.js";
import { t } from "../ui/i18n.js";
import { hint } from "../ui/widgets.js";

const DELAYS_S = [0, 10, 30, 120, 600];

/** @param {number} delayS */
export function howLate(delayS) {
  return delayS ? t("{delay} behind the play", { delay: duration(delayS) }) : t("with no delay");
}

/** @param {number | null} chosen */
export function boardsField(chosen) {
  const all = [...new Set([...DELAYS_S, chosen ?? 0])].sort((a, b) => a - b);
  /** @type {[unknown, string][]} */
  const delays = all.map((it) => [
    it,
    it ? t("After {delay}", { delay: duration(it) }) : t("At once"),
  ]);
  const field = selectField(
    t("Spectators see boards"),
    "boards",
    [["", t("Never")], ...delays],
    chosen,
  );
  const warning = hint(t("With a delay shorter than the clock, no race is rated."));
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
  const text = t("Spectators, and players who have finished, see every board, {how_late}.", {
    how_late: howLate(delayS),
  });
  return h("p", "boards-notice", text);
}
