/**
 * The rules that the page knows: which card goes where, and what a move does. They let it answer
 * the hand at once and look ahead. The server's engine has the last word on every move.
 */

import {
  cardsIn,
  countFaceDown,
  FACE_DOWN,
  rankOf,
  sourcePiles,
  tableauPiles,
  topOf,
} from "./cards.js";

/**
 * What the player knows of a game. A card that a move has just shown stays face down in it until
 * the server names it.
 * @typedef {object} Position
 * @property {View} view
 * @property {string[]} stock Next card first. Face down but for those seen before a redeal.
 * @property {Position | null} before What undo would bring back, if that is known.
 */

/** @param {View} view @returns {Position} */
export function positionOf(view) {
  return { view, stock: Array(view.stock).fill(FACE_DOWN), before: null };
}

/** What matters of a card's suit when building. @param {Game} game @param {string} card */
export function familyOf(game, card) {
  if (game.builds === "same-suit") return card[1];
  return card[1] === "H" || card[1] === "D" ? "red" : "black";
}

/** @param {Game} game @param {string} card @param {string | undefined} base None on an empty pile. */
export function buildsOn(game, card, base) {
  if (card === FACE_DOWN || base === FACE_DOWN) return false;
  if (!base) return game.empty_takes === "any" || card[0] === "K";
  if (rankOf(card) !== rankOf(base) - 1) return false;
  return (familyOf(game, card) === familyOf(game, base)) === (game.builds === "same-suit");
}

/** @param {Game} game @param {string[]} cards */
export function isRun(game, cards) {
  return cards.every((card, index) => !index || buildsOn(game, card, cards[index - 1]));
}

/** Which foundation of its suit takes a card, or -1. @param {View} view @param {string} card */
export function foundationFor(view, card) {
  return view.foundations[card[1]]?.indexOf(rankOf(card) - 1) ?? -1;
}

/** @param {Game} game @param {View} view @param {string} card @param {string} to */
export function fits(game, view, card, to) {
  return to === "f" ? foundationFor(view, card) >= 0 : buildsOn(game, card, topOf(view, to));
}

/**
 * The index of the lowest card that a move carries, or -1 if the move is not legal.
 * @param {Game} game @param {View} view @param {string} from @param {string} to
 */
export function carriedFrom(game, view, from, to) {
  if (from === to) return -1;
  const cards = cardsIn(view, from);
  const lowest = game.moves_runs && from !== "w" && to !== "f" ? 0 : cards.length - 1;
  return cards.findLastIndex((card, index) => index >= lowest && fits(game, view, card, to));
}

/** The legal moves from a pile to the tableau. @param {Game} game @param {View} view @param {string} from */
export function buildingMoves(game, view, from) {
  return tableauPiles(view)
    .filter((to) => carriedFrom(game, view, from, to) >= 0)
    .map((to) => `${from}-${to}`);
}

/** A legal move to a foundation, if there is one. @param {View} view */
export function scoringMove(view) {
  const from = sourcePiles(view).find(
    (pile) => foundationFor(view, topOf(view, pile) ?? FACE_DOWN) >= 0,
  );
  return from && `${from}-f`;
}

/** The draw or the redeal, if one is legal. @param {View} view */
export function stockMove({ stock, waste, redeals }) {
  if (stock) return "d";
  return waste.length && redeals !== 0 ? "r" : undefined;
}

/** How many piles show a card that the server has yet to name. @param {View} view */
export function countUnnamed({ tableau, waste }) {
  return [waste, ...tableau].filter((cards) => cards.at(-1) === FACE_DOWN).length;
}

/** @param {string[][]} tableau @param {number} emptied */
function shift(tableau, emptied) {
  for (let index = emptied; !tableau[index].length && tableau[index + 1]?.length; index++) {
    const neighbour = tableau[index + 1];
    // Its top card is face up, even if it has no name yet.
    const covered = countFaceDown(neighbour.slice(0, -1));
    [tableau[index], tableau[index + 1]] = [neighbour.slice(covered), neighbour.slice(0, covered)];
  }
}

/** @param {Game} game @param {View} view @param {string} move @returns {View | null} */
function carry(game, view, move) {
  const [from, to] = move.split("-");
  const index = carriedFrom(game, view, from, to);
  if (index < 0) return null;
  const [left, cards] = [cardsIn(view, from).slice(0, index), cardsIn(view, from).slice(index)];
  const after = { ...view, tableau: [...view.tableau] };
  const [source, target] = [from, to].map((pile) => Number(pile.slice(1)) - 1);
  if (to === "f") {
    const [suit, place] = [cards[0][1], foundationFor(view, cards[0])];
    const heights = view.foundations[suit].with(place, rankOf(cards[0]));
    after.foundations = { ...view.foundations, [suit]: heights };
    after.score++;
  } else after.tableau[target] = [...view.tableau[target], ...cards];
  if (from === "w") after.waste = left;
  else {
    after.tableau[source] = left;
    if (game.shifts) shift(after.tableau, source);
  }
  const turnsUp = from !== "w" && countUnnamed(after) > countUnnamed(view);
  after.undo = game.options.undo && !turnsUp && after.score < game.cards;
  return after;
}

/**
 * @param {Game} game With the race's house rules.
 * @param {Position} position @param {string} move
 * @returns {Position | null} Null if the move is illegal, or is an undo whose result is unknown.
 */
export function afterMove(game, position, move) {
  const { view, stock } = position;
  if (move === "u") return view.undo ? position.before : null;
  if (move.includes("-")) {
    const after = carry(game, view, move);
    return after && { view: after, stock, before: after.undo ? position : null };
  }
  if (move !== stockMove(view)) return null;
  const { draw } = game.options;
  const [waste, rest, redeals] =
    move === "d"
      ? [[...view.waste, ...stock.slice(0, draw)], stock.slice(draw), view.redeals]
      : [[], view.waste, view.redeals && view.redeals - 1];
  const after = { ...view, waste, stock: rest.length, redeals, undo: false };
  return { view: after, stock: rest, before: null };
}

/** @param {Game} game @param {Position} position @param {string[]} moves */
export function afterMoves(game, position, moves) {
  return moves.reduce(
    (last, move) => last && afterMove(game, last, move),
    /** @type {Position | null} */ (position),
  );
}
