/**
 * The player's own game: the server's last board, the moves that await an answer, and the input
 * that waits its turn. Moves show at once and are sent without waiting, each on the `seq` that
 * those before it will reach. Only those that `Pace` must space out are held back.
 *
 * Events: `change`; `played`, whose `detail` is the view before; `confirmed` and `refused`, whose
 * `detail` says in words what happened.
 */

import { serverNow } from "../net/clock.js";
import { connection, refusedAs } from "../net/connection.js";
import { t } from "../ui/i18n.js";
import { laidOver } from "./lean.js";
import { Pace } from "./pace.js";
import { lostMovesText } from "./refusals.js";
import { afterMove, afterMoves, positionOf, reveals } from "./rules.js";
import { loadUnsent, saveUnsent } from "./unsent.js";
import { describeMove, playedText } from "./words.js";

/** @import { PartialBoard } from "./lean.js" */
/** @import { Position } from "./rules.js" */
/**
 * No `reply` means not sent yet. One that is `restored` from before a reload goes alone, so that
 * none follows a move that the server refuses.
 * @typedef {import("./unsent.js").MoveRequest & {reply?: Promise<Board | PartialBoard | Error>, paced: boolean, restored?: boolean}} Pending
 */
/** `run` keeps its turn by returning "again". @typedef {{run: () => unknown, ready: (view: View) => boolean}} Input */

const MOST_PENDING_REQUESTS = 200;

/** Moves as requests, each of which ends where a new card shows. @param {Game} game @param {Position} start @param {string[]} moves */
function inRequests(game, start, moves) {
  /** @type {string[][]} */
  const requests = [[]];
  let position = start;
  for (const move of moves) {
    requests[requests.length - 1].push(move);
    const next = afterMove(game, position, move) ?? position;
    if (reveals(game, position.view, next.view)) requests.push([]);
    position = next;
  }
  return requests.filter((request) => request.length);
}

export class Attempt extends EventTarget {
  /** How many moves reached the server only after the end. */
  lostMoves = 0;
  /** What is shown: the confirmed position, and the pending moves on top of it. @type {Position} */
  position;
  /** @type {Position} */
  #confirmed;
  /** Whether `position` has every pending move. An undo from before a reload cannot be foreseen. */
  #upToDate = true;
  /** @type {Pending[]} */
  #pending;
  /** @type {Input[]} */
  #inputs = [];
  #runningInputs = false;
  #takingReplies = false;
  #timer = 0;
  #pace;
  #server;

  /** @param {Game} game With the house rules. @param {Board} board @param {Pick<typeof connection, "request">} server */
  constructor(game, board, server = connection) {
    super();
    this.game = game;
    this.board = board;
    this.#server = server;
    const { requests, stock } = loadUnsent(board);
    this.position = this.#confirmed = { ...positionOf(board.view), ...(stock && { stock }) };
    this.#pace = new Pace(game, board.seq, this.#elapsedMs);
    this.#pending = requests.map((it) => ({ ...it, paced: true, restored: true }));
    this.update();
  }

  get view() {
    return this.position.view;
  }

  /** False from 0:00 on, whether or not the server can be heard to say so. */
  get playing() {
    return this.board.status === "playing" && serverNow() < this.board.ends_at;
  }

  /** How many moves await an answer. */
  get pendingMoves() {
    return Math.max(0, this.#nextSeq - this.board.seq);
  }

  /** How many moves have been made, answered or not. */
  get moveCount() {
    return this.board.seq + this.pendingMoves;
  }

  /** False while the server must be heard first. */
  get takesMoves() {
    return this.#upToDate && this.#pending.length < MOST_PENDING_REQUESTS;
  }

  get #elapsedMs() {
    return serverNow() - this.board.started_at;
  }

