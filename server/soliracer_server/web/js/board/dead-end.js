/**
 * Whether any useful move is left. A move is useful if it begins a line, without undo, that scores
 * or shows a card that the player has not seen. The search knows only what the player knows.
 */

import { FACE_DOWN, tableauPiles } from "./cards.js";
import {
  afterMove,
  buildingMoves,
  countUnnamed,
  familyOf,
  foundationFor,
  scoringMove,
  stockMove,
} from "./rules.js";

/** @import { Position } from "./rules.js" */

const MOST_POSITIONS = 200_000;

/**
 * Names a position so that those with the same future are searched once. The foundations do not
 * change during the search, so a card is only its rank, its family and whether it scores.
 * @param {Game} game @param {View} start
 */
function namer(game, start) {
  /** @type {Map<string, string>} */
  const letters = new Map();
  /** @type {WeakMap<string[], string>} */
  const names = new WeakMap();
  /** @param {string} card */
  const letterOf = (card) => {
    const kind = `${card[0]} ${familyOf(game, card)} ${foundationFor(start, card) >= 0}`;
    if (!letters.has(kind)) letters.set(kind, String.fromCharCode(65 + letters.size));
    return letters.get(kind);
  };
  /** @param {string[]} cards */
  const nameOf = (cards) => {
    if (!names.has(cards)) names.set(cards, cards.map(letterOf).join(""));
    return names.get(cards);
  };
  return (/** @type {Position} */ { view, stock }) => {
    const piles = view.tableau.map(nameOf);
    return [nameOf(view.waste), nameOf(stock), ...(game.shifts ? piles : piles.sort())].join();
  };
}

/** This position, and each that drawing leads to. @param {Game} game @param {Position} start */
function* turnsOfStock(game, start) {
  /** @type {Position | null} */
  let position = start;
  for (let redeals = 0; position && redeals < 2; ) {
    yield position;
    const move = stockMove(position.view);
    if (move === "r") redeals++;
    position = move ? afterMove(game, position, move) : null;
  }
}

/**
 * It yields now and then, so that it can be paused. A search that grows too large says no.
 * @param {Game} game @param {Position} start @returns {Generator<void, boolean>}
 */
export function* isDeadEnd(game, start) {
  if (start.stock.includes(FACE_DOWN)) return false;
  const nameOf = namer(game, start.view);
  /** The most redeals with which each position has been reached. @type {Map<string, number>} */
  const reached = new Map();
  const waiting = [start];

  /** @param {Position} position @param {string} from */
  const playFrom = (position, from) => {
    for (const move of buildingMoves(game, position.view, from)) {
      const next = /** @type {Position} */ (afterMove(game, position, move));
      const [name, redeals] = [nameOf(next), next.view.redeals ?? Infinity];
      if (redeals <= (reached.get(name) ?? -1)) continue;
      reached.set(name, redeals);
      waiting.push(next);
    }
  };

  for (const position of waiting) {
    if (countUnnamed(position.view) || reached.size > MOST_POSITIONS) return false;
    for (const turn of turnsOfStock(game, position)) {
      if (scoringMove(turn.view)) return false;
      playFrom(turn, "w");
    }
    for (const pile of tableauPiles(position.view)) playFrom(position, pile);
    yield;
  }
  return true;
}
