/** A cup that this page follows. It fires `change` for news of it, or of its league. */

import { unlessClosed } from "../leagues/dailies.js";
import { organising as organisesLeague } from "../leagues/followed.js";
import { connection } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { confirmed } from "../ui/dialog.js";
import { t } from "../ui/i18n.js";
import { isMe, playerName } from "../ui/people.js";

const TOP_ROWS = 50;

/** @typedef {"join_cup" | "leave_cup" | "update_cup" | "cancel_cup" | "start_cup" | "pause_cup" | "stop_series" | "remove_entrant"} CupAction */

/** Whether we have a place in the cup's next round. @param {Cup} cup */
export function isStillIn({ entry, standings }) {
  return entry === "entered" && !standings.find(isMe)?.out;
}

export class FollowedCup extends EventTarget {
  /** @type {League | null} */
  league = null;
  /** The league's read-only key, if we came by it. */
  link = fromFragment("view");
  #whole = false;
  #signal;

  /** @param {string} id @param {AbortSignal} signal */
  static async open(id, signal) {
    const fields = { cup: id, link: fromFragment("view"), limit: TOP_ROWS };
    const followed = new FollowedCup(await connection.request("cup", fields, signal), signal);
    await followed.#readLeague();
    return followed;
  }

  /** @param {Cup} cup @param {AbortSignal} signal */
  constructor(cup, signal) {
    super();
    this.cup = cup;
    this.#signal = signal;
    connection.on("cup", signal, (news) => this.#hear(news));
    connection.on("league_changed", signal, ({ league }) => {
      if (league === this.cup.league) this.#readLeague().catch(() => this.#lose());
    });
    connection.addEventListener("online", () => this.#askAgain(), { signal });
  }

  get own() {
    return this.cup.standings.find(isMe) ?? null;
  }

  get organising() {
    return this.league ? organisesLeague(this.league) : this.cup.organiser === connection.me.player;
  }

  /** What opens a private cup's downloads. */
  get viewKey() {
    return this.league?.view_link ?? this.link;
  }

  /** Call `listener` now and at every change. @param {AbortSignal} signal @param {() => void} listener */
  track(signal, listener) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /**
   * Make a request that is answered with the cup, and take in the answer.
   * @template {CupAction} T
   * @param {T} type @param {Omit<Protocol.Requests[T], "cup">} fields
   */
  async act(type, fields) {
    const all = /** @type {Protocol.Requests[T]} */ ({ cup: this.cup.cup, ...fields });
    await this.#hear(await connection.request(type, all, this.#signal));
  }

  /**
   * Show what the server says that a request would do, and send it if that is agreed to.
   * @param {string} question @param {string} verb @param {Protocol.GetCupConsequences["of"]} type
   * @param {Person} [whom]
   */
  async actIfAgreed(question, verb, type, whom) {
    const fields = whom ? { player: whom.player } : {};
    const asked = { cup: this.cup.cup, of: type, ...fields };
    const { consequences } = await connection.request("cup_consequences", asked, this.#signal);
    // With nothing left to do, as when a series has stopped already, there is nothing to ask.
    const isIdle = !consequences.length;
    if (isIdle || (await confirmed(question, whom && playerName(whom), verb, consequences)))
      await this.act(type, fields);
  }

  showWholeTable() {
    this.#whole = true;
    return this.#askAgain();
  }

  /** @param {Cup} news */
  async #hear(news) {
    if (news.cup !== this.cup.cup) return;
    if (this.#whole && news.standings.length < news.player_count) await this.#askAgain();
    else this.#update(news);
  }

  /** @param {Cup} news */
  #update(news) {
    if (news.revision < this.cup.revision) return;
    this.cup = news;
    this.dispatchEvent(new Event("change"));
  }

  async #askAgain() {
    const fields = { cup: this.cup.cup, link: this.link, limit: this.#whole ? null : TOP_ROWS };
    await connection.request("cup", fields, this.#signal).then(
      (news) => this.#update(news),
      () => this.#lose(),
    );
  }

  async #readLeague() {
    const { league } = this.cup;
    if (!league) return;
    this.league = await connection.request("league", { league, link: this.link }, this.#signal);
    this.dispatchEvent(new Event("change"));
  }

  /** We may no longer see it. */
  #lose() {
    this.dispatchEvent(new Event("lost"));
  }
}

/** @param {Race} race @param {AbortSignal} signal @returns {Promise<import("../races/followed.js").Parent | null>} */
export async function cupOfRace(race, signal) {
  if (!race.cup) return null;
  const followed = await FollowedCup.open(race.cup, signal).catch(unlessClosed);
  if (!followed) return null;
  const { cup, organising, viewKey } = followed;
  const number = cup.races.indexOf(race.race) + 1;
  return {
    kind: "cup",
    name: cup.name,
    label: number
      ? t("Round {number} of {rounds}", { number, rounds: cup.rounds })
      : t("A round that was dealt again"),
    path: `/c/${cup.cup}`,
    organiser: organising ? connection.me.player : null,
    public: false,
    blind: false,
    viewKey,
    whyNoEntry: cup.entry === "entered" ? null : t("Only the cup's entrants play its rounds."),
  };
}
