/** The moves that take exactly the chosen cards to a pile, or the reason why there are none. */

import { t } from "../ui/i18n.js";
import { cardsIn, FACE_DOWN, rankOf, sourcePiles, topOf } from "./cards.js";
import { coveredText, misfitText, noRoomText } from "./refusals.js";
import { clears, countsThatFit, fits, isFree, runLength, spareRoom } from "./rules.js";

/** @import { Spot } from "./cards.js" */

/** @param {Game} game @param {View} view @param {Spot} spot @returns {string | null} */
export function whyNotLift(game, view, { pile, index }) {
  if (pile[0] === "f") {
    return clears(game) ? t("Those cards are out of play.") : t("Cards stay on the foundations.");
  }
  const cards = index < 0 ? [] : cardsIn(view, pile).slice(index);
  if (!cards.length) return t("There is no card to take.");
  if (cards[0] === FACE_DOWN) return t("That card has not turned up yet.");
  if (pile === "w" && game.family === "golf")
    return t("Cards stay on the waste: play one onto it.");
  const together = pile === "w" || clears(game) ? 1 : runLength(game, cards);
  if (cards.length <= together && isFree(game, view, pile)) return null;
  const isMixed =
    game.moves === "suit-run" && runLength({ ...game, moves: "run" }, cards) > together;
  if (isMixed) return t("Only cards of one suit move together.");
  return coveredText(cards[0]);
}

/**
 * Where cards move one at a time, a run can still travel by way of the empty cells and piles.
 * @param {number} count @param {string} from @param {string} to @param {string[]} cells @param {string[]} piles
 * @returns {string[]}
 */
function movesViaSpaces(count, from, to, cells, piles) {
  const spaces = [...cells, ...piles];
  if (count - 1 <= spaces.length) {
    const used = spaces.slice(0, count - 1);
    const back = used.map((space) => `${space}-${to}`).reverse();
    return [...used.map((space) => `${from}-${space}`), `${from}-${to}`, ...back];
  }
  const [[spare, ...rest], parked] = [piles, Math.floor(count / 2)];
  return [
    ...movesViaSpaces(parked, from, spare, cells, rest),
    ...movesViaSpaces(count - parked, from, to, cells, rest),
    ...movesViaSpaces(parked, spare, to, cells, rest),
  ];
}

/**
 * @param {Game} game @param {View} view @param {Spot} spot @param {string} to
 * @returns {string[] | string}
 */
export function planMove(game, view, spot, to) {
  const obstacle = whyNotLift(game, view, spot);
  if (obstacle) return obstacle;
  const [from, run] = [spot.pile, cardsIn(view, spot.pile).slice(spot.index)];
  const counts = countsThatFit(game, view, from, to);
  if (counts.includes(run.length)) {
    const isBackwards = clears(game) && (to === "w" || Number(to.slice(1)) < Number(from.slice(1)));
    if (isBackwards && to !== "f") return [`${to}-${from}`];
    return [`${from}-${to}${run.length < counts[0] ? `:${run.length}` : ""}`];
  }
  if (to[0] !== "t" || from === to || !fits(game, view, run[0], to)) {
    return misfitText(game, view, run, to);
  }
  const { cells, piles, mostCards } = spareRoom(game, view, to);
  // The shift would fill a pile that the run has just left.
  if (game.shifts && game.moves === "card") return t("Cards move one at a time.");
  if (run.length > mostCards) return noRoomText(game, run.length, mostCards);
  return movesViaSpaces(run.length, from, to, cells, piles);
}

/** The piles that take the cards from `spot`. @param {Game} game @param {View} view @param {Spot} spot */
export function targetsOf(game, view, spot) {
  return ["f", ...sourcePiles(view)].filter(
    (to) => to !== spot.pile && Array.isArray(planMove(game, view, spot, to)),
  );
}

/**
 * Where one tap sends a card, if there is no choice to make. A cell or an empty pile is precious,
 * so it counts only when nothing else fits. An Ace is of no use but on a foundation, and where
 * only a suit moves together, its own suit is the place for a card. A pair always takes two taps.
 * @param {Game} game @param {View} view @param {Spot} spot @param {string[]} targets
 */
export function onlyTarget(game, view, { pile, index }, targets) {
  const card = cardsIn(view, pile)[index];
  if (targets.includes("f") && (clears(game) || rankOf(card) === 1)) return "f";
  if (clears(game)) return undefined;
  const built = targets.filter((to) => to === "f" || topOf(view, to));
  const suited = built.filter((to) => to === "f" || topOf(view, to)?.[1] === card[1]);
  const best = game.moves === "suit-run" && suited.length ? suited : built;
  return best.length > 1 ? undefined : (best[0] ?? targets[0]);
}
