/** Play by keys: either name piles directly, or walk over them with the arrows. */

import { asTarget } from "./cards.js";

const PILE_KEYS = [..."1234567890"].map((digit) => `Digit${digit}`).concat("Minus", "Equal");

const PILE_KEY_LABELS = "1234567890-=";

/** @type {[string, string][]} */
export const KEY_HELP = [
  ["1 … 9 0 - =", "Take from pile 1 to 12, or put there"],
  ["W", "Take from the waste"],
  ["F", "Send the card to a foundation"],
  ["D Space", "Draw, or turn the waste over"],
  ["← → Enter", "Walk over the piles; take or put"],
  ["↑ ↓", "Hold more or fewer cards; change rows"],
  ["Esc", "Put the card back"],
  ["U", "Undo"],
  ["A", "Play all that can go to the foundations; finish a won game"],
  ["V", "View the whole waste"],
  ["R", "Resign"],
  ["?", "Help and settings"],
];

/**
 * @param {import("./hand.js").Hand} hand
 * @param {import("./felt.js").Felt} felt
 * @param {Record<string, () => unknown>} commands Further keys.
 * @param {AbortSignal} signal
 */
export function listenToKeys(hand, { slots, element }, commands, signal) {
  const piles = [...slots.keys()];
  const focused = () => piles.find((pile) => slots.get(pile) === document.activeElement);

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
    focus(from ? piles[(piles.indexOf(from) + step + piles.length) % piles.length] : "t1");
  };

  /** @param {number} step */
  const climb = (step) => {
    const from = focused();
    const pile = hand.held?.pile;
    if (pile?.[0] === "t" && (!from || from === pile)) hand.stretch(step);
    else focus(step < 0 ? "w" : "t1");
  };

  /** @type {Record<string, () => unknown>} */
  const keys = {
    arrowleft: () => walk(-1),
    arrowright: () => walk(1),
    arrowup: () => climb(-1),
    arrowdown: () => climb(1),
    escape: () => hand.release(),
    d: () => hand.draw(),
    w: () => hand.choose("w"),
    f: () => hand.toFoundation(focused()?.match(/^[tw].*/)?.[0]),
    u: () => hand.undo(),
    z: () => hand.undo(),
    ...commands,
  };

  /** @param {KeyboardEvent} event */
  const actionFor = ({ key, code, ctrlKey, metaKey, altKey, target }) => {
    if (ctrlKey || metaKey || altKey) return key === "z" && !altKey ? keys.z : null;
    // Space presses a button that was reached by Tab, but the piles are pressed by Enter.
    if (key === " ") return target instanceof HTMLButtonElement && !focused() ? null : keys.d;
    const pile = `t${PILE_KEYS.indexOf(code.replace(/Numpad(?=\d)/, "Digit")) + 1}`;
    return keys[key.toLowerCase()] ?? (slots.has(pile) ? () => hand.choose(pile) : null);
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const action = document.querySelector("dialog[open]") ? null : actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not run through a stock that has no redeal.
    if (!event.repeat || event.key.startsWith("Arrow")) action();
    element.classList.add("keyed");
  };

  document.addEventListener("keydown", onKey, { signal });
  for (const [pile, slot] of slots) {
    if (pile[0] === "t") slot.dataset.shortcut = PILE_KEY_LABELS[Number(pile.slice(1)) - 1];
    slot.addEventListener("click", ({ detail }) => {
      // A pointer's clicks count from 1, and have been handled as taps.
      if (detail > 0) return;
      if (pile === "s") hand.draw();
      else hand.choose(asTarget(pile));
    });
  }
  makeTabStop("s");
}
