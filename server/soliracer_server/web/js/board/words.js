/** The board in words. */

import { capital, plural, redealsText } from "../ui/format.js";
import {
  cardLabel,
  cardName,
  cardsIn,
  countFaceDown,
  FACE_DOWN,
  pileName,
  SUIT_NAMES,
} from "./cards.js";

/** @param {View} view */
export function stockCaption(view) {
  return `${view.stock} left · ${redealsText(view.redeals).toLowerCase()}`;
}

/** @param {string} pile @param {string[]} cards @param {View} view */
export function describePile(pile, cards, view) {
  if (pile === "s") return `Stock: ${stockCaption(view)}`;
  const top = cards.at(-1);
  if (pile[0] === "f")
    return `Foundation of ${SUIT_NAMES[pile[1]]}: ${top ? cardName(top) : "empty"}`;
  const title = capital(pileName(pile));
  if (!top) return `${title}: empty`;
  if (pile === "w") return `${title}: ${cardName(top)}, ${plural(cards.length, "card")} in all`;
  const down = countFaceDown(cards);
  const names = cards.slice(down).map(cardName).reverse();
  return `${title}: ${[...names, ...(down ? [`${down} face down`] : [])].join(", on ")}`;
}

/** @param {string} move @param {View} before @param {View} after */
export function describeMove(move, before, after) {
  if (move === "d") return `Drew ${cardName(after.waste.at(-1) ?? FACE_DOWN)}.`;
  if (move === "r") return "Turned the waste over.";
  if (move === "u") return "Took a move back.";
  const [from, to] = move.split("-");
  const moved =
    to === "f" ? cardsIn(before, from).at(-1) : cardsIn(after, to)[cardsIn(before, to).length];
  const uncovered = cardsIn(after, from).at(-1);
  return [
    `${capital(cardName(moved ?? FACE_DOWN))} to ${pileName(to)}.`,
    `${capital(pileName(from))} ${uncovered ? `shows ${cardName(uncovered)}` : "is empty"}.`,
    ...(to === "f" ? [`Score ${after.score}.`] : []),
  ].join(" ");
}

export const ALTERNATING_SUITS = "♥ ♦ alternate with ♠ ♣";

/** Why a card does not go to a pile. @param {Game} game @param {View} view @param {string} card @param {string} to */
export function misfitText(game, view, card, to) {
  const base = cardsIn(view, to).at(-1);
  if (to === "f") return `${cardLabel(card)} cannot go to a foundation yet.`;
  if (!base) return `${cardLabel(card)} cannot go on an empty pile: only a King can.`;
  const how = game.builds === "same-suit" ? " in the same suit" : `, and ${ALTERNATING_SUITS}`;
  return `${cardLabel(card)} cannot go on ${cardLabel(base)}: build down${how}.`;
}

/** @param {number} count */
export function lostMovesText(count) {
  const verb = count === 1 ? "does" : "do";
  return `${plural(count, "move")} did not reach the server in time, and ${verb} not count.`;
}
