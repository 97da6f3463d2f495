/**
 * A race that this page follows, and rejoins by itself. It fires `change` for news of the race,
 * and `parting` just before it stops following.
 */

import { Attempt } from "../board/attempt.js";
import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { fromFragment } from "../net/links.js";
import { dayName } from "../ui/format.js";
import { isMe } from "../ui/people.js";

/** @param {RaceBasics} race */
export function raceKind(race) {
  if (race.day) return `Daily, ${dayName(race.day)}`;
  if (race.mode === "open") return "Challenge";
  return race.player_count === 1 && race.state !== "waiting" ? "Solo game" : "Live race";
}

/** A race may be followed twice while one screen gives way to another. @type {Set<FollowedRace>} */
const following = new Set();

export class FollowedRace extends EventTarget {
  /** @type {Attempt | null} */
  attempt = null;
  /** @type {League | null} */
  league = null;
  link = fromFragment("view");
  #signal;

  /** @param {string} code @param {AbortSignal} signal */
  static async watch(code, signal) {
    const link = fromFragment("view");
    const race = await connection.request("watch", { race: code, link }, signal);
    const followed = new FollowedRace(race, signal);
    if (race.league) {
      followed.league = await connection.request("league", { league: race.league, link }, signal);
    }
    return followed;
  }

  /** @param {Race} race @param {AbortSignal} signal */
  constructor(race, signal) {
    super();
    this.race = race;
    this.game = gameOf(race.game);
    this.cameAfterRematch = race.rematch !== null;
    this.#signal = signal;
    connection.on("race", signal, (news) => this.#update(news));
    connection.on("standings", signal, (news) => this.#update(news));
    connection.on("board", signal, (board) => this.receive(board));
    connection.addEventListener("online", () => this.resume(), { signal });
    following.add(this);
    signal.addEventListener("abort", () => this.#letGo());
  }

  #letGo() {
    const code = this.race.race;
    this.dispatchEvent(new Event("parting"));
    following.delete(this);
    if ([...following].some(({ race }) => race.race === code)) return;
    connection.request("unwatch", { race: code });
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

  /** What opens a private league's downloads, which know nothing of who asks. */
  get viewKey() {
    return this.league?.view_link ?? this.link;
  }

  get hosting() {
    return this.race.host === connection.me.player;
  }

  get practice() {
    const { mode, countdown_s, player_count } = this.race;
    return mode === "live" && countdown_s === 0 && player_count === 1 && Boolean(this.own);
  }

  get kind() {
    if (this.practice) return `Practice${this.race.grade ? `, ${this.race.grade} deal` : ""}`;
    return raceKind(this.race);
  }

  resume() {
    return this.act(this.own && this.race.state !== "finished" ? "join" : "watch");
  }

  /**
   * @param {"join" | "watch" | "leave" | "ready" | "start" | "kick" | "add_bot" | "end" | "void"} type
   * @param {object} [fields]
   */
  async act(type, fields = {}) {
    this.#update(await this.ask(type, fields, this.#signal));
  }

  /**
   * @template {keyof Replies} T
   * @param {T} type @param {object} fields @param {AbortSignal} signal
   */
  ask(type, fields, signal) {
    return connection.request(type, { race: this.race.race, link: this.link, ...fields }, signal);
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

  /** @param {Race | Standings} news */
  #update(news) {
    if (news.race !== this.race.race) return;
    this.race = { ...this.race, ...news };
    this.dispatchEvent(new Event("change"));
  }
}
