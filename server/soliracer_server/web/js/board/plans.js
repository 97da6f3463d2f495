/** The moves that take exactly the chosen cards to a pile, or the reason why there are none. */

import { cardLabel, cardsIn, FACE_DOWN, rankOf, tableauPiles, topOf } from "./cards.js";
import { fits, isRun } from "./rules.js";
import { misfitText } from "./words.js";

/** @import { Spot } from "./cards.js" */

/** @param {Game} game @param {View} view @param {Spot} spot @returns {string | null} */
export function whyNotLift(game, view, { pile, index }) {
  if (pile[0] === "f") return "Cards stay on the foundations.";
  const cards = index < 0 ? [] : cardsIn(view, pile).slice(index);
  if (!cards.length) return "There is no card to take.";
  if (cards[0] === FACE_DOWN) return "That card has not turned up yet.";
  const free = pile === "w" ? cards.length === 1 : isRun(game, cards);
  return free ? null : `${cardLabel(cards[0])} is covered: move the cards on it first.`;
}

/**
 * Where cards move one at a time, a run can still travel by way of the empty piles.
 * @param {number} count @param {string} from @param {string} to @param {string[]} empty
 * @returns {string[]}
 */
function movesViaSpaces(count, from, to, empty) {
  if (count === 1) return [`${from}-${to}`];
  const [spare, ...rest] = empty;
  const parked = count - 1 <= empty.length ? 1 : Math.floor(count / 2);
  return [
    ...movesViaSpaces(parked, from, spare, rest),
    ...movesViaSpaces(count - parked, from, to, rest),
    ...movesViaSpaces(parked, spare, to, rest),
  ];
}

/**
 * @param {Game} game @param {View} view @param {Spot} spot @param {string} to
 * @returns {string[] | string}
 */
export function planMove(game, view, spot, to) {
  const obstacle = whyNotLift(game, view, spot);
  if (obstacle) return obstacle;
  const run = cardsIn(view, spot.pile).slice(spot.index);
  if (to === "w" || to === "s") return "Cards go to the piles and the foundations only.";
  if (to === "f" && run.length > 1) return "Only the top card of a pile can go to a foundation.";
  if (topOf(view, to) === FACE_DOWN) return "That pile's card has not turned up yet.";
  if (!fits(game, view, run[0], to)) return misfitText(game, view, run[0], to);
  if (game.moves_runs) return [`${spot.pile}-${to}`];
  const empty = tableauPiles(view).filter((pile) => pile !== to && !topOf(view, pile));
  const needed = Math.ceil(Math.log2(run.length));
  if (needed <= empty.length) return movesViaSpaces(run.length, spot.pile, to, empty);
  const piles = needed === 1 ? "a spare empty pile" : `${needed} spare empty piles`;
  return `Cards move one at a time: a run of ${run.length} needs ${piles}.`;
}

/** The piles that take the cards from `spot`. @param {Game} game @param {View} view @param {Spot} spot */
export function targetsOf(game, view, spot) {
  return ["f", ...tableauPiles(view)].filter(
    (to) => to !== spot.pile && Array.isArray(planMove(game, view, spot, to)),
  );
}

/**
 * Where one tap sends a card, if there is no choice to make. An empty pile is precious, so it
 * counts only when nothing else fits, and an Ace is of no use but on a foundation.
 * @param {View} view @param {Spot} spot @param {string[]} targets
 */
export function onlyTarget(view, { pile, index }, targets) {
  if (rankOf(cardsIn(view, pile)[index]) === 1) return "f";
  const built = targets.filter((to) => to === "f" || topOf(view, to));
  return built.length > 1 ? undefined : (built[0] ?? targets[0]);
}
