/** The board and its moves in words. refusals.js says why a move cannot be made. */

import { listText, redealsText } from "../ui/format.js";
import { t, tCount } from "../ui/i18n.js";
import {
  cardName,
  cardsIn,
  countFaceDown,
  FACE_DOWN,
  indexOf,
  tableauPiles,
  topOf,
} from "./cards.js";
import { carried, clears, isFree, readMove } from "./rules.js";

/** @param {string[]} cards */
const listOf = (cards) => listText(cards.map(cardName));

/** A card's name may begin a sentence. @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {Record<string, (card: string) => string>} */
const FOUNDATIONS = {
  // Translators: {card} is the top card's name, or "empty".
  C: (card) => t("Foundation of clubs: {card}", { card }),
  D: (card) => t("Foundation of diamonds: {card}", { card }),
  H: (card) => t("Foundation of hearts: {card}", { card }),
  S: (card) => t("Foundation of spades: {card}", { card }),
};

/** @param {Game} game @param {View} view */
export function stockCaption(game, { stock, redeals }) {
  // Translators: in Spider, how many more rows the stock can deal.
  if (game.family === "spider")
    return tCount("{count} deal left", "{count} deals left", stock / game.piles.length);
  // Translators: cards in the stock. Keep it short.
  const left = tCount("{count} left", "{count} left", stock);
  return redeals === null ? left : `${left} · ${redealsText(redeals)}`;
}

/** @param {Game} game @param {View} view @param {string} pile */
function describePlace(game, view, pile) {
  const [row, top] = [game.places[indexOf(pile)].row + 1, topOf(view, pile)];
  if (!top) return t("Row {row}: cleared", { row });
  const values = { row, card: cardName(top) };
  return isFree(game, view, pile)
    ? t("Row {row}: {card}, free", values)
    : t("Row {row}: {card}, covered", values);
}

/** From the top down. @param {string[]} cards */
function describeCards(cards) {
  const down = countFaceDown(cards);
  const names = cards.filter((card) => card !== FACE_DOWN).map(cardName);
  if (down) names.unshift(tCount("{count} face down", "{count} face down", down));
  // Translators: a pile is read from its top. {beneath} is the rest of it.
  return names.reduce((beneath, card) => t("{card}, on {beneath}", { card, beneath }));
}

/** @param {Game} game @param {View} view @param {string} pile @param {string[]} cards */
export function describePile(game, view, pile, cards) {
  if (pile === "s") return t("Stock: {contents}", { contents: stockCaption(game, view) });
  if (pile === "f") return tCount("Cleared: {count} card", "Cleared: {count} cards", cards.length);
  if (pile[0] === "t" && game.places.length) return describePlace(game, view, pile);
  const [top, number] = [cards.at(-1), indexOf(pile) + 1];
  // Translators: said of any kind of pile, so it must suit any gender.
  const card = top ? cardName(top) : t("empty");
  if (pile[0] === "f") return FOUNDATIONS[pile[1]](card);
  if (pile[0] === "c") return t("Cell {number}: {card}", { number, card });
  if (pile[0] === "t")
    return t("Pile {number}: {cards}", { number, cards: top ? describeCards(cards) : card });
  if (!top) return t("The waste: empty");
  return tCount(
    "The waste: {card}, {count} card in all",
    "The waste: {card}, {count} cards in all",
    cards.length,
    { card },
  );
}

/** The waste or a tableau pile that has lost cards. @param {View} view @param {string} pile */
function nowShows(view, pile) {
  const [top, number] = [topOf(view, pile), indexOf(pile) + 1];
  if (!top)
    return pile === "w" ? t("The waste is empty.") : t("Pile {number} is empty.", { number });
  const card = cardName(top);
  return pile === "w"
    ? t("The waste shows {card}.", { card })
    : t("Pile {number} shows {card}.", { number, card });
}

/** What a move has uncovered. @param {Game} game @param {View} before @param {View} after @param {string[]} piles Those that lost cards. */
function uncoveredTexts(game, before, after, piles) {
  const freed = tableauPiles(after)
    .filter((pile) => isFree(game, after, pile) && !isFree(game, before, pile))
    .flatMap((pile) => cardsIn(after, pile));
  const shown = piles
    .filter((pile) => pile === "w" || (pile[0] === "t" && !game.places.length))
    .map((pile) => nowShows(after, pile));
  return freed.length ? [...shown, t("That frees {cards}.", { cards: listOf(freed) })] : shown;
}

/** @param {Game} game @param {string[]} cards @param {string} to */
function carriedText(game, cards, to) {
  if (game.family === "pyramid") return t("Cleared {cards}.", { cards: listOf(cards) });
  const [card, number] = [cardName(cards[0]), indexOf(to) + 1];
  if (clears(game)) return t("{card} to the waste.", { card });
  if (to === "f") return t("{card} to the foundation.", { card });
  if (to[0] === "c") return t("{card} to cell {number}.", { card, number });
  if (cards.length === 1) return t("{card} to pile {number}.", { card, number });
  return tCount(
    "{card} and {count} more card to pile {number}.",
    "{card} and {count} more cards to pile {number}.",
    cards.length - 1,
    { card, number },
  );
}

/** @param {Game} game @param {View} after */
function drawnText(game, { tableau, waste }) {
  if (game.family !== "spider")
    return t("Drew {card}.", { card: cardName(waste.at(-1) ?? FACE_DOWN) });
  const cards = listOf(tableau.flatMap((it) => it.slice(-1)));
  return t("Dealt a row. The piles show {cards}.", { cards });
}

/** @param {Game} game @param {string} move @param {View} before @param {View} after */
export function describeMove(game, move, before, after) {
  if (move === "r") return t("Turned the waste over.");
  if (move === "u") return t("Took a move back.");
  const { from, to } = readMove(move);
  const scored = after.score > before.score;
  const texts = [
    to ? capital(carriedText(game, carried(game, before, move), to)) : drawnText(game, after),
  ];
  const suitLeft = game.family === "spider" && scored;
  if (suitLeft) texts.push(t("A suit is complete."));
  if (to) {
    const emptied = suitLeft || game.family === "pyramid" ? [from, to] : [from];
    texts.push(...uncoveredTexts(game, before, after, emptied));
  }
  if (scored) texts.push(t("Score {score}.", { score: after.score }));
  return texts.join(" ");
}

/** @param {number} count @param {number} score */
export function playedText(count, score) {
  return tCount(
    "{count} move played. Score {score}.",
    "{count} moves played. Score {score}.",
    count,
    { score },
  );
}

/** @param {string} pile */
function placeName(pile) {
  const number = indexOf(pile) + 1;
  // Translators: these three are the {places} of "Holding {card}. It can go to {places}."
  if (pile === "f") return t("the foundation");
  return pile[0] === "c" ? t("cell {number}", { number }) : t("pile {number}", { number });
}

/** @param {Game} game @param {View} view @param {string} held @param {string[]} targets */
export function holdingText(game, view, held, targets) {
  const card = cardName(held);
  if (!targets.length) return t("Holding {card}. It can go nowhere.", { card });
  if (clears(game) && targets[0] === "f") return t("Holding {card}. It can be cleared.", { card });
  if (clears(game)) {
    const cards = listOf(targets.flatMap((pile) => cardsIn(view, pile).slice(-1)));
    return t("Holding {card}. It pairs with {cards}.", { card, cards });
  }
  const places = listText(targets.map(placeName), "disjunction");
  // Translators: where a preposition would inflect the places, list them after a colon.
  return t("Holding {card}. It can go to {places}.", { card, places });
}
