/** Why a move cannot be made, in words. A `{card}` or a `{base}` here is a label such as `10♥`. */

import { t, tCount } from "../ui/i18n.js";
import { cardLabel, FACE_DOWN, topOf } from "./cards.js";
import { clears, isFree } from "./rules.js";

/** @type {Record<Game["builds"], (cards: {card: string, base: string}) => string>} */
const MISFITS = {
  // Translators: {card} and {base} are labels such as 10♥.
  "same-suit": (cards) => t("{card} cannot go on {base}: build down in the same suit.", cards),
  "same-colour": (cards) => t("{card} cannot go on {base}: build down in the same colour.", cards),
  "any-suit": (cards) => t("{card} cannot go on {base}: build down by one rank.", cards),
  "alternate-colours": (cards) =>
    t("{card} cannot go on {base}: build down, and ♥ ♦ alternate with ♠ ♣.", cards),
};

/** @param {string} card */
export function coveredText(card) {
  return t("{card} is covered: move the cards on it first.", { card: cardLabel(card) });
}

/** @param {Game} game @param {View} view @param {string} card @param {string} to */
function unclearedText(game, view, card, to) {
  const base = topOf(view, game.family === "golf" ? "w" : to);
  if (game.family === "pyramid") {
    if (!base) return t("{card} needs a free card that makes 13 with it.", { card });
    if (!isFree(game, view, to)) return coveredText(base);
    return t("{card} and {base} do not add up to 13.", { card, base: cardLabel(base) });
  }
  if (to !== "f") return t("Cards go to the waste only.");
  if (!base) return t("The waste is empty: draw a card first.");
  return t("{card} is not one rank above or below {base}.", { card, base: cardLabel(base) });
}

/** Why cards do not go to a pile. @param {Game} game @param {View} view @param {string[]} run @param {string} to */
export function misfitText(game, view, run, to) {
  const [card, base] = [cardLabel(run[0]), topOf(view, game.family === "golf" ? "w" : to)];
  if (base === FACE_DOWN) return t("That pile's card has not turned up yet.");
  if (clears(game)) return unclearedText(game, view, card, to);
  if (to === "w" || to === "s") return t("No card goes back to the stock or the waste.");
  if (to === "f") {
    if (game.family === "spider")
      return t("A suit leaves by itself, once it runs from King to Ace.");
    if (run.length > 1) return t("Only the top card of a pile can go to a foundation.");
    return t("{card} cannot go to a foundation yet.", { card });
  }
  if (to[0] === "c") {
    if (base || run.length > 1) return t("A cell holds one card.");
    return t("{card} is in a cell already.", { card });
  }
  if (base) return MISFITS[game.builds]({ card, base: cardLabel(base) });
  if (game.empty_takes === "none") return t("An empty pile stays empty.");
  return t("{card} cannot go on an empty pile: only a King can.", { card });
}

/** Why a tap on a free card does nothing. @param {Game} game @param {View} view @param {string} card */
export function nowhereText(game, view, card) {
  if (clears(game)) return misfitText(game, view, [card], "f");
  return t("{card} has nowhere to go.", { card: cardLabel(card) });
}

/** @param {Game} game @param {number} length @param {number} most */
export function noRoomText(game, length, most) {
  if (game.cells) {
    const values = { length, most };
    return t("A run of {length} is too long: the empty cells and piles carry {most}.", values);
  }
  if (game.empty_takes !== "any") return t("Cards move one at a time.");
  return tCount(
    "Cards move one at a time: a run of {length} needs {count} spare empty pile.",
    "Cards move one at a time: a run of {length} needs {count} spare empty piles.",
    Math.ceil(Math.log2(length)),
    { length },
  );
}

/** @param {Game} game @param {View} view */
export function noDrawText(game, view) {
  if (view.stock) return t("Fill every pile before you deal.");
  if (!game.stock) return t("This game has no stock.");
  return view.waste.length ? t("No redeal is left.") : t("The stock is empty.");
}

/** @param {Game} game */
export function noUndoText(game) {
  if (game.relaxed) return t("Nothing to undo: this is the deal.");
  if (!game.options.undo) return t("Undo is turned off by the house rules.");
  return t("Nothing to undo: a draw, or a move that turned a card up, is final.");
}

/** @param {number} count */
export function lostMovesText(count) {
  return tCount(
    "{count} move did not reach the server in time, and does not count.",
    "{count} moves did not reach the server in time, and do not count.",
    count,
  );
}
