/** What the player can call up over the board. */

import { bullets } from "../games/words.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { hint } from "../ui/widgets.js";
import { cardElement } from "./art.js";
import { cardName } from "./cards.js";
import { keyHelp } from "./keyboard.js";
import { clears } from "./rules.js";
import { ALTERNATING_SUITS } from "./words.js";

/** @param {View} view */
export function showWaste({ waste }) {
  const cards = [...waste]
    .reverse()
    .map((card) => h("li", { "aria-label": cardName(card) }, cardElement(card)));
  return showDialog("The waste", () => [
    hint(waste.length ? `${plural(waste.length, "card")}, the top one first.` : "It is empty."),
    h("ol", { class: "spread", tabindex: 0, "aria-label": "Cards in the waste" }, cards),
  ]);
}

/** Each line, and the games that it is true of. @type {[(game: Game) => unknown, string][]} */
const POINTER_HELP = [
  [
    (game) => !clears(game),
    "Drag a card, or tap it. With one place to go, it goes there. With several they light up: tap one.",
  ],
  [
    (game) => game.family === "foundations",
    "A double tap is one tap, except that it chooses a foundation if that is among the places.",
  ],
  [
    (game) => !clears(game) && game.moves !== "card",
    "To move part of a run, take it by the lowest card that should go.",
  ],
  [(game) => game.cells, "With cells, a card that fits nowhere else goes to one by a tap."],
  [
    (game) => game.moves === "card" && game.empty_takes === "any",
    "Where cards move one at a time, drag a whole run: it travels by way of the empty piles.",
  ],
  [
    (game) => game.builds === "alternate-colours",
    `Where colours alternate, ${ALTERNATING_SUITS}, on four-colour cards too.`,
  ],
  [
    (game) => game.family === "spider",
    "Where the stock deals a row, tap it once every pile has a card.",
  ],
  [(game) => game.family === "golf", "Where cards are laid on the waste, one tap plays a card."],
  [
    (game) => game.family === "pyramid",
    "Where cards leave in pairs, tap one and then the other. A King goes by one tap.",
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
