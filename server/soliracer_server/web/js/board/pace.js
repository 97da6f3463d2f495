/**
 * The server takes many moves at over five a second for a machine's. When one gesture makes
 * several moves, the page spaces them out, so that it never makes a person look like one. The cards
 * on the screen do not wait.
 */

import { clears, readMove } from "./rules.js";

const STEP_MS = 250;
const MACHINE = { moves: 30, stepMs: 200 };

/** The moves that the server counts. @param {Game} game @param {string[]} moves */
function countedIn(game, moves) {
  return moves.map(readMove).filter(({ to }) => to && (to !== "f" || clears(game))).length;
}

/** Times are on the player's own clock. */
export class Pace {
  #game;
  /** Moves from before this page was opened. Any of them may have counted. */
  #earlier;
  #counted = 0;
  #lastMs;

  /** @param {Game} game @param {number} seq @param {number} elapsedMs */
  constructor(game, seq, elapsedMs) {
    this.#game = game;
    this.#earlier = seq;
    this.#lastMs = elapsedMs;
  }

  /** Until the game as a whole is slow enough, or these moves are. @param {string[]} moves @param {number} elapsedMs */
  waitMs(moves, elapsedMs) {
    const count = countedIn(this.#game, moves);
    const tooLate = this.#counted >= MACHINE.moves && this.#counted * MACHINE.stepMs > elapsedMs;
    if (!count || tooLate) return 0;
    const fromMs = Math.min((this.#earlier + this.#counted) * STEP_MS, this.#lastMs);
    return fromMs + count * STEP_MS - elapsedMs;
  }

  /** @param {string[]} moves @param {number} elapsedMs */
  note(moves, elapsedMs) {
    const count = countedIn(this.#game, moves);
    this.#counted += count;
    if (count) this.#lastMs = elapsedMs;
  }
}