  get #nextSeq() {
    const last = this.#pending.at(-1);
    return Math.max(this.board.seq, last ? last.seq + last.moves.length : 0);
  }

  /** Act after all earlier input, once the view is `ready`. @param {Input["run"]} run @param {Input["ready"]} ready */
  inTurn(run, ready = () => true) {
    this.#inputs.push({ run, ready });
    this.update();
  }

  /**
   * Show and send legal moves.
   * @param {string[]} moves @param {boolean} byPage Whether they are more than a gesture's one move.
   * @returns {string | null} Why not, if not.
   */
  play(moves, byPage = moves.length > 1) {
    if (!this.playing) return t("Your game is over.");
    if (!this.takesMoves) return t("Waiting for the server.");
    const paced = byPage || this.#pending.some(({ reply }) => !reply);
    for (const request of inRequests(this.game, this.position, moves)) {
      this.#pending.push({ seq: this.#nextSeq, moves: request, paced });
    }
    const before = this.view;
    this.#save();
    this.update();
    this.dispatchEvent(new CustomEvent("played", { detail: before }));
    return null;
  }

  /** @param {string} type @param {AbortSignal} signal @param {(detail: any) => void} listener */
  on(type, signal, listener) {
    this.addEventListener(type, (it) => listener(/** @type {CustomEvent} */ (it).detail), {
      signal,
    });
  }

  /** Take a board that came unasked, or in answer to something other than a move. @param {Board} board */
  receive(board) {
    this.#accept(board);
    this.update();
  }

  /** Send what is due, work out what is shown, and run the input whose turn has come. */
  update() {
    this.#sendDue();
    this.position = this.#confirmed;
    this.#upToDate = true;
    for (const { seq, moves } of this.playing ? this.#pending : []) {
      if (seq < this.board.seq || !this.#upToDate) continue;
      const next = afterMoves(this.game, this.position, moves);
      this.position = next ?? this.position;
      this.#upToDate = next !== null;
    }
    if (this.#runningInputs) return;
    this.#runningInputs = true;
    while (this.playing && this.#upToDate && this.#inputs[0]?.ready(this.view)) {
      if (this.#inputs[0].run() !== "again") this.#inputs.shift();
    }
    this.#runningInputs = false;
    this.dispatchEvent(new Event("change"));
  }

  #sendDue() {
    clearTimeout(this.#timer);
    for (const [place, request] of this.#pending.entries()) {
      if (request.reply) continue;
      if (place > 0 && request.restored) return;
      const waitMs = request.paced ? this.#pace.waitMs(request.moves, this.#elapsedMs) : 0;
      if (waitMs > 0) {
        this.#timer = setTimeout(() => this.update(), waitMs);
        return;
      }
      this.#pace.note(request.moves, this.#elapsedMs);
      request.reply = this.#send(request);
      if (!this.#takingReplies) this.#takeReplies();
    }
  }

  /** @param {Pending} request @returns {Promise<Board | PartialBoard | Error>} */
  #send({ seq, moves }) {
    return this.#server.request("move", { race: this.board.race, seq, moves }).catch((why) => why);
  }

  #save() {
    saveUnsent(
      this.board,
      this.#pending.map(({ seq, moves }) => ({ seq, moves })),
      this.#confirmed.stock,
    );
  }

  /** @param {Board} board @param {Position | null} foreseen It remembers more than a view holds. */
  #accept(board, foreseen = board.seq === this.board.seq ? this.#confirmed : null) {
    const ended = this.board.status !== "playing";
    if (board.seq < this.board.seq || (ended && board.status === "playing")) return;
    this.board = board;
    this.#confirmed = { ...(foreseen ?? positionOf(board.view)), view: board.view };
  }

  /** Take the answers in the order of their requests. */
  async #takeReplies() {
    this.#takingReplies = true;
    while (this.#pending[0]?.reply) {
      const request = this.#pending[0];
      let reply = await this.#pending[0].reply;
      // It overtook a move that had to be sent twice.
      if (refusedAs(reply, "bad_seq") && request.seq === this.board.seq) {
        reply = await this.#send(request);
      }
      if (reply instanceof Error) this.#takeRefusal(reply);
      else this.#takeConfirmation(request, reply);
      this.#save();
      this.update();
    }
    this.#takingReplies = false;
  }

  /** @param {Pending} request @param {Board | PartialBoard} reply */
  #takeConfirmation({ seq, moves }, reply) {
    this.#pending.shift();
    // An event, which is whole, has overtaken the answer.
    if ("partial" in reply && seq !== this.board.seq) return;
    const board = "partial" in reply ? laidOver(this.board, reply) : reply;
    if (seq !== this.board.seq || board.seq !== seq + moves.length) return this.#accept(board);
    const text =
      moves.length === 1
        ? describeMove(this.game, moves[0], this.board.view, board.view)
        : playedText(moves.length, board.view.score);
    this.#accept(board, afterMoves(this.game, this.#confirmed, moves));
    this.dispatchEvent(new CustomEvent("confirmed", { detail: text }));
  }

  /** All that followed was meant for a board that never came to be. @param {Error} error */
  #takeRefusal(error) {
    let text = error.message;
    if (refusedAs(error, "not_running")) {
      this.lostMoves += this.#pending.flatMap(({ moves }) => moves).length;
      text = lostMovesText(this.lostMoves);
    } else if (refusedAs(error, "bad_seq")) {
      text = t("This game went on in another window, so your last move was not played.");
    }
    [this.#pending, this.#inputs] = [[], []];
    // Joining again brings the true board.
    this.#server.request("join", { race: this.board.race }).catch(() => {});
    this.dispatchEvent(new CustomEvent("refused", { detail: text }));
  }
}
