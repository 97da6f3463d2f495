/** Says when the game is plainly won or has no useful move left, and offers one press to end it. */

import { h, refill } from "../ui/dom.js";
import { button } from "../ui/widgets.js";
import { isDeadEnd } from "./dead-end.js";
import { isPlainlyWon } from "./finish.js";
import { countUnnamed } from "./rules.js";

/** @import { Position } from "./rules.js" */
/** @typedef {"won" | "dead" | null} Verdict */

// The search gives way this often, so that the cards never wait for it.
const SLICE_MS = 6;

/** @param {Game} game @param {Position} position @returns {Generator<void, Verdict>} */
export function* judge(game, position) {
  if (yield* isPlainlyWon(game, position)) return "won";
  return (yield* isDeadEnd(game, position)) ? "dead" : null;
}

/**
 * @param {import("./attempt.js").Attempt} attempt
 * @param {Record<"finish" | "end", () => unknown> & {onVerdict: (verdict: Verdict) => void}} actions
 * @param {AbortSignal} signal
 */
export function advice(attempt, { finish, end, onVerdict }, signal) {
  const element = h("div", { class: "advice", role: "status" });
  /** @type {Verdict} */
  let verdict = null;
  /** @type {Position | null} */
  let judged = null;
  let [dismissed, timer] = [false, 0];

  const draw = () => {
    onVerdict(verdict);
    if (!verdict || dismissed) return refill(element);
    if (verdict === "won") {
      const text = "The rest plays itself.";
      return refill(element, h("span", "", text), button("Finish", finish, "small gold"));
    }
    refill(
      element,
      h("span", "", `No useful move is left${attempt.view.undo ? ", unless you undo" : ""}.`),
      button("End game", end, "small gold"),
      button("Play on", dismiss, "small glass"),
    );
  };

  const dismiss = () => {
    dismissed = true;
    draw();
  };

  /** @param {Verdict} found */
  const conclude = (found) => {
    dismissed &&= found === "dead";
    verdict = found;
    draw();
  };

  /** @param {Generator<void, Verdict>} search */
  const proceed = (search) => {
    const until = performance.now() + SLICE_MS;
    let step = search.next();
    while (!step.done && performance.now() < until) step = search.next();
    if (step.done) return conclude(step.value);
    // The last verdict was of another position.
    verdict = null;
    draw();
    timer = setTimeout(() => proceed(search));
  };

  const update = () => {
    const { game, position, playing } = attempt;
    if (playing && position === judged) return;
    clearTimeout(timer);
    judged = position;
    const open = playing && position.view.score < game.cards && !countUnnamed(position.view);
    if (open) proceed(judge(game, position));
    else conclude(null);
  };

  attempt.addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  update();
  return element;
}
