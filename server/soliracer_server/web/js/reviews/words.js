import { cardName, topOf } from "../board/cards.js";
import { carried } from "../board/rules.js";

/** @param {Game} game @param {View} view @param {string} to */
function destination(game, view, to) {
  if (to === "f") return game.family === "golf" ? "to the waste" : "to the foundation";
  if (to[0] === "c") return "to a free cell";
  const base = topOf(view, to);
  return base ? `onto the ${cardName(base)}` : "to an empty pile";
}

/** A move that is still to be made, by its cards. @param {Game} game @param {View} view @param {string} move */
export function nameMove(game, view, move) {
  if (move === "d") return game.family === "spider" ? "deal a row" : "draw from the stock";
  if (move === "r") return "turn the waste over";
  if (move === "u") return "undo";
  const cards = carried(game, view, move).map(cardName);
  if (game.family === "pyramid") return `remove the ${cards.join(" and the ")}`;
  return `${cards[0]} ${destination(game, view, move.split(/[-:]/)[1])}`;
}

/**
 * The first move of a line that moves a card, and the undoing and drawing that lead to it.
 * @param {Game} game @param {Protocol.Frame[]} frames From the position where the line begins.
 */
export function nameOpening(game, frames) {
  const moves = frames.slice(1).map(({ move }) => move ?? "");
  const first = moves.findIndex((move) => move.includes("-"));
  /** @param {string} kind */
  const count = (kind) => moves.slice(0, first).filter((move) => move === kind).length;
  const [undos, draws] = [count("u"), count("d")];
  const draw = game.family === "spider" ? "deal" : "draw";
  const steps = [
    undos && (undos === 1 ? "take back the last move" : `take back ${undos} moves`),
    count("r") && "go round the stock",
    !count("r") && draws && `${draw} ${draws === 1 ? "once" : `${draws} times`}`,
    nameMove(game, frames[first].view, moves[first]),
  ];
  return steps.filter(Boolean).join(", then ");
}
