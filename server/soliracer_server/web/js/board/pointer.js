/** Feeds mouse, pen and touch to the gestures, and carries the dragged cards. */

import { nextState } from "./gestures.js";
import { pilesUnder, spotAt } from "./layout.js";

/** @import { State, Touch } from "./gestures.js" */

/**
 * @param {import("./hand.js").Hand} hand
 * @param {import("./felt.js").Felt} felt
 * @param {AbortSignal} signal
 */
export function listenToPointer(hand, felt, signal) {
  /** @type {State | null} */
  let state = null;

  /** Where the dragged cards are with the pointer at a point. @param {number} x @param {number} y */
  const draggedBoxes = (x, y) => {
    const { dragged } = hand;
    if (!dragged || !state) return [];
    const [dx, dy] = [x - state.start.x, y - state.start.y];
    const boxes = felt.layout.piles.get(dragged.pile)?.cards.slice(dragged.index) ?? [];
    return boxes.map((box) => ({ ...box, x: box.x + dx, y: box.y + dy }));
  };

  /** @param {Touch["type"]} type @param {PointerEvent} event */
  const feed = (type, { clientX, clientY, pointerId: pointer, timeStamp: ms, button }) => {
    if (type === "down" && button !== 0) return;
    if (type === "down") felt.element.setPointerCapture(pointer);
    const { left, top } = felt.element.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    // Hits are judged by where cards will land, so nobody need wait for them to glide.
    const [spot, [box]] = [spotAt(felt.layout, x, y), draggedBoxes(x, y)];
    const over = box ? pilesUnder(felt.layout, box) : [];
    state = nextState(hand, state, { type, pointer, x, y, ms, spot, over });
    if (pointer === state.start.pointer) felt.drag(hand.dragged, draggedBoxes(x, y));
  };

  const prevent = (/** @type {Event} */ event) => event.preventDefault();
  // A click must not move the focus, or Enter would then press a pile.
  felt.element.addEventListener("mousedown", prevent, { signal });
  // Chromium takes a quick drag for a fling, and would spend the next tap on a button to stop it.
  felt.element.addEventListener("touchmove", prevent, { signal, passive: false });
  for (const type of /** @type {const} */ (["down", "move", "up", "cancel"])) {
    felt.element.addEventListener(`pointer${type}`, (event) => feed(type, event), { signal });
  }
}
