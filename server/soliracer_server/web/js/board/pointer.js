/** Mouse, pen and touch: taps, double taps and drags. Hits are judged by where cards will land. */

import { pilesUnder, spotAt } from "./layout.js";

/** @import { Spot } from "./cards.js" */

const DRAG_AFTER_PX = 7;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/**
 * @param {import("./hand.js").Hand} hand
 * @param {AbortSignal} signal
 * @returns {() => Spot | null} What is being dragged.
 */
export function listenToPointer(hand, signal) {
  const { felt } = hand;
  /** @type {{spot: Spot & {onCard: boolean}, start: PointerEvent, cards: HTMLElement[]} | null} */
  let press = null;
  /** @type {{pile: string, event: PointerEvent} | null} */
  let lastTap = null;

  /** @param {PointerEvent} a @param {PointerEvent} b */
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  /** Where the pressed cards are now. @param {PointerEvent} event */
  const draggedBoxes = ({ clientX, clientY }) => {
    if (!press) return [];
    const [dx, dy] = [clientX - press.start.clientX, clientY - press.start.clientY];
    const boxes = felt.layout.piles.get(press.spot.pile)?.cards.slice(press.spot.index) ?? [];
    return boxes.map((box) => ({ ...box, x: box.x + dx, y: box.y + dy }));
  };

  const letGo = () => {
    for (const card of press?.cards ?? []) {
      card.classList.remove("dragged");
      felt.lift(card);
    }
    press = null;
    // By then the move, if there is one, has said where the cards belong.
    queueMicrotask(() => felt.place());
  };

  const cancel = () => {
    letGo();
    hand.showTargets();
  };

  /** @param {PointerEvent} event */
  const down = (event) => {
    if (event.button !== 0 || press?.cards.length) return;
    const { left, top } = felt.element.getBoundingClientRect();
    const spot = spotAt(felt.layout, event.clientX - left, event.clientY - top);
    if (!spot) return hand.release();
    if (spot.pile === "s") return hand.draw();
    press = { spot, start: event, cards: [] };
    felt.element.setPointerCapture(event.pointerId);
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    if (!press.cards.length) {
      if (distance(event, press.start) < DRAG_AFTER_PX) return;
      if (!press.spot.onCard || !hand.canLift(press.spot)) return;
      press.cards = felt.cardsFrom(press.spot);
      for (const card of press.cards) card.classList.add("dragged");
      hand.showTargets(press.spot);
    }
    for (const [index, box] of draggedBoxes(event).entries()) {
      if (press.cards[index]) felt.put(press.cards[index], box);
    }
  };

  /** @param {Spot & {onCard: boolean}} spot @param {PointerEvent} event */
  const tap = (spot, event) => {
    const second =
      lastTap?.pile === spot.pile &&
      event.timeStamp - lastTap.event.timeStamp < DOUBLE_TAP_MS &&
      distance(event, lastTap.event) < DOUBLE_TAP_PX;
    lastTap = second ? null : { pile: spot.pile, event };
    hand.tap(spot, second);
  };

  /** @param {PointerEvent} event */
  const up = (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    const { spot, cards, start } = press;
    const [box] = draggedBoxes(event);
    letGo();
    // A hurried tap slides a little, and is still a tap.
    if (!cards.length || distance(event, start) < felt.layout.width / 5) return tap(spot, event);
    const [under, targets] = [box ? pilesUnder(felt.layout, box) : [], hand.targets(spot)];
    const to =
      under[0] === spot.pile ? null : (under.find((it) => targets.includes(it)) ?? under[0]);
    if (to && to !== "s" && to !== "w") hand.drop(spot, to);
    else hand.release();
  };

  // A click must not move the focus, or the space bar would then press a pile.
  felt.element.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
  felt.element.addEventListener("pointerdown", down, { signal });
  felt.element.addEventListener("pointermove", move, { signal });
  felt.element.addEventListener("pointerup", up, { signal });
  felt.element.addEventListener("pointercancel", cancel, { signal });
  return () => (press?.cards.length ? press.spot : null);
}
