/** Play that needs no thought: sending cards to the foundations, and finishing a won game. */

import {
  allPiles,
  cardsIn,
  emptyOf,
  FACE_DOWN,
  RANKS,
  rankOf,
  SUITS,
  sourcePiles,
  tableauPiles,
  topOf,
} from "./cards.js";
import {
  afterMove,
  afterMoves,
  awaitsCard,
  buildsOn,
  carried,
  clears,
  countsThatFit,
  movesFrom,
  readMove,
  runLength,
  scoringMove,
  stockMove,
} from "./rules.js";

/** @import { Position } from "./rules.js" */
/** The moves of the next request: none when it is done. @typedef {(game: Game, position: Position) => string[]} Strategy */

const MOST_MOVES_IN_A_REQUEST = 200;
const MOST_CARDS_IN_EVERY_ORDER = 6;
const ORDERS_SAMPLED = 60;

/**
 * Moves up to the first that shows a card, which must be the last of its request.
 * @param {Game} game @param {Position} start @param {(view: View) => string | undefined} choose
 */
function oneRequest(game, start, choose) {
  const moves = [];
  /** @type {Position | null} */
  let position = start;
  while (position && !awaitsCard(game, position.view) && moves.length < MOST_MOVES_IN_A_REQUEST) {
    if (position.view.score === game.winning_score) break;
    const move = choose(position.view);
    if (move) moves.push(move);
    if (!move || move === "d") break;
    position = afterMove(game, position, move);
  }
  return moves;
}

/** @type {Strategy} */
export function scoringMoves(game, position) {
  return oneRequest(game, position, (view) => scoringMove(game, view));
}

/** Whether a card that is still in play may want to lie on this one. @param {Game} game @param {View} view @param {string} card */
function isNeeded(game, view, card) {
  const below = rankOf(card) - 1;
  // An Ace needs a place only where it may have to carry other cards along.
  if (below < (game.moves === "group" ? 1 : 2)) return false;
  return [...SUITS].some(
    (suit) =>
      buildsOn(game, RANKS[below - 1] + suit, card) && Math.min(...view.foundations[suit]) < below,
  );
}

/**
 * A pile whose top card can go to a foundation, and cost the player neither a win nor an undo.
 * @param {Game} game @param {View} view
 */
export function pileOfSafeCard(game, view) {
  if (game.family !== "foundations") return undefined;
  return sourcePiles(view).find((pile) => {
    const cards = cardsIn(view, pile);
    if (!countsThatFit(game, view, pile, "f").length) return false;
    // One card fewer changes which cards the next pass shows, and an empty pile starts the shift.
    if (pile === "w" && game.options.draw > 1 && view.redeals !== 0) return false;
    if (pile[0] === "t" && game.shifts && cards.length === 1) return false;
    const endsUndo = view.undo && !game.relaxed && cards.at(-2) === FACE_DOWN;
    return !endsUndo && !isNeeded(game, view, cards[cards.length - 1]);
  });
}

/** A move that joins two whole runs of one suit. @param {Game} game @param {View} view */
function joiningMove(game, view) {
  return tableauPiles(view)
    .flatMap((from) => movesFrom(game, view, from))
    .find((move) => {
      const [{ from, to }, run] = [readMove(move), carried(game, view, move)];
      return (
        topOf(view, to)?.[1] === run[0][1] && run.length === runLength(game, cardsIn(view, from))
      );
    });
}

/** Choosing among cards is the whole of a game that clears, so only a move with no rival is plain. @param {Game} game @param {View} view */
function onlyClearingMove(game, view) {
  const moves = tableauPiles(view).flatMap((from) => movesFrom(game, view, from));
  const distinct = new Set(moves.map((move) => move.split("-").sort().join()));
  return distinct.size === 1 ? moves[0] : undefined;
}

/**
 * In a game that builds its foundations: score, else play the waste, else draw, until a whole pass
 * brings nothing.
 * @returns {Strategy}
 */
export function finishingMoves() {
  let idlePass = false;
  return (game, position) =>
    oneRequest(game, position, (view) => {
      if (clears(game)) return onlyClearingMove(game, view);
      if (game.family === "spider") return joiningMove(game, view);
      const builds = () => movesFrom(game, view, "w").filter((it) => it.includes("-t"));
      const move =
        scoringMove(game, view) ??
        builds().find((it) => topOf(view, readMove(it).to)) ??
        builds()[0] ??
        stockMove(game, view);
      if (move === "r" && idlePass) return undefined;
      if (move !== "d") idlePass = move === "r";
      return move;
    });
}

/** @param {Game} game @param {Position} start */
function finishes(game, start) {
  const nextMoves = finishingMoves();
  /** @type {Position | null} */
  let position = start;
  while (position && position.view.score < game.winning_score) {
    const moves = nextMoves(game, position);
    position = moves.length ? afterMoves(game, position, moves) : null;
  }
  return position !== null;
}

/** With no card face down in the tableau, these are the stock. @param {Game} game @param {View} view */
function missingCards(game, view) {
  const shown = [...allPiles(game, view).values()].flat();
  const deck = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  return deck.flatMap((card) =>
    Array(game.decks - shown.filter((it) => it === card).length).fill(card),
  );
}

/** @param {string[]} cards @returns {string[][]} */
function everyOrder(cards) {
  if (cards.length < 2) return [cards];
  return cards.flatMap((card, index) =>
    everyOrder(cards.toSpliced(index, 1)).map((rest) => [card, ...rest]),
  );
}

/** @param {string[]} cards */
function shuffled(cards) {
  const rest = [...cards];
  return cards.flatMap(() => rest.splice(Math.floor(Math.random() * rest.length), 1));
}

/**
 * Whether every card but one of the stock and the waste can have a pile of its own, and no card of
 * the tableau lies on a lower one. The lowest card is then always free, whatever the stock's order.
 * @param {Game} game @param {View} view
 */
function hasRoomForAll(game, view) {
  const { tableau, waste, stock } = view;
  const room = game.empty_takes === "any" ? emptyOf(view, tableauPiles(view)).length : 0;
  /** @param {string[]} cards */
  const descends = (cards) =>
    cards.every((card, index) => !index || rankOf(card) <= rankOf(cards[index - 1]));
  return waste.length + stock <= room + 1 && tableau.every(descends);
}

/**
 * Whether `finishingMoves` wins from here: in any order of the unseen stock, or in all of a sample
 * of orders. It yields now and then, so that it can be paused.
 * @param {Game} game @param {Position} position @returns {Generator<void, "won" | "likely" | null>}
 */
export function* plainWin(game, position) {
  const { view, stock } = position;
  if (view.tableau.some((cards) => cards.includes(FACE_DOWN))) return null;
  if (game.family !== "foundations") return finishes(game, position) ? "won" : null;
  const scored = afterMoves(game, position, scoringMoves(game, position));
  if (scored && hasRoomForAll(game, scored.view)) return "won";
  const unseen = stock.includes(FACE_DOWN) ? missingCards(game, view) : null;
  const isSample = unseen && unseen.length > MOST_CARDS_IN_EVERY_ORDER;
  // A sample proves nothing, so it will do only where drawing uses nothing up.
  if (isSample && view.redeals !== null) return null;
  const orders = isSample
    ? Array.from({ length: ORDERS_SAMPLED }, () => shuffled(unseen))
    : unseen
      ? everyOrder(unseen)
      : [stock];
  for (const order of orders) {
    if (!finishes(game, { ...position, stock: order })) return null;
    yield;
  }
  return isSample ? "likely" : "won";
}
