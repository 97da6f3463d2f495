/** Play that needs no thought: sending cards to the foundations, and finishing a won game. */

import { allPiles, FACE_DOWN, RANKS, rankOf, SUITS, topOf } from "./cards.js";
import {
  afterMove,
  afterMoves,
  buildingMoves,
  countUnnamed,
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
  while (position && !countUnnamed(position.view) && moves.length < MOST_MOVES_IN_A_REQUEST) {
    const move = choose(position.view);
    if (move) moves.push(move);
    if (!move || move === "d") break;
    position = afterMove(game, position, move);
  }
  return moves;
}

/** @type {Strategy} */
export function scoringMoves(game, position) {
  return oneRequest(game, position, scoringMove);
}

/** Score, else play the waste, else draw, until a whole pass brings nothing. @returns {Strategy} */
export function finishingMoves() {
  let idlePass = false;
  return (game, position) =>
    oneRequest(game, position, (view) => {
      const builds = () => buildingMoves(game, view, "w");
      const move =
        scoringMove(view) ??
        builds().find((it) => topOf(view, it.split("-")[1])) ??
        builds()[0] ??
        stockMove(view);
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
  while (position && position.view.score < game.cards) {
    const moves = nextMoves(game, position);
    position = moves.length ? afterMoves(game, position, moves) : null;
  }
  return position !== null;
}

/** With no card face down in the tableau, these are the stock. @param {Game} game @param {View} view */
function missingCards(game, view) {
  const shown = [...allPiles(view).values()].flat();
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

/** The orders of the stock in which a game must finish. @param {Game} game @param {Position} position */
function ordersToTry(game, { view, stock }) {
  if (!stock.includes(FACE_DOWN)) return [stock];
  const cards = missingCards(game, view);
  if (cards.length <= MOST_CARDS_IN_EVERY_ORDER) return everyOrder(cards);
  // A sample proves nothing, so it will do only where drawing uses nothing up.
  return view.redeals === null ? Array.from({ length: ORDERS_SAMPLED }, () => shuffled(cards)) : [];
}

/**
 * Whether every card but one of the stock and the waste can have a pile of its own, and no card of
 * the tableau lies on a lower one. The lowest card is then always free, whatever the stock's order.
 * @param {Game} game @param {View} view
 */
function hasRoomForAll(game, { tableau, waste, stock }) {
  const room = game.empty_takes === "any" ? tableau.filter((cards) => !cards.length).length : 0;
  /** @param {string[]} cards */
  const descends = (cards) =>
    cards.every((card, index) => !index || rankOf(card) <= rankOf(cards[index - 1]));
  return waste.length + stock <= room + 1 && tableau.every(descends);
}

/**
 * Whether `finishingMoves` wins from here. It yields now and then, so that it can be paused.
 * @param {Game} game @param {Position} position @returns {Generator<void, boolean>}
 */
export function* isPlainlyWon(game, position) {
  if (position.view.tableau.some((cards) => cards.includes(FACE_DOWN))) return false;
  const scored = afterMoves(game, position, scoringMoves(game, position));
  if (scored && hasRoomForAll(game, scored.view)) return true;
  const orders = ordersToTry(game, position);
  for (const stock of orders) {
    if (!finishes(game, { ...position, stock })) return false;
    yield;
  }
  return orders.length > 0;
}
