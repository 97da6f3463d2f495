/** Finishes a game that is plainly won, and says when no useful move is left. */

import { h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { button } from "../ui/widgets.js";
import { isDeadEnd } from "./dead-end.js";
import { plainWin } from "./finish.js";
import { awaitsCard } from "./rules.js";

/** @import { Position } from "./rules.js" */
/** @typedef {"won" | "likely" | "dead" | null} Verdict */

// The search gives way this often, so that the cards never wait for it.
const SLICE_MS = 6;

/** @param {Game} game @param {Position} position @returns {Generator<void, Verdict>} */
export function* judge(game, position) {
  return (yield* plainWin(game, position)) ?? ((yield* isDeadEnd(game, position)) ? "dead" : null);
}

/**
 * @param {import("./attempt.js").Attempt} attempt
 * @param {object} actions
 * @param {() => unknown} actions.finish
 * @param {HTMLElement} actions.atDeadEnd The button that gives the game up.
 * @param {(verdict: Verdict) => void} actions.onVerdict
 * @param {boolean} actions.movesCount Whether a tie goes to fewer moves, which a player may better.
 * @param {AbortSignal} signal
 */
export function advice(attempt, { finish, atDeadEnd, onVerdict, movesCount }, signal) {
  const element = h("div", { class: "advice", role: "status" });
  /** @type {Verdict} */
  let verdict = null;
  /** @type {Position | null} */
  let judged = null;
  let [dismissed, finishing, refused, timer] = [false, false, false, 0];

  const draw = () => {
    onVerdict(verdict);
    if (!verdict || dismissed) return refill(element);
    if (verdict !== "dead") {
      const text =
        verdict === "won" ? t("The rest plays itself.") : t("The rest should play itself.");
      return refill(
        element,
        h("span", "", text),
        !finishing && button(t("Finish"), finish, "small gold"),
      );
    }
    refill(
      element,
      h(
        "span",
        "",
        attempt.view.undo
          ? t("No useful move is left, unless you undo.")
          : t("No useful move is left."),
      ),
      atDeadEnd,
      button(t("Play on"), dismiss, "small glass"),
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
    const { stock, waste } = attempt.view;
    const starts =
      found === "won" && !finishing && !refused && !(movesCount && stock + waste.length);
    finishing ||= starts;
    draw();
    if (starts) queueMicrotask(finish);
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
    const open =
      playing && position.view.score < game.winning_score && !awaitsCard(game, position.view);
    if (open) proceed(judge(game, position));
    else conclude(null);
  };

  // Trying again at once would only be refused again.
  const stopFinishing = () => {
    [finishing, refused] = [false, finishing || refused];
  };

  attempt.on("change", signal, update);
  attempt.on("refused", signal, stopFinishing);
  signal.addEventListener("abort", () => clearTimeout(timer));
  update();
  return element;
}
