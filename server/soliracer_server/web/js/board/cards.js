/** Cards and piles by name. Piles are `t1`…`t12`, `w`, `s` (the stock) and `fC0`…`fS2`. */

export const RANKS = "A23456789TJQK";
export const SUITS = "SHCD";
export const FACE_DOWN = "??";

/** @type {Record<string, string>} */
const WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** A card by its pile and its place from the bottom. @typedef {{pile: string, index: number}} Spot */

/** @param {string} card */
export function rankOf(card) {
  return RANKS.indexOf(card[0]) + 1;
}

/** @param {string} card */
export function cardName(card) {
  if (card === FACE_DOWN) return "a face-down card";
  return `${WORDS[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;
}

/** As a player would write it: `10♥`. @param {string} card */
export function cardLabel(card) {
  return card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]];
}

/** @param {string} pile */
export function pileName(pile) {
  return (
    { s: "the stock", w: "the waste", f: "the foundation" }[pile[0]] ?? `pile ${pile.slice(1)}`
  );
}

/** The cards of a tableau pile or the waste. @param {View} view @param {string} pile */
export function cardsIn(view, pile) {
  return pile === "w" ? view.waste : (view.tableau[Number(pile.slice(1)) - 1] ?? []);
}

/** @param {View} view @param {string} pile */
export function topOf(view, pile) {
  return cardsIn(view, pile).at(-1);
}

/** The names of the tableau's piles. @param {View} view */
export function tableauPiles(view) {
  return view.tableau.map((_, index) => `t${index + 1}`);
}

/** The piles that cards are played from. @param {View} view */
export function sourcePiles(view) {
  return ["w", ...tableauPiles(view)];
}

/** A pile as a move names it: every foundation is `f`. @param {string} pile */
export function asTarget(pile) {
  return pile[0] === "f" ? "f" : pile;
}

/** @param {string[]} cards */
export function countFaceDown(cards) {
  return cards.filter((card) => card === FACE_DOWN).length;
}

/** Every card of the game, by pile. @param {View} view @returns {Map<string, string[]>} */
export function allPiles(view) {
  const piles = new Map().set("s", Array(view.stock).fill(FACE_DOWN)).set("w", view.waste);
  for (const suit of SUITS) {
    for (const [index, height] of view.foundations[suit].entries()) {
      const cards = [...RANKS.slice(0, height)].map((rank) => rank + suit);
      piles.set(`f${suit}${index}`, cards);
    }
  }
  for (const [index, cards] of view.tableau.entries()) piles.set(`t${index + 1}`, cards);
  return piles;
}
