/**
 * A race that this page follows, and rejoins by itself. It fires `change` for news of the race,
 * and `unfollow` just before it stops following.
 */

import { Attempt } from "../board/attempt.js";
import { connection, refusedAs } from "../net/connection.js";
import { rulesOf } from "../net/games.js";
import { fromFragment } from "../net/links.js";
import { raceParent } from "../slots.js";
import { dayName } from "../ui/format.js";
import { t, tContext } from "../ui/i18n.js";
import { isMe } from "../ui/people.js";

const KINDS = {
  friends: t("Live race"),
  challenge: tContext("kind of race", "Challenge"),
  practice: tContext("kind of race", "Practice"),
  relaxed: t("Relaxed game"),
  quick: t("Quick race"),
  daily: tContext("kind of race", "Daily"),
  cup: t("Cup round"),
};
const GRADED = {
  easy: t("Practice, easy deal"),
  medium: t("Practice, medium deal"),
  hard: t("Practice, hard deal"),
};

/** @param {Race | RaceSummary} race */
export function raceKind(race) {
  if (race.day) return t("Daily, {day}", { day: dayName(race.day) });
  if (race.from_move) return t("Practice from move {number}", { number: race.from_move });
  const alone = race.kind === "friends" && race.player_count === 1 && race.state !== "waiting";
  return alone ? t("Solo game") : KINDS[race.kind];
}

/**
 * @typedef {object} Parent What a race belongs to, such as a league.
 * @property {"league" | "cup"} kind
 * @property {string} name
 * @property {string} [label] What the race is to it, as in "Round 2 of 5".
 * @property {string} path
 * @property {string | null} organiser Ourselves, if we are one of several.
 * @property {boolean} public Whether anybody may be invited to the race.
 * @property {boolean} blind Whether its tables are withheld until the finish.
 * @property {string | null} viewKey
 * @property {string | null} whyNoEntry Null if we may play.
 */

/** @typedef {keyof Protocol.Requests} RequestType */
/** @typedef {{[T in RequestType]: Protocol.Replies[T] extends Race ? T : never}[RequestType]} RaceAction */
/** @template {RequestType} T @typedef {Omit<Protocol.Requests[T], "race" | "link">} Fields */

/** A race may be followed twice while one screen gives way to another. @type {Set<FollowedRace>} */
const following = new Set();

export class FollowedRace extends EventTarget {
  /** @type {Attempt | null} */
  attempt = null;
  /** @type {Parent | null} */
  parent = null;
  link = fromFragment("view");
  /** Whether we came too late for this race, and want a seat in the next. */
  awaitsRematch = false;
  #signal;

  /** @param {string} code @param {AbortSignal} signal */
  static async watch(code, signal) {
    const link = fromFragment("view");
    const race = await connection.request("watch", { race: code, link, resume: true }, signal);
    const followed = new FollowedRace(race, signal);
    const parents = await Promise.all(raceParent.collect(race, signal));
    followed.parent = parents.find(Boolean) ?? null;
    return followed;
  }

  /** @param {Race} race @param {AbortSignal} signal */
  constructor(race, signal) {
    super();
    this.race = race;
    this.game = rulesOf(race);
    this.cameAfterRematch = race.rematch !== null;
    this.#signal = signal;
    connection.on("race", signal, (news) => this.#update(news));
    connection.on("standings", signal, (news) => this.#update(news));
    connection.on("board", signal, (board) => this.receive(board));
    connection.addEventListener("online", () => this.resume(), { signal });
    following.add(this);
    signal.addEventListener("abort", () => this.#unfollow());
  }

  /** Stop a race's events, unless some part of the page follows it. @param {string} code */
  static release(code) {
    if ([...following].some(({ race }) => race.race === code)) return;
    connection.request("unwatch", { race: code });
  }

  #unfollow() {
    this.dispatchEvent(new Event("unfollow"));
    following.delete(this);
    if (this.awaitsRematch)
      connection.request("await_rematch", { race: this.race.race, waiting: false });
    FollowedRace.release(this.race.race);
  }

  /** The rows, with our own as fresh as our board: standings come only a few times a second. */
  get rows() {
    const board = this.race.state === "finished" ? null : this.attempt?.board;
    const fresh = board && { score: board.view.score, status: board.status, moves: board.seq };
    return this.race.standings.map((row) => (isMe(row) ? { ...row, ...fresh } : row));
  }

  get own() {
    return this.rows.find(isMe) ?? null;
  }

  /** Our row, once our attempt has begun. */
  get entry() {
    return this.own?.status === "waiting" ? null : this.own;
  }

  /** What opens a private race's downloads, which know nothing of who asks. */
  get viewKey() {
    return this.parent?.viewKey ?? this.link;
  }

  /** Whether we have a host's powers, as the first race's host has in each rematch. */
  get hosting() {
    return [this.race.host, this.race.founder].includes(connection.me.player);
  }

  /** Whether a rematch would be rated, and so must be asked for. */
  get rematchIsRated() {
    return this.race.rated || this.race.unrated_by === "outage";
  }

  get practice() {
    const { mode, countdown_s, player_count } = this.race;
    return mode === "live" && countdown_s === 0 && player_count === 1 && Boolean(this.own);
  }

  get kind() {
    const { grade, from_move, relaxed } = this.race;
    if (this.practice && !from_move && !relaxed) return grade ? GRADED[grade] : KINDS.practice;
    return this.parent?.label ?? raceKind(this.race);
  }

  /** @param {Parent} parent */
  setParent(parent) {
    this.parent = parent;
    this.dispatchEvent(new Event("change"));
  }

  async resume() {
    if (this.awaitsRematch) return this.act("await_rematch", {});
    // Standings from just before we joined may lack our row, so the server is the one to know.
    if (!this.own || this.race.state === "finished") return this.act("watch", { resume: true });
    await this.act("join", {}).catch((error) => {
      // The seat went while we were away, and the race says how.
      if (!refusedAs(error, "not_allowed")) throw error;
      return this.act("watch", {});
    });
  }

  /**
   * Make a request that is answered with the race, and take in the answer.
   * @template {RaceAction} T
   * @param {T} type @param {Fields<T>} fields
   */
  async act(type, fields) {
    this.#update(await this.ask(type, fields, this.#signal));
  }

  /**
   * Make a request about this race.
   * @template {RequestType} T
   * @param {T} type @param {Fields<T>} fields @param {AbortSignal} signal
   */
  ask(type, fields, signal) {
    const all = /** @type {unknown} */ ({ race: this.race.race, link: this.link, ...fields });
    return connection.request(type, /** @type {Protocol.Requests[T]} */ (all), signal);
  }

  /** Call `listener` now and at every change. @param {AbortSignal} signal @param {() => void} listener */
  track(signal, listener) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /** @param {Board} board */
  receive(board) {
    if (board.race !== this.race.race) return;
    if (this.attempt) return this.attempt.receive(board);
    this.attempt = new Attempt(this.game, board);
    this.attempt.addEventListener("change", () => this.dispatchEvent(new Event("change")));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Race | Protocol.Standings} news */
  #update(news) {
    if (news.race !== this.race.race) return;
    const restored = this.race.removed === "voided" && "removed" in news && !news.removed;
    // Its board follows, and may be in play again.
    if (restored && news.state === "running") this.attempt = null;
    this.race = { ...this.race, ...news };
    this.dispatchEvent(new Event("change"));
  }
}
