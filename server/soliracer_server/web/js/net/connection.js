/**
 * The socket. A request stays pending until it is answered, across any number of reconnections.
 *
 * Events: `online` (before the resends, so that a listener can rejoin first), `offline`,
 * `unknown-token` (with the `Refusal` as its detail), and the server's own.
 */

import { tServer } from "../ui/i18n.js";
import { setClock } from "./clock.js";
import { dial, HELLO_ID, hello, SILENCE_MS, serverAnswers } from "./dialling.js";
import { GUEST, identity, keepInCookie, recallToken, remember } from "./identity.js";
import { openSocket, raceInAddress } from "./paths.js";
import { withWholeStandings } from "./standings.js";

const PING_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const LONGEST_WAIT_MS = 10_000;
const OVERLAP_MS = 2000;
const CUT_OFF_MS = 2000;
const NO_DATABASE = "database_unavailable";
const TEMPORARY_REFUSALS = ["unavailable", "rate_limited"];

export class Refusal extends Error {
  /** @param {{code: string, message: string, reason?: string, details?: object}} error */
  constructor({ code, message, reason = code, details = {} }) {
    super(tServer({ message, reason, details }));
    this.code = code;
    this.reason = reason;
    this.details = details;
  }
}

/** @param {unknown} error @param {...string} codes @returns {error is Refusal} */
export function refusedAs(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/** A `key` that makes a resent request count once. */
export function requestKey() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * @typedef {object} Pending
 * @property {object} frame
 * @property {boolean} [isRefused] Whether it waits to be sent again.
 * @property {(reply: any) => void} resolve
 * @property {(why: Error) => void} reject
 * @property {((why: string, refusal: Refusal) => void) | undefined} onDelay
 */

class Connection extends EventTarget {
  online = false;
  /** Why the server last turned us away, if it said. */
  refusal = "";
  /** @type {Person & Pick<Protocol.Welcome, "token" | "public_url" | "clustered">} */
  me = { player: "", name: "", bot: false, token: "", public_url: null, clustered: false };
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastId = HELLO_ID;
  #failures = 0;
  #opened = false;
  #helloSentAt = 0;
  /** Whether requests go out behind a hello that has yet to be answered. */
  #isAhead = false;
  /** The race whose server we prefer. */
  #home = "";
  /** Whether the last try since a welcome was at that server. */
  #triedHome = false;
  /** @type {((isReplaced?: boolean) => void) | null} */
  #onceIdle = null;
  #isLeaving = false;
  /** The token of the last hello. @type {string | null} */
  #shown = null;
  #retryTimer = 0;
  #silenceTimer = 0;

  /** Connect, and stay connected. Resolves at the first welcome. @param {WebSocket} early */
  start(early) {
    this.#home = raceInAddress();
    this.#connect(early.readyState <= WebSocket.OPEN ? early : undefined);
    setInterval(() => this.online && this.#check(), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
    for (const type of ["storage", "pageshow"])
      addEventListener(type, () => this.#followOtherTabs());
    return new Promise((resolve) => this.addEventListener("online", resolve, { once: true }));
  }

  /**
   * Ask, waiting out short refusals. Once `signal` aborts, the promise never settles.
   * @template {keyof Protocol.Requests} T
   * @param {T} type
   * @param {Protocol.Requests[T]} fields
   * @param {AbortSignal} [signal]
   * @param {(why: string, refusal: Refusal) => void} [onDelay] Hears each refusal that is waited out.
   * @returns {Promise<Protocol.Replies[T]>}
   */
  request(type, fields, signal = undefined, onDelay = undefined) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return;
      const id = ++this.#lastId;
      this.#pending.set(id, { frame: { ...fields, type, id }, resolve, reject, onDelay });
      signal?.addEventListener("abort", () => this.#pending.delete(id));
      this.#send(id);
    });
  }

  /**
   * @template {keyof Protocol.Events} T
   * @param {T} type
   * @param {AbortSignal} signal
   * @param {(message: Protocol.Events[T]) => void} listener
   */
  on(type, signal, listener) {
    const unwrap = (/** @type {Event} */ e) => listener(/** @type {CustomEvent} */ (e).detail);
    this.addEventListener(type, unwrap, { signal });
  }

  /** @param {number} id */
  #send(id) {
    const pending = this.#pending.get(id);
    if (!pending || !(this.online || this.#isAhead)) return;
    pending.isRefused = false;
    this.#write(pending.frame);
  }

  /** @param {number} id @param {number} waitMs */
  #resendLater(id, waitMs) {
    const socket = this.#socket;
    setTimeout(() => {
      this.#noteIfIdle();
      if (socket !== this.#socket) return;
      // Or slow refusals could overlap for ever, and hold up a change of server.
      if (this.#onceIdle) this.#resendLater(id, FIRST_RETRY_MS);
      else this.#send(id);
    }, waitMs);
  }

  /** @param {object} frame */
  #write(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
    this.#expectAnswer();
  }

  /**
   * Go over to the server on which a race's players meet. Nobody waits for it, and every screen
   * follows again by itself.
   * @param {string} race
   */
  async meetAt(race) {
    if (race === this.#home) return;
    this.#home = race;
    if (this.me.clustered && this.online) await this.#changeServer(race, () => race === this.#home);
  }

  /** Clocks run on while any other server has the database. */
  async #leaveIfCutOff() {
    if (this.#isLeaving || !this.me.clustered) return;
    this.#isLeaving = true;
    await new Promise((resolve) => setTimeout(resolve, CUT_OFF_MS));
    // It asks twice, or the end of an outage would scatter a race's players.
    if (await this.#lacksDatabase()) await this.#changeServer("", () => this.#lacksDatabase());
    this.#isLeaving = false;
  }

  /** Any small read would do. @returns {Promise<boolean>} */
  #lacksDatabase() {
    return new Promise((resolve) => {
      const asking = new AbortController();
      const answer = (/** @type {Refusal | null} */ refusal) => {
        asking.abort();
        resolve(refusal?.reason === NO_DATABASE);
      };
      const asked = this.request("blocks", {}, asking.signal, (_, refusal) => answer(refusal));
      asked.then(() => answer(null), answer);
    });
  }

  /** @param {string} race @param {() => boolean | Promise<boolean>} isStillWanted */
  async #changeServer(race, isStillWanted) {
    const [old, home] = [this.#socket, this.#home];
    const next = await dial(race, this.me.token);
    if (!old || !next || !(await isStillWanted())) return next?.socket.close();
    const { socket, welcome } = next;
    this.#onceIdle?.(true);
    this.#onceIdle = (isReplaced) => {
      const isWanted = !isReplaced && old === this.#socket && home === this.#home;
      if (!isWanted || socket.readyState !== WebSocket.OPEN) return socket.close();
      Object.assign(old, { onmessage: null, onclose: null });
      // The two overlap, so that we are never seen to be away.
      setTimeout(() => old.close(), OVERLAP_MS);
      this.#use(socket);
      this.#welcomed(welcome);
    };
    this.#noteIfIdle();
  }

  /** A request must not be sent twice just for a change of server. */
  #noteIfIdle() {
    const action = this.#onceIdle;
    if (!action || [...this.#pending.values()].some((it) => !it.isRefused)) return;
    this.#onceIdle = null;
    action();
  }

  /** @param {WebSocket} socket */
  #use(socket) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(withWholeStandings(JSON.parse(data)));
    socket.onclose = () => this.#reconnect();
  }

  /** @param {WebSocket} [early] One that is on its way already. */
  #connect(early) {
    clearTimeout(this.#retryTimer);
    // A race's server that is full or has lost the database must not shut anybody out.
    this.#triedHome = !(this.#triedHome && this.#failures);
    const socket = early ?? openSocket(this.#triedHome ? this.#home : "");
    this.#use(socket);
    this.#opened = false;
    this.#expectAnswer();
    const recalling = recallToken().catch(() => undefined);
    const greet = async () => {
      this.#opened = true;
      const token = await recalling;
      if (socket !== this.#socket) return;
      if (token === undefined) return this.#reconnect();
      this.#shown = token;
      this.#helloSentAt = performance.now();
      this.#write(hello(token));
      // Only at first: later, a screen must rejoin before its moves are sent again.
      this.#isAhead = !this.me.player;
      for (const id of this.#pending.keys()) this.#send(id);
    };
    if (socket.readyState === WebSocket.OPEN) greet();
    else socket.onopen = greet;
  }

  #hangUp() {
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = null;
    this.online = this.#isAhead = false;
    this.#heard();
  }

  #reconnect(leastWaitMs = 0) {
    this.#hangUp();
    this.dispatchEvent(new Event("offline"));
    const backoff = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    const wait = Math.max(leastWaitMs, backoff * (0.5 + Math.random() / 2));
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#retry(), wait);
  }

  /**
   * After each socket that fails to open, Firefox holds the next one back for longer, up to a
   * minute. Failed HTTP requests cost nothing, so they find out when the server is back.
   */
  async #retry() {
    const worthTrying = this.#opened || (await serverAnswers());
    if (this.#socket) return;
    if (worthTrying) this.#connect();
    else this.#reconnect();
  }

  /** A phone that slept can keep a socket that looks open and is dead: only silence shows it. */
  #expectAnswer() {
    const patience = SILENCE_MS * Math.min(1 + this.#failures, 3);
    this.#silenceTimer ||= setTimeout(() => this.#reconnect(), patience);
  }

  #heard() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }

  /** Or this tab would play on as somebody whose token no reload can find. */
  #followOtherTabs() {
    if (!this.online || identity().token === this.me.token) return;
    this.#hangUp();
    this.#connect();
  }

  async #check() {
    this.#followOtherTabs();
    if (this.online) {
      const askedAt = performance.now();
      setClock((await this.request("ping", {})).now, askedAt);
    } else if (!this.#socket && this.#failures) this.#retry();
  }

  /** @param {any} message */
  #receive(message) {
    this.#heard();
    if (!message) return;
    const pending = this.#pending.get(message.id);
    if (message.id === HELLO_ID) this.#helloAnswered(message);
    else if (message.id === undefined) {
      this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    } else if (
      TEMPORARY_REFUSALS.includes(message.code) &&
      message.retry_after_ms <= LONGEST_WAIT_MS
    ) {
      const refusal = new Refusal(message);
      if (pending) pending.isRefused = true;
      pending?.onDelay?.(refusal.message, refusal);
      if (refusal.reason === NO_DATABASE) this.#leaveIfCutOff();
      this.#resendLater(message.id, message.retry_after_ms);
    } else if (pending) {
      this.#pending.delete(message.id);
      if (message.type === "error") pending.reject(new Refusal(message));
      else pending.resolve(message);
      this.#noteIfIdle();
    }
  }

  /** @param {any} reply */
  #helloAnswered(reply) {
    this.refusal = reply.type === "error" ? tServer(reply) : "";
    const { token } = identity();
    if (token && token !== this.#shown) this.#reconnect();
    else if (reply.code === "bad_token") {
      this.#hangUp();
      this.#failures = 0;
      this.dispatchEvent(new CustomEvent("unknown-token", { detail: new Refusal(reply) }));
    } else if (reply.type === "error") this.#reconnect(reply.retry_after_ms);
    else {
      // Another tab has become somebody else, and what is pending here is not theirs to send.
      if (this.me.player && this.me.player !== reply.player) return location.reload();
      setClock(reply.now, this.#helloSentAt);
      this.#welcomed(reply);
    }
  }

  /** @param {Protocol.Welcome} reply */
  #welcomed(reply) {
    const unanswered = this.#isAhead ? [] : [...this.#pending.keys()];
    const known = identity().name;
    remember({ token: reply.token, name: reply.name === GUEST ? known : reply.name });
    keepInCookie(reply.token);
    this.me = reply;
    if (known && known !== reply.name)
      this.dispatchEvent(new CustomEvent("renamed", { detail: reply }));
    [this.online, this.#isAhead, this.#triedHome, this.#failures] = [true, false, false, 0];
    this.dispatchEvent(new Event("online"));
    for (const id of unanswered) this.#send(id);
  }
}

export const connection = new Connection();
