/** Where cards move one at a time, a run can still travel by way of the empty piles. */

import { cardsIn, rankOf } from "./cards.js";

/** @param {string} card @param {string} base */
const continues = (card, base) => card[1] === base[1] && rankOf(card) === rankOf(base) - 1;

/** @param {string[]} cards */
export function isRun(cards) {
  return cards.every((card, index) => !index || continues(card, cards[index - 1]));
}

/**
 * @param {number} count @param {string} from @param {string} to @param {string[]} empty
 * @returns {string[]}
 */
function ferry(count, from, to, empty) {
  if (count === 1) return [`${from}-${to}`];
  const [spare, ...rest] = empty;
  const parked = count - 1 <= empty.length ? 1 : Math.floor(count / 2);
  return [
    ...ferry(parked, from, spare, rest),
    ...ferry(count - parked, from, to, rest),
    ...ferry(parked, spare, to, rest),
  ];
}

/**
 * The single moves that take the run from `spot` to a pile, or why there are none.
 * @param {View} view @param {import("./cards.js").Spot} spot @param {string} to
 * @returns {string[] | string}
 */
export function shortcut(view, { pile, index }, to) {
  const run = cardsIn(view, pile).slice(index);
  const base = cardsIn(view, to).at(-1);
  if (!isRun(run) || to === "f") return "Cards move one at a time.";
  if (base && !continues(run[0], base)) return "That run does not continue this pile.";
  const empty = view.tableau
    .flatMap((cards, place) => (cards.length ? [] : [`t${place + 1}`]))
    .filter((name) => name !== to);
  const needed = Math.ceil(Math.log2(run.length));
  if (needed <= empty.length) return ferry(run.length, pile, to, empty);
  const piles = needed === 1 ? "a spare empty pile" : `${needed} spare empty piles`;
  return `Cards move one at a time: a run of ${run.length} needs ${piles}.`;
}
