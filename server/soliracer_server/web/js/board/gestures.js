/**
 * Reads taps, double taps and drags from a pointer's events, and tells the hand. It knows neither
 * the DOM nor the rules. An event that a state does not list changes nothing.
 */

/** @import { Spot } from "./cards.js" */
/**
 * @typedef {object} Touch One event of a mouse, pen or finger.
 * @property {"down" | "move" | "up" | "cancel"} type
 * @property {number} pointer
 * @property {number} x
 * @property {number} y
 * @property {number} ms
 * @property {(Spot & {onCard: boolean}) | null} spot What lies under it.
 * @property {string[]} over The piles under the dragged card, the most covered first.
 */
/**
 * While `sliding` the cards follow the finger, but lifting it is still a tap. `holding`, `moved` and
 * `drew` say what the last tap did.
 * @typedef {"idle" | "pressed" | "sliding" | "dragging" | "holding" | "moved" | "drew" | "pressedHeld" | "pressedNext"} StateName
 */
/** `start` began the gesture, `gapMs` after the one before. @typedef {{name: StateName, start: Touch, gapMs?: number}} State */
/** @typedef {import("./hand.js").Hand} Hand */
/** @typedef {(hand: Hand, state: State, touch: Touch) => State} Transition */

const SLIDE_AFTER_PX = 5;
const DRAG_AFTER_PX = 16;
const DOUBLE_TAP_PX = 24;
const DOUBLE_TAP_MS = 500;

/** @param {Touch} a @param {Touch} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Whether a press may be the second half of a double tap. @param {State} state @param {Touch} touch */
const follows = ({ start }, touch) =>
  touch.ms - start.ms < DOUBLE_TAP_MS && distance(touch, start) < DOUBLE_TAP_PX;

/** @type {Transition} */
function press(hand, state, touch) {
  const { spot } = touch;
  if (!spot) hand.release();
  else if (spot.pile === "s") hand.draw(state.name === "drew" && follows(state, touch));
  else hand.press(spot);
  return { name: spot ? (spot.pile === "s" ? "drew" : "pressed") : "idle", start: touch };
}

/** @type {Transition} */
function pressWhileHolding(hand, state, touch) {
  const [next, { held }] = [press(hand, state, touch), hand];
  const onHeld = held && held.pile === touch.spot?.pile && held.index === touch.spot.index;
  return onHeld && follows(state, touch) ? { ...next, name: "pressedHeld" } : next;
}

/** @type {Transition} */
function pressAfterMove(hand, state, touch) {
  const next = press(hand, state, touch);
  if (next.name !== "pressed" || !follows(state, touch)) return next;
  return { name: "pressedNext", start: touch, gapMs: touch.ms - state.start.ms };
}

/** @type {Transition} */
function tap(hand, { start }) {
  if (hand.tap()) return { name: "moved", start };
  return { name: hand.held ? "holding" : "idle", start };
}

/** @type {Transition} */
function tapNext(hand, state, touch) {
  return hand.passOver(state.gapMs ?? 0) ? { ...state, name: "idle" } : tap(hand, state, touch);
}

/** @type {Transition} */
function doubleTap(hand, { start }) {
  hand.doubleTap();
  return { name: "idle", start };
}

/** @type {Transition} */
function drag(hand, state, touch) {
  if (distance(touch, state.start) < DRAG_AFTER_PX) return state;
  if (hand.startDrag()) return { ...state, name: "dragging" };
  hand.refuseDrag();
  return { ...state, name: "idle" };
}

/** @type {Transition} */
function slide(hand, state, touch) {
  const far = distance(touch, state.start);
  if (far >= DRAG_AFTER_PX) return drag(hand, state, touch);
  return far >= SLIDE_AFTER_PX && hand.startDrag() ? { ...state, name: "sliding" } : state;
}

/** @type {Transition} */
function drop(hand, state, touch) {
  hand.drop(touch.over);
  return { ...state, name: "idle" };
}

/** @type {Transition} */
function cancel(hand, state) {
  hand.release();
  return { ...state, name: "idle" };
}

/** A second thumb lands before the first has lifted. @param {Transition} lift @returns {Transition} */
const liftAndPress = (lift) => (hand, state, touch) => press(hand, lift(hand, state, touch), touch);

/** @type {Record<StateName, Partial<Record<Touch["type"], Transition>>>} */
const TRANSITIONS = {
  idle: { down: press },
  pressed: { down: liftAndPress(tap), move: slide, up: tap, cancel },
  sliding: { down: liftAndPress(tap), move: drag, up: tap, cancel },
  dragging: { up: drop, cancel },
  holding: { down: pressWhileHolding },
  moved: { down: pressAfterMove },
  drew: { down: press },
  pressedHeld: { down: liftAndPress(doubleTap), move: drag, up: doubleTap, cancel },
  pressedNext: { down: liftAndPress(tapNext), move: drag, up: tapNext, cancel },
};

/** @param {Hand} hand @param {State | null} state Null at first. @param {Touch} touch @returns {State} */
export function nextState(hand, state, touch) {
  state ??= { name: "idle", start: touch };
  if (touch.type !== "down" && touch.pointer !== state.start.pointer) return state;
  return TRANSITIONS[state.name][touch.type]?.(hand, state, touch) ?? state;
}
