/** The board in words. */

import { capital, plural, redealsText } from "../ui/format.js";
import {
  cardLabel,
  cardName,
  cardsIn,
  countFaceDown,
  FACE_DOWN,
  indexOf,
  pileName,
  SUIT_NAMES,
  tableauPiles,
  topOf,
} from "./cards.js";
import { carried, clears, isFree, readMove } from "./rules.js";

/** @param {string[]} cards */
const listOf = (cards) => new Intl.ListFormat("en-GB").format(cards.map(cardName));

/** @param {Game} game @param {View} view */
export function stockCaption(game, view) {
  if (game.family === "spider") return `${plural(view.stock / game.piles.length, "deal")} left`;
  return `${view.stock} left · ${redealsText(view.redeals).toLowerCase()}`;
}

/** @param {Game} game @param {View} view @param {string} pile */
function describePlace(game, view, pile) {
  const [row, card] = [game.places[indexOf(pile)].row + 1, topOf(view, pile)];
  if (!card) return `Row ${row}: cleared`;
  const name = cardName(card);
  return isFree(game, view, pile) ? `Row ${row}: ${name}, free` : `Row ${row}: ${name}, covered`;
}

/** @param {Game} game @param {View} view @param {string} pile @param {string[]} cards */
export function describePile(game, view, pile, cards) {
  if (pile === "s") return `Stock: ${stockCaption(game, view)}`;
  if (pile === "f") return `Cleared: ${plural(cards.length, "card")}`;
  if (pile[0] === "t" && game.places.length) return describePlace(game, view, pile);
  const top = cards.at(-1);
  if (pile[0] === "f")
    return `Foundation of ${SUIT_NAMES[pile[1]]}: ${top ? cardName(top) : "empty"}`;
  const title = capital(pileName(pile));
  if (!top) return `${title}: empty`;
  if (pile === "w") return `${title}: ${cardName(top)}, ${plural(cards.length, "card")} in all`;
  const down = countFaceDown(cards);
  const names = cards.filter((card) => card !== FACE_DOWN).map(cardName);
  return `${title}: ${[...names.reverse(), ...(down ? [`${down} face down`] : [])].join(", on ")}`;
}

/** What a move has uncovered. @param {Game} game @param {View} before @param {View} after @param {string[]} piles Those that lost cards. */
function uncoveredTexts(game, before, after, piles) {
  const freed = tableauPiles(after)
    .filter((pile) => isFree(game, after, pile) && !isFree(game, before, pile))
    .flatMap((pile) => cardsIn(after, pile));
  const shown = piles
    .filter((pile) => pile === "w" || (pile[0] === "t" && !game.places.length))
    .map((pile) => {
      const [name, top] = [capital(pileName(pile)), topOf(after, pile)];
      return top ? `${name} shows ${cardName(top)}.` : `${name} is empty.`;
    });
  return freed.length ? [...shown, `That frees ${listOf(freed)}.`] : shown;
}

/** @param {Game} game @param {string} move @param {View} before @param {View} after */
export function describeMove(game, move, before, after) {
  if (move === "r") return "Turned the waste over.";
  if (move === "u") return "Took a move back.";
  const { from, to } = readMove(move);
  const cards = carried(game, before, move);
  const scored = after.score > before.score;
  const texts = [];
  if (game.family === "spider" && move === "d") {
    texts.push(
      `Dealt a row. The piles show ${listOf(after.tableau.flatMap((it) => it.slice(-1)))}.`,
    );
  } else if (move === "d") texts.push(`Drew ${cardName(after.waste.at(-1) ?? FACE_DOWN)}.`);
  else if (game.family === "pyramid") texts.push(`Cleared ${listOf(cards)}.`);
  else {
    const [name, place] = [capital(cardName(cards[0])), pileName(clears(game) ? "w" : to)];
    const more = plural(cards.length - 1, "more card");
    texts.push(cards.length > 1 ? `${name} and ${more} to ${place}.` : `${name} to ${place}.`);
  }
  const suitLeft = game.family === "spider" && scored;
  if (suitLeft) texts.push("A suit is complete.");
  if (to) {
    const emptied = suitLeft || game.family === "pyramid" ? [from, to] : [from];
    texts.push(...uncoveredTexts(game, before, after, emptied));
  }
  if (scored) texts.push(`Score ${after.score}.`);
  return texts.join(" ");
}

