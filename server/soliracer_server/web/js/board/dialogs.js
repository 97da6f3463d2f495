/** What the player can call up over the board. */

import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { hint } from "../ui/widgets.js";
import { cardElement } from "./art.js";
import { cardName } from "./cards.js";
import { KEY_HELP } from "./keyboard.js";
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

const POINTER_HELP = [
  "Drag a card, or tap it. With one place to go, it goes there. With several they light up: tap one.",
  "A double tap is one tap, except that it chooses a foundation if that is among the places.",
  "In Forty Thieves, drag a whole run: it travels by way of the empty piles.",
  `Where colours alternate, ${ALTERNATING_SUITS}, on four-colour cards too.`,
];

export function pointerHelp() {
  return h(
    "ul",
    "rules",
    POINTER_HELP.map((line) => h("li", "", line)),
  );
}

export function controlsHelp() {
  const keys = KEY_HELP.flatMap(([key, does]) => [
    h("dt", "", h("kbd", "", key)),
    h("dd", "", does),
  ]);
  return [pointerHelp(), h("dl", "keys", keys)];
}
