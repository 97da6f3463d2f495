/** What the player can call up over the table. */

import { rulesList } from "../races/panels.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { preferencesForm } from "../ui/preferences.js";
import { hint } from "../ui/widgets.js";
import { cardElement } from "./art.js";
import { cardName } from "./cards.js";
import { KEY_HELP } from "./keyboard.js";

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

export function controlsHelp() {
  const keys = KEY_HELP.flatMap(([key, does]) => [
    h("dt", "", h("kbd", "", key)),
    h("dd", "", does),
  ]);
  const pointer = [
    "Drag a card, or tap it. If it has several places to go they light up: tap one.",
    "Double-tap a card to send it to a foundation. None goes there unasked.",
    "In Forty Thieves, drag a whole run: it travels by way of the empty piles.",
  ];
  return [
    h(
      "ul",
      "rules",
      pointer.map((line) => h("li", "", line)),
    ),
    h("dl", "keys", keys),
  ];
}

/** @param {import("../races/followed.js").FollowedRace} followed */
export function showHelp({ game, race }) {
  return showDialog("Help and settings", () => [
    preferencesForm(),
    h("h3", "", game.title),
    rulesList(game, race),
    h("h3", "", "Moving cards"),
    ...controlsHelp(),
  ]);
}
