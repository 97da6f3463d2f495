import { cardName, cardsIn, pileName } from "../board/cards.js";
import { carriedFrom } from "../board/rules.js";

/** A move that is still to be made. @param {Game} game @param {View} view @param {string} move */
export function nameMove(game, view, move) {
  if (move === "d") return "draw from the stock";
  if (move === "r") return "turn the waste over";
  if (move === "u") return "undo";
  const [from, to] = move.split("-");
  return `${cardName(cardsIn(view, from)[carriedFrom(game, view, from, to)])} to ${pileName(to)}`;
}
