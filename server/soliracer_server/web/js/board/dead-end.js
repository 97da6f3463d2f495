/**
 * Whether any useful move is left. A move is useful if it begins a line, without undo, that scores
 * or shows a card that the player has not seen. The search knows only what the player knows.
 */

import { cardsIn, cellPiles, FACE_DOWN, tableauPiles, topOf } from "./cards.js";
import {
  afterMove,
  awaitsCard,
  buildsOn,
  carried,
  foundationFor,
  kinOf,
  movesFrom,
  readMove,
  scoringMove,
  stockMove,
} from "./rules.js";

/** @import { Position } from "./rules.js" */

const MOST_POSITIONS = 50_000;
const DEEPEST_COVER = 99;

/**
 * Names a position so that those with the same future are searched once. The foundations do not
 * change during the search, so a card is only its rank, its kin and whether it scores.
 * @param {Game} game @param {View} start
 */
function namer(game, start) {
  /** @type {WeakMap<string[], string>} */
  const names = new WeakMap();
  /** @param {string} card */
  const kindOf = (card) =>
    card[0] +
    (game.moves === "suit-run" ? card[1] : kinOf(game, card)[0]) +
    (foundationFor(start, card) < 0 ? "" : "!");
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
    const cells = view.cells?.map((card) => card && kindOf(card)).sort() ?? [];
    return [nameOf(view.waste), nameOf(stock), ...cells, ...piles, ...loose].join();
  };
}

/** This position, and each that drawing leads to. @param {Game} game @param {Position} start */
function* turnsOfStock(game, start) {
  /** @type {Position | null} */
  let position = start;
  for (let redeals = 0; position && redeals < 2; ) {
    yield position;
    const move = stockMove(game, position.view);
    if (move === "r") redeals++;
    position = move ? afterMove(game, position, move) : null;
  }
}

/**
 * But for the shift, it is all one which empty pile or cell a card goes to.
 *
 * Where every pile's face-up cards are one run, and no card can be set aside, more can be left out:
 * cards that leave one base for another of the same rank and kin open nothing new, unless the base
 * scores. For the same reason it is all one which of such bases they choose.
 * @param {Game} game @param {View} view @param {string} from
 */
function movesWorthTrying(game, view, from) {
  const onlyRuns =
    game.moves === "run" && game.face_up === 1 && game.empty_takes === "king" && !game.cells;
  /** @type {Map<string, string>} */
  const moves = new Map();
  for (const move of movesFrom(game, view, from)) {
    const [{ to }, count] = [readMove(move), carried(game, view, move).length];
    const [base, onto] = [cardsIn(view, from).at(-1 - count) ?? FACE_DOWN, topOf(view, to)];
    if (onlyRuns && from !== "w" && !isWanted(view, base)) continue;
    const kind = onto ? onlyRuns && onto[0] : !game.shifts && to[0];
    moves.set(`${count} ${kind || to}`, move);
  }
  return moves.values();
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
 * How far a useful move seems to be. Spider scores by whole suits, so there the fewer runs the nearer.
 * @param {Game} game @param {View} view
 */
function distance(game, view) {
  if (game.family !== "spider") return leastCover(view);
  const runs = view.tableau.flatMap((cards) =>
    cards.filter((card, index) => {
      const base = cards[index - 1] ?? FACE_DOWN;
      return card !== FACE_DOWN && !(base[1] === card[1] && buildsOn(game, card, base));
    }),
  );
  return Math.min(DEEPEST_COVER, runs.length);
}

/**
 * It yields now and then, so that it can be paused. A search that grows too large says no.
 * @param {Game} game @param {Position} start @returns {Generator<void, boolean>}
 */
export function* isDeadEnd(game, start) {
  const hasUnseenStock = start.stock.includes(FACE_DOWN);
  const nameOf = namer(game, start.view);
  /** The most redeals with which each position has been reached. @type {Map<string, number>} */
  const reached = new Map();
  /** By `distance`: digging where it is shallow finds a useful line soonest. @type {Position[][]} */
  const waiting = Array.from({ length: DEEPEST_COVER + 1 }, () => []);

  /** @param {Position} position @param {string} from */
  const playFrom = (position, from) => {
    for (const move of movesWorthTrying(game, position.view, from)) {
      const next = /** @type {Position} */ (afterMove(game, position, move));
      const [name, redeals] = [nameOf(next), next.view.redeals ?? Infinity];
      if (redeals <= (reached.get(name) ?? -1)) continue;
      reached.set(name, redeals);
      waiting[distance(game, next.view)].push({ ...next, before: null });
    }
  };

  /** @type {Position | undefined} */
  let position = start;
  while (position) {
    const { view } = position;
    if (reached.size > MOST_POSITIONS || view.score > start.view.score) return false;
    if (awaitsCard(game, view) || (hasUnseenStock && stockMove(game, view))) return false;
    for (const turn of turnsOfStock(game, position)) {
      if (scoringMove(game, turn.view)) return false;
      playFrom(turn, "w");
    }
    for (const pile of [...cellPiles(view), ...tableauPiles(view)]) playFrom(position, pile);
    yield;
    position = waiting.find((positions) => positions.length)?.pop();
  }
  return true;
}
