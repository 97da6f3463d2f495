/**
 * Whether any useful move is left. A move is useful if it begins a line, without undo, that scores
 * or shows a card that the player has not seen. The search knows only what the player knows.
 */

import { cardsIn, FACE_DOWN, tableauPiles, topOf } from "./cards.js";
import {
  afterMove,
  carriedFrom,
  countUnnamed,
  familyOf,
  foundationFor,
  scoringMove,
  stockMove,
} from "./rules.js";

/** @import { Position } from "./rules.js" */

const MOST_POSITIONS = 50_000;
const DEEPEST_COVER = 99;

/**
 * Names a position so that those with the same future are searched once. The foundations do not
 * change during the search, so a card is only its rank, its family and whether it scores.
 * @param {Game} game @param {View} start
 */
function namer(game, start) {
  /** @type {WeakMap<string[], string>} */
  const names = new WeakMap();
  /** @param {string} card */
  const kindOf = (card) =>
    card[0] + familyOf(game, card)[0] + (foundationFor(start, card) < 0 ? "" : "!");
  /** @param {string[]} cards */
  const nameOf = (cards) => {
    if (!names.has(cards)) names.set(cards, cards.map(kindOf).join(""));
    return names.get(cards);
  };
  // A pile's place matters only where emptying it would shift a card face up.
  const fixed = game.shifts ? start.tableau.findLastIndex(([card]) => card === FACE_DOWN) + 1 : 0;
  return (/** @type {Position} */ { view, stock }) => {
    const piles = view.tableau.map(nameOf);
    const loose = piles.splice(fixed).sort();
    return [nameOf(view.waste), nameOf(stock), ...piles, ...loose].join();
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
 * Where runs move, cards that leave one base for another of the same rank and family open nothing
 * new, unless the base scores. For the same reason it is all one which of such bases they choose.
 * @param {Game} game @param {View} view @param {string} from
 */
function movesWorthTrying(game, view, from) {
  const targets = tableauPiles(view).filter((to) => {
    const index = carriedFrom(game, view, from, to);
    if (index < 0) return false;
    const base = cardsIn(view, from)[index - 1] ?? FACE_DOWN;
    return !game.moves_runs || from === "w" || isWanted(view, base);
  });
  /** @param {string} to */
  const kindOf = (to) => (game.moves_runs || !topOf(view, to) ? topOf(view, to)?.[0] : to);
  return [...new Map(targets.map((to) => [kindOf(to), `${from}-${to}`])).values()];
}

/** Whether uncovering a card is useful. @param {View} view @param {string} card */
function isWanted(view, card) {
  return card === FACE_DOWN || foundationFor(view, card) >= 0;
}

/** The fewest cards that lie on a wanted one. @param {View} view */
function leastCover(view) {
  const covers = [view.waste, ...view.tableau].map((cards) => {
    const index = cards.findLastIndex((card) => isWanted(view, card));
    return index < 0 ? DEEPEST_COVER : cards.length - 1 - index;
  });
  return Math.min(DEEPEST_COVER, ...covers);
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
  /** By `leastCover`: digging where it is shallow finds a useful line soonest. @type {Position[][]} */
  const waiting = Array.from({ length: DEEPEST_COVER + 1 }, () => []);

  /** @param {Position} position @param {string} from */
  const playFrom = (position, from) => {
    for (const move of movesWorthTrying(game, position.view, from)) {
      const next = /** @type {Position} */ (afterMove(game, position, move));
      const [name, redeals] = [nameOf(next), next.view.redeals ?? Infinity];
      if (redeals <= (reached.get(name) ?? -1)) continue;
      reached.set(name, redeals);
      waiting[leastCover(next.view)].push({ ...next, before: null });
    }
  };

  /** @type {Position | undefined} */
  let position = start;
  while (position) {
    if (countUnnamed(position.view) || reached.size > MOST_POSITIONS) return false;
    for (const turn of turnsOfStock(game, position)) {
      if (scoringMove(turn.view)) return false;
      playFrom(turn, "w");
    }
    for (const pile of tableauPiles(position.view)) playFrom(position, pile);
    yield;
    position = waiting.find((positions) => positions.length)?.pop();
  }
  return true;
}
