/** The fields that set a contest's game, clock and house rules, for races and leagues alike. */

import { chosenGame, gameChooser } from "../games/chooser.js";
import { houseRules, optionsFrom } from "../games/house-rules.js";
import { gameOf } from "../net/games.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { selectField } from "../ui/forms.js";
import { t } from "../ui/i18n.js";

/** @import { Child } from "../ui/dom.js" */

const CLOCK_MINUTES = [1, 3, 5, 10, 15, 20, 30, 45, 60, 120];

/** @param {number} chosenS */
export function clockField(chosenS) {
  const seconds = [...new Set([...CLOCK_MINUTES.map((minutes) => minutes * 60), chosenS])];
  seconds.sort((a, b) => a - b);
  return selectField(
    t("Clock"),
    "clock",
    seconds.map((it) => [it, duration(it)]),
    chosenS,
  );
}

/** @param {...Child} extras More fields to fold away with the house rules. */
export function termsFields(...extras) {
  const [chooser, clock, rules] = [h("div", "contents"), h("div", "contents"), h("div")];
  /** @param {Game} game @param {Partial<Options>} [options] */
  const showRules = (game, options) => {
    clock.replaceChildren(clockField(game.time_limit_s));
    rules.replaceChildren(houseRules(game, options, takeVariant));
  };
  /** @param {string} chosen @param {Partial<Options>} [options] */
  const showGame = (chosen, options) => {
    chooser.replaceChildren(gameChooser({ chosen, onchange: showRules }));
    showRules(gameOf(chosen), options);
  };
  /** @param {Variant} variant */
  const takeVariant = ({ game, options }) => {
    showGame(game, options);
    rules.querySelector("select")?.focus();
    rules.dispatchEvent(new Event("change", { bubbles: true }));
  };
  showGame(chosenGame().game);
  const ties = Object.entries({ time: t("Who got there first"), moves: t("Fewer moves") });
  const more = h("div", "fields", selectField(t("Ties go to"), "tiebreak", ties), extras);
  return [
    h("div", "fields", chooser, clock),
    h("details", "", h("summary", "", t("House rules")), h("div", "form", rules, more)),
  ];
}

/** @param {import("../ui/forms.js").Values} values */
export function termsFrom(values) {
  return {
    game: values.game,
    options: optionsFrom(values.game, values),
    time_limit_s: Number(values.clock),
    tiebreak: /** @type {Race["tiebreak"]} */ (values.tiebreak),
  };
}
