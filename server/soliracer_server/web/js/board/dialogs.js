/** What the player can call up over the board. */

import { bullets } from "../games/words.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t, tCount } from "../ui/i18n.js";
import { hint } from "../ui/widgets.js";
import { cardElement } from "./art.js";
import { cardName } from "./cards.js";
import { keyHelp } from "./keyboard.js";
import { clears } from "./rules.js";

/** @param {View} view */
export function showWaste({ waste }) {
  const cards = [...waste]
    .reverse()
    .map((card) => h("li", { "aria-label": cardName(card) }, cardElement(card)));
  return showDialog(t("The waste"), () => [
    hint(
      waste.length
        ? tCount(
            "{count} card, the top one first.",
            "{count} cards, the top one first.",
            waste.length,
          )
        : t("It is empty."),
    ),
    h("ol", { class: "spread", tabindex: 0, "aria-label": t("Cards in the waste") }, cards),
  ]);
}

/** Each line, and the games that it is true of. @type {[(game: Game) => unknown, string][]} */
const POINTER_HELP = [
  [
    (game) => !clears(game),
    t(
      "Drag a card, or tap it. With one place to go, it goes there. With several they light up: tap one.",
    ),
  ],
  [
    (game) => game.family === "foundations",
    t("A double tap is one tap, except that it chooses a foundation if that is among the places."),
  ],
  [
    (game) => !clears(game) && game.moves !== "card",
    t("To move part of a run, take it by the lowest card that should go."),
  ],
  [(game) => game.cells, t("With cells, a card that fits nowhere else goes to one by a tap.")],
  [
    (game) => game.moves === "card" && game.empty_takes === "any",
    t("Where cards move one at a time, drag a whole run: it travels by way of the empty piles."),
  ],
  [
    (game) => game.builds === "alternate-colours",
    t("Where colours alternate, ♥ ♦ alternate with ♠ ♣, on four-colour cards too."),
  ],
  [
    (game) => game.family === "spider",
    t("Where the stock deals a row, tap it once every pile has a card."),
  ],
  [(game) => game.family === "golf", t("Where cards are laid on the waste, one tap plays a card.")],
  [
    (game) => game.family === "pyramid",
    t("Where cards leave in pairs, tap one and then the other. A King goes by one tap."),
  ],
];

/** For a game, or with none for all games. @param {Game} [game] */
export function pointerHelp(game) {
  return bullets(POINTER_HELP.filter(([holds]) => !game || holds(game)).map(([, line]) => line));
}

/** @param {Game} [game] */
export function controlsHelp(game) {
  const keys = keyHelp(game).flatMap(([key, does]) => [
    h("dt", "", h("kbd", "", key)),
    h("dd", "", does),
  ]);
  return [pointerHelp(game), h("dl", "keys", keys)];
}
