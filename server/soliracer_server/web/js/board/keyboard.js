/** Play by keys: either name piles directly, or walk over them with the arrows. */

import { t, tContext } from "../ui/i18n.js";
import { asTarget, hasWaste } from "./cards.js";
import { clears } from "./rules.js";

/** Keys go by their place on the keyboard, so that a row of them stays a row in every layout. */
const PILE_KEYS = [
  ...[..."1234567890"].map((digit) => `Digit${digit}`),
  // untranslated
  ...["Minus", "Equal", "BracketLeft", "BracketRight", "Semicolon", "Quote"],
];
export const PILE_KEY_LABELS = "1234567890-=[];'";

/** The keys of a game, or with none those of all games. @param {Game} [game] @returns {string[][]} */
export function keyHelp(game) {
  /** @param {(game: Game) => unknown} test */
  const where = (test) => !game || test(game);
  const builds = where((it) => !clears(it));
  const sendsUp = where((it) => it.family === "foundations");
  const more = [...PILE_KEY_LABELS].slice(9, game?.piles.length);
  return [
    builds && [["1 … 9", ...more].join(" "), t("Take from a pile, or put there")],
    where(clears) && [
      "1 … 9 0",
      t("Play or pair the free card of a column, in a game that clears"),
    ],
    where((it) => hasWaste(it) && it.family !== "golf") && ["W", t("Take from the waste")],
    where((it) => it.cells) && ["C", t("Put the card in a cell, or take the next cell's card")],
    where((it) => it.cells) && [
      `${tContext("key", "Shift")} 1 … 8`,
      t("Take from that cell, or put there"),
    ],
    sendsUp && ["F", t("Send the card to a foundation")],
    where((it) => it.stock) && [
      `D ${tContext("key", "Space")}`,
      t("Draw, deal, or turn the waste over"),
    ],
    [`← → ${tContext("key", "Enter")}`, t("Walk over the piles; take or put")],
    builds && ["↑ ↓", t("Hold more or fewer cards; change rows")],
    [tContext("key", "Esc"), t("Put the card back")],
    ["U", t("Undo")],
    sendsUp && ["A", t("Play all that can go to the foundations")],
    where(hasWaste) && ["V", t("View the whole waste")],
    ["H", t("A hint, in practice")],
    ["R", t("Resign")],
    ["?", t("Help and settings")],
  ].filter(Array.isArray);
}

/**
 * @param {import("./hand.js").Hand} hand
 * @param {import("./felt.js").Felt} felt
 * @param {Record<string, () => unknown>} commands Further keys.
 * @param {AbortSignal} signal
 */
export function listenToKeys(hand, { slots, element }, commands, signal) {
  const piles = [...slots.keys()];
  const focused = () => piles.find((pile) => slots.get(pile) === document.activeElement);

  const firstPile = () => piles.find((pile) => slots.get(pile)?.dataset.shortcut) ?? "t1";

  /** @param {string} pile */
  const makeTabStop = (pile) => {
    for (const [name, slot] of slots) slot.tabIndex = name === pile ? 0 : -1;
  };

  /** @param {string} pile */
  const focus = (pile) => {
    makeTabStop(pile);
    slots.get(pile)?.focus();
  };

  /** @param {number} step */
  const walk = (step) => {
    const from = focused();
    const inPlay = piles.filter((pile) => pile === from || !slots.get(pile)?.matches(".cleared"));
    focus(
      from ? inPlay[(inPlay.indexOf(from) + step + inPlay.length) % inPlay.length] : firstPile(),
    );
  };

  /** @param {number} step */
  const climb = (step) => {
    const from = focused();
    const pile = hand.held?.pile;
    if (pile?.[0] === "t" && (!from || from === pile)) hand.stretch(step);
    else focus(step < 0 ? (slots.has("w") ? "w" : piles[0]) : firstPile());
  };

  /** @type {Record<string, () => unknown>} */
  const keys = {
    arrowleft: () => walk(-1),
    arrowright: () => walk(1),
    arrowup: () => climb(-1),
    arrowdown: () => climb(1),
    escape: () => hand.release(),
    d: () => hand.draw(),
    ...(slots.has("w") && { w: () => hand.choose("w") }),
    ...(slots.has("c1") && { c: () => hand.chooseCell() }),
    f: () => hand.toFoundation(focused()?.match(/^[twc].*/)?.[0]),
    u: () => hand.undo(),
    z: () => hand.undo(),
    ...commands,
  };

  /** @param {KeyboardEvent} event */
  const actionFor = ({ key, code, ctrlKey, metaKey, altKey, shiftKey, target }) => {
    if (ctrlKey || metaKey || altKey) return key === "z" && !altKey ? keys.z : null;
    // Space presses a button that was reached by Tab, but the piles are pressed by Enter.
    if (key === " ") return target instanceof HTMLButtonElement && !focused() ? null : keys.d;
    if (keys[key.toLowerCase()]) return keys[key.toLowerCase()];
    // untranslated
    const column = PILE_KEYS.indexOf(code.replace(/Numpad(?=\d)/, "Digit"));
    if (shiftKey && slots.has(`c${column + 1}`)) return () => hand.choose(`c${column + 1}`);
    return slots.has(`t${column + 1}`) ? () => hand.chooseColumn(column) : null;
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const action = document.querySelector("dialog[open]") ? null : actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not run through a stock that has no redeal.
    if (!event.repeat || event.key.startsWith("Arrow")) action(); // untranslated
    element.classList.add("keyed");
  };

  document.addEventListener("keydown", onKey, { signal });
  for (const [pile, slot] of slots) {
    slot.addEventListener("click", ({ detail }) => {
      // A pointer's clicks count from 1, and have been handled as taps.
      if (detail > 0) return;
      if (pile === "s") hand.draw();
      else hand.choose(asTarget(pile));
    });
  }
  makeTabStop(piles[0]);
}
