/**
 * The rules that the page knows: which card goes where, and what a move does. They let it answer
 * the hand at once and look ahead. The server's engine has the last word on every move.
 */

import {
  cardsIn,
  cellPiles,
  countFaceDown,
  emptyOf,
  FACE_DOWN,
  indexOf,
  RANKS,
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

/** Whether the aim is to clear the tableau, and nothing is built. @param {Game} game */
export function clears({ family }) {
  return family === "golf" || family === "pyramid";
}

/** `t3-t7:2` as its parts. The count is 0 where none is given. @param {string} move */
export function readMove(move) {
  const [from, to, count] = move.split(/[-:]/);
  return { from, to, count: Number(count ?? 0) };
}

/** What matters of a card's suit when building. @param {Game} game @param {string} card */
export function kinOf({ builds }, card) {
  if (builds === "same-suit") return card[1];
  if (builds === "any-suit") return "any";
  return card[1] === "H" || card[1] === "D" ? "red" : "black";
}

/** @param {Game} game @param {string} card @param {string | undefined} base None on an empty pile. */
export function buildsOn(game, card, base) {
  if (card === FACE_DOWN || base === FACE_DOWN) return false;
  if (!base) return game.empty_takes === "any" || (game.empty_takes === "king" && card[0] === "K");
  if (rankOf(card) !== rankOf(base) - 1) return false;
  return (kinOf(game, card) === kinOf(game, base)) !== (game.builds === "alternate-colours");
}

/**
 * How many of a pile's top cards hold together. Where cards move one at a time that is still a
 * run, which the page can move card by card.
 * @param {Game} game @param {string[]} cards
 */
export function runLength(game, cards) {
  const parted = cards.findLastIndex((card, index) => {
    const above = cards[index + 1];
    if (card === FACE_DOWN || !above || game.moves === "group") return card === FACE_DOWN;
    return !buildsOn(game, above, card) || (game.moves === "suit-run" && above[1] !== card[1]);
  });
  return cards.length - 1 - parted;
}

/** The empty cells and piles that cards can pass through on their way. @param {Game} game @param {View} view @param {string} to */
export function spareRoom(game, view, to) {
  const piles = game.empty_takes === "any" ? tableauPiles(view).filter((it) => it !== to) : [];
  const room = { cells: emptyOf(view, cellPiles(view)), piles: emptyOf(view, piles) };
  return { ...room, mostCards: (room.cells.length + 1) * 2 ** room.piles.length };
}

/** Whether no other place overlaps this one. @param {Game} game @param {View} view @param {string} pile */
export function isFree(game, view, pile) {
  return !game.places[indexOf(pile)]?.covered_by.some((other) => topOf(view, other));
}

/**
 * The column that a tableau pile's key names, from 0. Of overlapping places only those with a free
 * card have one, and no two of those share it.
 * @param {Game} game @param {View} view @param {string} pile
 */
export function columnOf(game, view, pile) {
  const place = game.places[indexOf(pile)];
  if (!place) return indexOf(pile);
  return topOf(view, pile) && isFree(game, view, pile) ? Math.floor(place.column / 2) : -1;
}

/** Which foundation of its suit takes a card, or -1. @param {View} view @param {string} card */
export function foundationFor(view, card) {
  return view.foundations[card[1]]?.indexOf(rankOf(card) - 1) ?? -1;
}

/** Whether a pile takes a card that is free to go. @param {Game} game @param {View} view @param {string} card @param {string} to */
export function fits(game, view, card, to) {
  const base = topOf(view, game.family === "golf" ? "w" : to);
  if (card === FACE_DOWN || base === FACE_DOWN) return false;
  if (game.family === "pyramid") {
    if (to === "f") return card[0] === "K";
    return !!base && rankOf(card) + rankOf(base) === 13 && isFree(game, view, to);
  }
  if (game.family === "golf") {
    const apart = base && to === "f" ? Math.abs(rankOf(card) - rankOf(base)) : 0;
    return apart === 1 || (game.wraps && apart === 12);
  }
  if (to === "f") return game.family !== "spider" && foundationFor(view, card) >= 0;
  return to[0] === "c" ? !base : to[0] === "t" && buildsOn(game, card, base);
}

/** Each number of cards that can go from one pile to another, the most first. @param {Game} game @param {View} view @param {string} from @param {string} to */
export function countsThatFit(game, view, from, to) {
  const cards = cardsIn(view, from);
  const isBarred = from === to || (from[0] === "c" && to[0] === "c");
  if (isBarred || (from === "w" && game.family === "golf") || !isFree(game, view, from)) return [];
  const together = from[0] === "t" && to[0] === "t" && game.moves !== "card";
  const counts = [];
  for (let count = together ? runLength(game, cards) : Math.min(1, cards.length); count; count--) {
    if (!fits(game, view, cards[cards.length - count], to)) continue;
    if (game.moves !== "room" || count <= spareRoom(game, view, to).mostCards) counts.push(count);
  }
  return counts;
}

/** The cards that a move lifts, lowest first, or both of a pair. None if it is illegal. @param {Game} game @param {View} view @param {string} move */
export function carried(game, view, move) {
  const { from, to, count } = readMove(move);
  const found = to && countsThatFit(game, view, from, to).find((it) => !count || it === count);
  if (!found) return [];
  const partner = game.family === "pyramid" ? cardsIn(view, to).slice(-1) : [];
  return [...cardsIn(view, from).slice(-found), ...partner];
}

/** The legal moves of a pile's cards. A pair is a move of each of its two. @param {Game} game @param {View} view @param {string} from */
export function movesFrom(game, view, from) {
  if (!topOf(view, from)) return [];
  return ["f", ...sourcePiles(view)].flatMap((to) =>
    countsThatFit(game, view, from, to).map(
      (count, index) => `${from}-${to}${index ? `:${count}` : ""}`,
    ),
  );
}

/** A legal move to a foundation, or one that clears a place. @param {Game} game @param {View} view */
export function scoringMove(game, view) {
  if (clears(game)) return tableauPiles(view).flatMap((from) => movesFrom(game, view, from))[0];
  const from = sourcePiles(view).find((pile) => countsThatFit(game, view, pile, "f").length);
  return from && `${from}-f`;
}

/** The draw or the redeal, if one is legal. @param {Game} game @param {View} view */
export function stockMove(game, { stock, waste, redeals, tableau }) {
  if (game.family === "spider" && tableau.some((cards) => !cards.length)) return undefined;
  if (stock) return "d";
  return waste.length && redeals !== 0 ? "r" : undefined;
}

/** @param {Game} game @param {View} view */
function unnamedPiles(game, view) {
  return sourcePiles(view).filter((it) => topOf(view, it) === FACE_DOWN && isFree(game, view, it));
}

/** Whether a card has turned up that the server has yet to name. @param {Game} game @param {View} view */
export function awaitsCard(game, view) {
  return unnamedPiles(game, view).length > 0;
}

/** Whether a move showed a new card, and so must be the last of its request. @param {Game} game @param {View} before @param {View} after */
export function reveals(game, before, after) {
  const unnamed = unnamedPiles(game, after).length;
  return after.stock < before.stock || (unnamed > 0 && unnamed > unnamedPiles(game, before).length);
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

/** @param {View} view It is changed. @param {string} pile @param {string[]} cards */
function setPile(view, pile, cards) {
  if (pile === "w") view.waste = cards;
  else if (pile[0] === "t") view.tableau = view.tableau.with(indexOf(pile), cards);
  else view.cells = view.cells?.with(indexOf(pile), cards[0] ?? null);
}

/** @param {View} view It is changed. @param {string[]} cards Of one suit, the lowest first. */
function sendUp(view, cards) {
  const [suit, place] = [cards[0][1], foundationFor(view, cards[0])];
  const heights = view.foundations[suit].with(place, rankOf(cards[0]) + cards.length - 1);
  view.foundations = { ...view.foundations, [suit]: heights };
  view.score += cards.length;
}

/** King down to Ace of one suit leaves by itself. @param {View} view It is changed. @param {string} pile */
function sendUpSuit(view, pile) {
  const cards = cardsIn(view, pile);
  const suit = [...RANKS].map((rank) => rank + cards[cards.length - 1][1]);
  if (!suit.every((card, index) => card === cards.at(-1 - index))) return;
  setPile(view, pile, cards.slice(0, -suit.length));
  sendUp(view, suit);
}

/** @param {Game} game @param {View} view @param {string} move @returns {View | null} */
function carry(game, view, move) {
  const [{ from, to }, cards] = [readMove(move), carried(game, view, move)];
  if (!cards.length) return null;
  const after = { ...view };
  if (clears(game)) {
    for (const pile of to === "f" ? [from] : [from, to]) {
      setPile(after, pile, cardsIn(view, pile).slice(0, -1));
      if (pile !== "w") after.score++;
    }
    if (game.family === "golf") after.waste = [...view.waste, ...cards];
  } else {
    setPile(after, from, cardsIn(view, from).slice(0, -cards.length));
    if (to === "f") sendUp(after, cards);
    else setPile(after, to, [...cardsIn(view, to), ...cards]);
    if (game.family === "spider") sendUpSuit(after, to);
    if (game.shifts && from[0] === "t") shift(after.tableau, indexOf(from));
  }
  const turnsUp = (from !== "w" || clears(game)) && reveals(game, view, after);
  after.undo =
    (game.relaxed || (game.options.undo && !turnsUp)) && after.score < game.winning_score;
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
  if (move !== stockMove(game, view)) return null;
  const [undo, before] = game.relaxed ? [true, position] : [false, null];
  if (game.family === "spider") {
    const tableau = view.tableau.map((cards) => [...cards, FACE_DOWN]);
    return {
      ...positionOf({ ...view, tableau, stock: view.stock - tableau.length, undo }),
      before,
    };
  }
  const { draw } = game.options;
  const [waste, rest, redeals] =
    move === "d"
      ? [[...view.waste, ...stock.slice(0, draw)], stock.slice(draw), view.redeals]
      : [[], view.waste, view.redeals && view.redeals - 1];
  const after = { ...view, waste, stock: rest.length, redeals, undo };
  return { view: after, stock: rest, before };
}

/** @param {Game} game @param {Position} position @param {string[]} moves */
export function afterMoves(game, position, moves) {
  return moves.reduce(
    (last, move) => last && afterMove(game, last, move),
    /** @type {Position | null} */ (position),
  );
}
