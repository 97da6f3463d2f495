/**
 * The player's own game: the server's last board, the moves on their way, and the input that is
 * waiting its turn. Moves are sent without waiting for answers, each on the `seq` that the ones
 * before it will reach. Input that needs the server's `legal` waits, in order, until it comes.
 */

import { connection, refusedAs } from "../net/connection.js";
import { announce, messageOf, toast } from "../ui/feedback.js";
import { cardsIn } from "./cards.js";
import { predict } from "./predict.js";
import { describeMove } from "./words.js";

/** @import { Step } from "./predict.js" */
/**
 * @typedef {object} Flight One `move` request.
 * @property {number} seq
 * @property {string[]} moves
 * @property {string | undefined} card The card that the player meant to move.
 * @property {boolean} shown Whether the table shows it already.
 * @property {boolean} doomed Whether it was sent behind a move that was refused.
 * @property {Promise<Board | Error>} reply
 */

/** @param {Board} board */
const atStartOfPass = ({ view }) => !view.waste.length && view.stock > 0;

export class Attempt extends EventTarget {
  /** Whether nothing but draws has been played since the waste was last empty. */
  onlyDrawn;
  /** @type {Step} */
  #confirmed;
  /** @type {Step} */
  #shown;
  /** @type {Flight[]} */
  #flights = [];
  /** @type {{run: () => void, needsLegal: boolean}[]} */
  #inputs = [];

  /** @param {Game} game @param {Board} board */
  constructor(game, board) {
    super();
    this.game = game;
    this.board = board;
    this.onlyDrawn = atStartOfPass(board);
    this.#confirmed = { view: board.view, before: null };
    this.#shown = this.#confirmed;
  }

  get view() {
    return this.#shown.view;
  }

  /** The legal moves on the table as it is shown, or null while the server has yet to say. */
  get legal() {
    return this.#flights.length ? null : this.board.legal;
  }

  /** Act as soon as the table shows all earlier input. @param {() => void} run */
  soon(run) {
    this.#inputs.push({ run, needsLegal: false });
    this.#advance();
  }

  /** Act once `legal` is known. @param {() => void} run */
  whenSettled(run) {
    this.#inputs.push({ run, needsLegal: true });
    this.#advance();
  }

  /** From inside an input: go on, ahead of later input, once `legal` is known. @param {() => void} run */
  thenAgain(run) {
    this.#inputs.unshift({ run, needsLegal: true });
  }

  /**
   * From inside an input: send moves. Those known to be illegal go too, for the server's reason.
   * @param {string[]} moves
   */
  play(moves, hopeless = false) {
    const last = this.#flights.at(-1);
    const seq = last ? last.seq + last.moves.length : this.board.seq;
    const illegal = hopeless || (moves[0] !== "u" && this.legal?.includes(moves[0]) === false);
    const step = illegal ? null : this.#after(this.#shown, moves);
    const [card, reply] = [this.#cardOf(moves[0]), this.#send(seq, moves)];
    this.#flights.push({ seq, moves, card, reply, shown: Boolean(step), doomed: false });
    this.#shown = step ?? this.#shown;
    if (!last) this.#land();
  }

  /** Take a board that came unasked, or in answer to something other than a move. @param {Board} board */
  receive(board) {
    if (board.seq > this.board.seq && !this.#flights.length) this.onlyDrawn = atStartOfPass(board);
    this.#accept(board, board.seq === this.board.seq ? this.#confirmed.before : null);
    this.#advance();
  }

  /** @param {string} move */
  #cardOf(move) {
    return move.includes("-") ? cardsIn(this.view, move.split("-")[0]).at(-1) : undefined;
  }

  /** @param {number} seq @param {string[]} moves @returns {Promise<Board | Error>} */
  #send(seq, moves) {
    return connection.request("move", { race: this.board.race, seq, moves }).catch((why) => why);
  }

  /** @param {Step} step @param {string[]} moves */
  #after(step, moves) {
    return moves.reduce(
      (last, move) => last && predict(this.game, this.board.options, last, move),
      /** @type {Step | null} */ (step),
    );
  }

  /** @param {Board} board @param {Step | null} before */
  #accept(board, before) {
    const ended = this.board.status !== "playing";
    if (board.seq < this.board.seq || (ended && board.status === "playing")) return;
    this.board = board;
    this.#confirmed = { view: board.view, before };
  }

  /** Take the answers in the order of their requests. */
  async #land() {
    while (this.#flights.length) {
      const flight = this.#flights[0];
      let reply = await flight.reply;
      // It overtook a move that had to be sent twice.
      if (refusedAs(reply, "bad_seq") && !flight.doomed && flight.seq === this.board.seq) {
        reply = await this.#send(flight.seq, flight.moves);
      }
      this.#flights.shift();
      if (!(reply instanceof Error)) this.#landed(flight, reply);
      else if (!flight.doomed) this.#refused(reply);
      const last = !this.#flights.length;
      this.#advance();
      if (last) return;
    }
  }

  /** @param {Flight} flight @param {Board} board */
  #landed({ seq, moves }, board) {
    const exact = seq === this.board.seq && board.seq === seq + moves.length;
    const single = exact && moves.length === 1;
    if (exact)
      announce(single ? describeMove(moves[0], this.board.view, board.view) : "Run moved.");
    this.#accept(board, (exact && this.#after(this.#confirmed, moves)?.before) || null);
    this.onlyDrawn = atStartOfPass(board) || (this.onlyDrawn && moves[0] === "d");
  }

  /** @param {Error} error */
  #refused(error) {
    const behind = this.#flights.filter((flight) => !flight.doomed);
    for (const flight of behind) flight.doomed = true;
    if (refusedAs(error, "bad_seq", "not_running")) {
      // The game went on elsewhere, or ended. Joining again brings its board.
      this.#inputs = [];
      connection.request("join", { race: this.board.race });
      return;
    }
    toast(messageOf(error));
    // What followed is played again, where it still means the same card.
    for (const { moves, card } of behind.reverse()) {
      this.thenAgain(() => moves[0] !== "u" && this.#cardOf(moves[0]) === card && this.play(moves));
    }
  }

  #advance() {
    const playing = this.board.status === "playing";
    this.#shown = this.#flights
      .filter(({ shown, doomed, seq }) => playing && shown && !doomed && seq >= this.board.seq)
      .reduce((step, { moves }) => this.#after(step, moves) ?? step, this.#confirmed);
    while (playing && this.#inputs.length) {
      const uncertain = this.#flights.some(({ shown, doomed }) => !shown || doomed);
      if (uncertain || (this.#inputs[0].needsLegal && this.#flights.length)) break;
      this.#inputs.shift()?.run();
    }
    this.dispatchEvent(new Event("change"));
  }
}
