/** The fields that set a contest's game, clock and house rules, for races and leagues alike. */

import { gameOf, games } from "../net/games.js";
import { h } from "../ui/dom.js";
import { duration, redealsText } from "../ui/format.js";
import { checkField, selectField } from "../ui/forms.js";
import { preferences } from "../ui/preferences.js";

/** @import { Child } from "../ui/dom.js" */

const CLOCK_MINUTES = [1, 3, 5, 10, 15, 20, 30, 45, 60, 120];
const REDEALS = [0, 1, 2, 3, null];

/** @param {number} chosenS */
export function clockField(chosenS) {
  const seconds = [...new Set([...CLOCK_MINUTES.map((minutes) => minutes * 60), chosenS])];
  seconds.sort((a, b) => a - b);
  return selectField(
    "Clock",
    "clock",
    seconds.map((it) => [it, duration(it)]),
    chosenS,
  );
}

/** @param {Options} options */
function houseRules({ draw, redeals, undo }) {
  return [
    selectField(
      "Draw",
      "draw",
      [
        [1, "1 card"],
        [3, "3 cards"],
      ],
      draw,
    ),
    selectField(
      "Redeals",
      "redeals",
      REDEALS.map((it) => [it, redealsText(it)]),
      redeals,
    ),
    checkField("Allow undo", "undo", undo),
  ];
}

/** @param {...Child} extras More fields to fold away with the house rules. */
export function termsFields(...extras) {
  const first = gameOf(preferences.game);
  const picker = selectField(
    "Game",
    "game",
    games.map((it) => [it.game, it.title]),
    first.game,
  );
  const [clock, rules] = [h("div", "contents"), h("div", "contents")];
  const reset = (/** @type {Game} */ game) => {
    clock.replaceChildren(clockField(game.time_limit_s));
    rules.replaceChildren(...houseRules(game.options));
  };
  picker.addEventListener("change", ({ target }) => {
    reset(gameOf(/** @type {HTMLSelectElement} */ (target).value));
  });
  reset(first);
  const ties = Object.entries({ time: "Who got there first", moves: "Fewer moves" });
  const folded = h("div", "fields", rules, selectField("Ties go to", "tiebreak", ties), extras);
  return [
    h("div", "fields", picker, clock),
    h("details", "", h("summary", "", "House rules"), folded),
  ];
}

/** @param {import("../ui/forms.js").Values} values */
export function termsFrom({ game, clock, draw, redeals, undo, tiebreak }) {
  const options = { draw: Number(draw), redeals: JSON.parse(redeals), undo: Boolean(undo) };
  return {
    game,
    options,
    time_limit_s: Number(clock),
    tiebreak: /** @type {Race["tiebreak"]} */ (tiebreak),
  };
}
