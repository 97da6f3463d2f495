/** Moves that are still to be made, in words. */

import { cardName, topOf } from "../board/cards.js";
import { carried, readMove } from "../board/rules.js";
import { t, tCount } from "../ui/i18n.js";

/** @param {Game} game @param {View} view @param {string} move */
export function nameMove(game, view, move) {
  // Translators: these follow "Hint:", "To win:" or "Played next:", so an infinitive suits them.
  if (move === "d") return game.family === "spider" ? t("deal a row") : t("draw from the stock");
  if (move === "r") return t("turn the waste over");
  if (move === "u") return t("undo");
  const [card, partner] = carried(game, view, move).map(cardName);
  if (game.family === "pyramid") {
    if (!partner) return t("remove the {card}", { card });
    return t("remove the {card} and the {partner}", { card, partner });
  }
  const { to } = readMove(move);
  if (game.family === "golf") return t("{card} to the waste", { card });
  if (to === "f") return t("{card} to the foundation", { card });
  if (to[0] === "c") return t("{card} to a free cell", { card });
  const base = topOf(view, to);
  if (!base) return t("{card} to an empty pile", { card });
  return t("{card} onto the {base}", { card, base: cardName(base) });
}

/** @param {Game} game @param {number} count */
function nameDraws(game, count) {
  return game.family === "spider"
    ? tCount("deal once", "deal {count} times", count)
    : tCount("draw once", "draw {count} times", count);
}

/**
 * The first move of a line that moves a card, and the undoing and drawing that lead to it.
 * @param {Game} game @param {Protocol.Frame[]} frames From the position where the line begins.
 */
export function nameOpening(game, frames) {
  const moves = frames.slice(1).map(({ move }) => move ?? "");
  const first = moves.findIndex((move) => move.includes("-"));
  /** @param {string} kind */
  const count = (kind) => moves.slice(0, first).filter((move) => move === kind).length;
  const steps = [];
  if (count("u"))
    steps.push(tCount("take back the last move", "take back {count} moves", count("u")));
  if (count("r")) steps.push(t("go round the stock"));
  else if (count("d")) steps.push(nameDraws(game, count("d")));
  steps.push(nameMove(game, frames[first].view, moves[first]));
  return steps.reduce((earlier, next) => t("{earlier}, then {next}", { earlier, next }));
}
