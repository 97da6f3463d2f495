/** The Hint button, in a race of one. */

import { tool } from "../board/stage.js";
import { toast } from "../ui/feedback.js";
import { nameMove } from "./words.js";

/** @param {import("../slots.js").AtPlay} atPlay @param {AbortSignal} signal */
export function hintTool({ followed, attempt, felt }, signal) {
  const { mode, player_count, rated } = followed.race;
  if (mode !== "live" || player_count !== 1 || rated) return {};
  const ask = async () => {
    const { seq, move } = await followed.ask("hint", {}, signal);
    if (seq !== attempt.board.seq || attempt.pendingMoves) return;
    if (!move) return toast("No hint: no useful move was found.");
    felt.hint(attempt.game, move);
    toast(`Hint: ${nameMove(attempt.game, attempt.view, move)}.`);
  };
  return { tool: tool("bulb", "Hint", ask) };
}
