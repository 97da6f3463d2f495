/** In practice, points out the next move of a known win. The browser keeps the latest one. */

import { countUnnamed } from "../board/rules.js";
import { h, refill } from "../ui/dom.js";
import { load, save } from "../ui/storage.js";
import { button } from "../ui/widgets.js";
import { nameMove } from "./words.js";

/** @param {View} view */
function cardsOf({ tableau, waste, stock, redeals }) {
  return [...tableau, waste, stock, redeals].join(";");
}

/** @param {string} race @param {Protocol.Frame[]} frames From the deal to the win. */
export function keepGuide(race, frames) {
  // Of two visits to one position the later counts, which cuts out detours.
  const steps = frames.slice(1).map(({ move }, seq) => [cardsOf(frames[seq].view), move]);
  save("guide", { race, moves: Object.fromEntries(steps) });
}

/** @param {import("../slots.js").AtPlay} atPlay @param {AbortSignal} signal */
export function guide({ followed, attempt, felt }, signal) {
  const { race, moves } = load("guide", {
    race: "",
    moves: /** @type {Record<string, string | undefined>} */ ({}),
  });
  if (race !== followed.race.race) return {};
  const nextMove = () => moves[cardsOf(attempt.view)];
  const playNext = () => {
    const move = nextMove();
    if (move) attempt.play([move]);
  };
  const press = () => attempt.inTurn(playNext, (view) => !countUnnamed(view));
  const [text, play] = [h("p"), button("Play it", press, "small gold")];
  const draw = () => {
    if (countUnnamed(attempt.view) || !attempt.playing) return;
    const move = nextMove();
    play.disabled = !move;
    if (!move) return refill(text, "You have left the winning line.");
    refill(text, h("b", "", "To win: "), nameMove(attempt.game, attempt.view, move), ".");
    if (move !== "u") felt.hint(attempt.game, move);
  };
  // After the felt has shown the new view, which clears its marks.
  followed.track(signal, () => queueMicrotask(draw));
  return { note: h("div", "guide", text, play) };
}
