/**
 * What a move will look like, so that it can show before the server answers. Nothing here decides
 * what is legal. A card that the move reveals stays face down until the answer names it.
 */

import { cardsIn, countFaceDown, FACE_DOWN, rankOf } from "./cards.js";

/** A view, and the one that undo would bring back. @typedef {{view: View, before: Step | null}} Step */

/**
 * The index of the lowest card that a move would carry, or -1.
 * @param {Game} game @param {View} view @param {string} from @param {string} to
 */
export function carriedFrom(game, view, from, to) {
  const cards = cardsIn(view, from);
  if (!game.moves_runs || from === "w" || to === "f") return cards.length - 1;
  const base = cardsIn(view, to).at(-1);
  return cards.findIndex(
    (card) => card !== FACE_DOWN && (!base || rankOf(card) === rankOf(base) - 1),
  );
}

/** @param {string[][]} tableau @param {number} emptied */
function shift(tableau, emptied) {
  for (let index = emptied; !tableau[index].length && tableau[index + 1]?.length; index++) {
    tableau[index] = tableau[index + 1].splice(countFaceDown(tableau[index + 1]));
  }
}

/** @param {Game} game @param {View} view @param {string} move @returns {View | null} */
function carry(game, view, move) {
  const [from, to] = move.split("-");
  const index = carriedFrom(game, view, from, to);
  const after = structuredClone(view);
  const cards = index < 0 ? [] : cardsIn(after, from).splice(index);
  if (!cards.length || cards[0] === FACE_DOWN) return null;
  if (to === "f") {
    const heights = after.foundations[cards[0][1]];
    const place = heights.indexOf(rankOf(cards[0]) - 1);
    if (place < 0) return null;
    heights[place]++;
    after.score++;
  } else cardsIn(after, to).push(...cards);
  if (game.shifts && from !== "w") shift(after.tableau, Number(from.slice(1)) - 1);
  return after;
}

/**
 * @param {Game} game @param {Options} options @param {Step} step @param {string} move
 * @returns {Step | null} Null when there is no telling.
 */
export function predict(game, options, step, move) {
  const { view } = step;
  if (move === "u") return view.undo ? step.before : null;
  if (move === "d") {
    const count = Math.min(options.draw, view.stock);
    const waste = [...view.waste, ...Array(count).fill(FACE_DOWN)];
    return { view: { ...view, waste, stock: view.stock - count, undo: false }, before: null };
  }
  if (move === "r") {
    const [stock, redeals] = [view.waste.length, view.redeals && view.redeals - 1];
    return { view: { ...view, waste: [], stock, redeals, undo: false }, before: null };
  }
  const after = carry(game, view, move);
  if (!after) return null;
  after.undo = options.undo && after.tableau.every((cards) => cards.at(-1) !== FACE_DOWN);
  return { view: after, before: step };
}
