/**
 * Cards and piles by name. Piles are `t1`…, the cells `c1`…, `w`, `s` (the stock), the foundations
 * `fC0`…, and `f` for the pairs that have been cleared.
 */

import { t, tContext } from "../ui/i18n.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "SHCD";
export const FACE_DOWN = "??";

/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: tContext("card", "ace"),
  T: "10",
  J: tContext("card", "jack"),
  Q: tContext("card", "queen"),
  K: tContext("card", "king"),
};
/** @type {Record<string, (rank: string) => string>} */
const CARD_NAMES = {
  // Translators: {rank} is a number, or ace, jack, queen or king. Give no article: the name stands
  // as {card} in other messages, which must suit any gender.
  C: (rank) => t("{rank} of clubs", { rank }),
  D: (rank) => t("{rank} of diamonds", { rank }),
  H: (rank) => t("{rank} of hearts", { rank }),
  S: (rank) => t("{rank} of spades", { rank }),
};
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** A card by its pile and its place from the bottom. @typedef {{pile: string, index: number}} Spot */

/** @param {string} card */
export function rankOf(card) {
  return RANKS.indexOf(card[0]) + 1;
}

/** @param {string} card */
export function cardName(card) {
  if (card === FACE_DOWN) return t("a face-down card");
  return CARD_NAMES[card[1]](RANK_NAMES[card[0]] ?? card[0]);
}

/** As a player would write it: `10♥`. @param {string} card */
export function cardLabel(card) {
  return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]];
}

/** A tableau pile's or a cell's place among its kind, from 0. @param {string} pile */
export function indexOf(pile) {
  return Number(pile.slice(1)) - 1;
}

/** The cards of a tableau pile, a cell or the waste. @param {View} view @param {string} pile */
export function cardsIn(view, pile) {
  if (pile[0] === "t") return view.tableau[indexOf(pile)] ?? [];
  if (pile === "w") return view.waste;
  const card = pile[0] === "c" && view.cells?.[indexOf(pile)];
  return card ? [card] : [];
}

/** @param {View} view @param {string} pile */
export function topOf(view, pile) {
  return cardsIn(view, pile).at(-1);
}

/** The names of the tableau's piles. @param {View} view */
export function tableauPiles(view) {
  return view.tableau.map((_, index) => `t${index + 1}`);
}

/** @param {View} view */
export function cellPiles(view) {
  return view.cells?.map((_, index) => `c${index + 1}`) ?? [];
}

/** The piles that cards are played from. @param {View} view */
export function sourcePiles(view) {
  return ["w", ...cellPiles(view), ...tableauPiles(view)];
}

/** @param {View} view @param {string[]} piles */
export function emptyOf(view, piles) {
  return piles.filter((pile) => !topOf(view, pile));
}

/** @param {Game} game */
export function hasWaste(game) {
  return game.stock > 0 && game.family !== "spider";
}

/** A pile as a move names it: every foundation is `f`. @param {string} pile */
export function asTarget(pile) {
  return pile[0] === "f" ? "f" : pile;
}

/** @param {string[]} cards */
export function countFaceDown(cards) {
  return cards.filter((card) => card === FACE_DOWN).length;
}

/** Every card of the game, by pile. @param {Game} game @param {View} view */
export function allPiles(game, view) {
  /** @type {Map<string, string[]>} */
  const piles = new Map();
  if (game.stock) piles.set("s", Array(view.stock).fill(FACE_DOWN));
  if (hasWaste(game)) piles.set("w", view.waste);
  for (const cell of cellPiles(view)) piles.set(cell, cardsIn(view, cell));
  for (const suit of SUITS) {
    for (const [index, height] of view.foundations[suit]?.entries() ?? []) {
      const cards = [...RANKS.slice(0, height)].map((rank) => rank + suit);
      piles.set(`f${suit}${index}`, cards);
    }
  }
  if (game.family === "pyramid") {
    const inPlay = view.stock + view.waste.length + view.tableau.flat().length;
    piles.set("f", Array(game.cards - inPlay).fill(FACE_DOWN));
  }
  for (const [index, cards] of view.tableau.entries()) piles.set(`t${index + 1}`, cards);
  return piles;
}
