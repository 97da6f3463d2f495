/** From a replay into practice. */

import { connection, requestKey } from "../net/connection.js";
import { go } from "../router.js";
import { toast } from "../ui/feedback.js";
import { t } from "../ui/i18n.js";
import { button } from "../ui/widgets.js";
import { keepGuide, withoutUndos } from "./guide.js";

/** @import { Projector, Reel } from "../results/projector.js" */

const TIME_LIMIT_S = 3600;
const FRAME_BYTES = 64 * 1024;
// Room for a request's type, its id and its numbers.
const SPARE_BYTES = 200;

/** The server would close the socket at a larger request. @param {object} fields */
export function fitsFrame(fields) {
  return new Blob([JSON.stringify(fields)]).size + SPARE_BYTES <= FRAME_BYTES;
}

/**
 * @param {Projector} projector
 * @param {{game: string, options: Options, seed: string | null}} deal
 * @param {() => Reel | null} winFromHere A reel that shares the frames so far, and may end in a win.
 * @param {AbortSignal} signal
 */
export function playFromHere(projector, { game, options, seed }, winFromHere, signal) {
  const practise = async () => {
    const played = projector.reel.frames.slice(1, projector.frame.seq + 1);
    const moves = played.map(({ move }) => move ?? "");
    const terms = { game, options: { ...options }, seed: seed ?? "", time_limit_s: TIME_LIMIT_S };
    const fields = {
      ...terms,
      moves: projector.game.relaxed ? withoutUndos(moves) : moves,
      key: requestKey(),
    };
    if (!fitsFrame(fields))
      return toast(t("Too many moves lead here: choose an earlier position."));
    const win = winFromHere();
    await win?.whole;
    const { race } = await connection.request("practise", fields, signal, toast);
    const wins = win?.frames.at(-1)?.view.score === projector.game.winning_score;
    if (win && wins) keepGuide(race, terms, win.frames, moves.length);
    go(`/r/${race}`);
  };
  return button(t("Play from here"), practise, "small gold");
}