/** @param {Game} game @param {View} view @param {string} card @param {string[]} targets */
export function holdingText(game, view, card, targets) {
  const name = cardName(card);
  if (!targets.length) return `Holding ${name}. It can go nowhere.`;
  if (clears(game) && targets[0] === "f") return `Holding ${name}. It can be cleared.`;
  const partners = targets.flatMap((pile) => cardsIn(view, pile).slice(-1));
  if (clears(game)) return `Holding ${name}. It pairs with ${listOf(partners)}.`;
  return `Holding ${name}. It can go to ${targets.map(pileName).join(", ")}.`;
}

export const ALTERNATING_SUITS = "♥ ♦ alternate with ♠ ♣";

/** @type {Record<Game["builds"], (card: string, base: string) => string>} */
const MISFITS = {
  "same-suit": (card, base) => `${card} cannot go on ${base}: build down in the same suit.`,
  "same-colour": (card, base) => `${card} cannot go on ${base}: build down in the same colour.`,
  "any-suit": (card, base) => `${card} cannot go on ${base}: build down by one rank.`,
  "alternate-colours": (card, base) =>
    `${card} cannot go on ${base}: build down, and ${ALTERNATING_SUITS}.`,
};

/** @param {Game} game @param {View} view @param {string} card @param {string} to */
function unclearedText(game, view, card, to) {
  const base = topOf(view, game.family === "golf" ? "w" : to);
  if (game.family === "pyramid") {
    if (!base) return `${card} needs a free card that makes 13 with it.`;
    if (!isFree(game, view, to))
      return `${cardLabel(base)} is covered: move the cards on it first.`;
    return `${card} and ${cardLabel(base)} do not add up to 13.`;
  }
  if (to !== "f") return "Cards go to the waste only.";
  if (!base) return "The waste is empty: draw a card first.";
  return `${card} is not one rank above or below ${cardLabel(base)}.`;
}

/** Why cards do not go to a pile. @param {Game} game @param {View} view @param {string[]} run @param {string} to */
export function misfitText(game, view, run, to) {
  const [card, base] = [cardLabel(run[0]), topOf(view, game.family === "golf" ? "w" : to)];
  if (base === FACE_DOWN) return "That pile's card has not turned up yet.";
  if (clears(game)) return unclearedText(game, view, card, to);
  if (to === "w" || to === "s") return "No card goes back to the stock or the waste.";
  if (to === "f") {
    if (game.family === "spider") return "A suit leaves by itself, once it runs from King to Ace.";
    if (run.length > 1) return "Only the top card of a pile can go to a foundation.";
    return `${card} cannot go to a foundation yet.`;
  }
  if (to[0] === "c") {
    return base || run.length > 1 ? "A cell holds one card." : `${card} is in a cell already.`;
  }
  if (base) return MISFITS[game.builds](card, cardLabel(base));
  if (game.empty_takes === "none") return "An empty pile stays empty.";
  return `${card} cannot go on an empty pile: only a King can.`;
}

/** Why a tap on a free card does nothing. @param {Game} game @param {View} view @param {string} card */
export function nowhereText(game, view, card) {
  return clears(game)
    ? misfitText(game, view, [card], "f")
    : `${cardLabel(card)} has nowhere to go.`;
}

/** @param {Game} game @param {number} count @param {number} most */
export function noRoomText(game, count, most) {
  if (game.cells) return `A run of ${count} is too long: the empty cells and piles carry ${most}.`;
  if (game.empty_takes !== "any") return "Cards move one at a time.";
  const piles = plural(Math.ceil(Math.log2(count)), "spare empty pile");
  return `Cards move one at a time: a run of ${count} needs ${piles}.`;
}

/** @param {Game} game @param {View} view */
export function noDrawText(game, view) {
  if (view.stock) return "Fill every pile before you deal.";
  if (!game.stock) return "This game has no stock.";
  return view.waste.length ? "No redeal is left." : "The stock is empty.";
}

/** @param {number} count */
export function lostMovesText(count) {
  if (count === 1) return "1 move did not reach the server in time, and does not count.";
  return `${count} moves did not reach the server in time, and do not count.`;
}
