/** The Hint button, in a race of one. */

import { tool } from "../board/stage.js";
import { toast } from "../ui/feedback.js";
import { t } from "../ui/i18n.js";
import { guidedMove } from "./guide.js";
import { nameMove } from "./words.js";

/** @param {import("../slots.js").AtPlay} atPlay @param {AbortSignal} signal */
export function hintTool({ followed, attempt, felt }, signal) {
  const { race, mode, player_count, rated } = followed.race;
  if (mode !== "live" || player_count !== 1 || rated) return {};
  let deadEnd = false;

  /** @param {string | null} move */
  const tell = (move) => {
    if (!move) return toast(t("No hint: no useful move was found."));
    if (move !== "u") felt.hint(attempt.game, move);
    toast(t("Hint: {move}.", { move: nameMove(attempt.game, attempt.view, move) }));
  };

  const ask = async () => {
    const guided = guidedMove(race, attempt.view);
    if (guided) return tell(guided);
    if (deadEnd) return toast(t("No hint: no useful move is left."));
    const { seq, move } = await followed.ask("hint", {}, signal);
    if (seq === attempt.board.seq && !attempt.pendingMoves) tell(deadEnd ? null : move);
  };

  const button = tool("bulb", t("Hint"), ask);
  button.title = t("Show a good move (H)");
  /** @param {import("../board/advice.js").Verdict} verdict */
  const onVerdict = (verdict) => {
    deadEnd = verdict === "dead";
    button.classList.toggle("idle", deadEnd);
  };
  return { tool: button, keys: { h: () => button.click() }, onVerdict };
}
