/** Changing a league, and keeping what a screen shows of it true. */

import { serverNow } from "../net/clock.js";
import { connection } from "../net/connection.js";
import { confirmed } from "../ui/dialog.js";
import { every } from "../ui/dom.js";
import { t } from "../ui/i18n.js";

const REST_MS = 500;
const RECONNECT_SPREAD_MS = 3000;
/** A public league's new day is announced. Nobody announces a private one that was not opened. */
const MIDNIGHT_SPREAD_MS = { public: 60_000, private: 2000 };

/**
 * Run `load` now, after each reconnection and when `soon` is called, never twice at once.
 * @param {AbortSignal} signal @param {() => Promise<unknown>} load
 */
export function reloading(signal, load) {
  let [timer, dueAt, ranAt] = [0, Number.POSITIVE_INFINITY, 0];
  const run = async () => {
    if (signal.aborted) return;
    [dueAt, ranAt] = [Number.POSITIVE_INFINITY, performance.now()];
    await load();
  };
  let running = run();

  /** @param {number} spreadMs So that not all who hear of a change ask at once. */
  const soon = (spreadMs) => {
    const at = Math.max(performance.now() + Math.random() * spreadMs, ranAt + REST_MS);
    if (at >= dueAt) return;
    dueAt = at;
    clearTimeout(timer);
    timer = setTimeout(() => {
      running = running.then(run, run);
    }, at - performance.now());
  };
  connection.addEventListener("online", () => soon(RECONNECT_SPREAD_MS), { signal });
  return { first: running, soon };
}

/**
 * Run `load` now, and again after each change, midnight and reconnection.
 * @param {AbortSignal} signal
 * @param {(league: string) => boolean} concerns Whether a change to this league matters.
 * @param {() => Promise<League[]>} load Returns the leagues that it has shown.
 * @returns {Promise<void>} The first run.
 */
export function keepTrue(signal, concerns, load) {
  /** @type {League[]} */
  let shown = [];
  const { first, soon } = reloading(signal, async () => {
    shown = await load();
  });
  connection.on("league_changed", signal, (it) => concerns(it.league) && soon(it.spread_ms));
  every(1000, signal, () => {
    for (const league of shown.filter((it) => it.next_day_at <= serverNow()))
      soon(MIDNIGHT_SPREAD_MS[league.public ? "public" : "private"]);
    shown = shown.filter((it) => it.next_day_at > serverNow());
  });
  return first;
}

/** A league as last heard of. A part of its page redraws by `onChange`. */
export class FollowedLeague extends EventTarget {
  /** @param {League} league */
  constructor(league) {
    super();
    this.league = league;
  }

  /** @param {League} league */
  update(league) {
    this.league = league;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {AbortSignal} signal @param {() => unknown} listener */
  onChange(signal, listener) {
    this.addEventListener("change", listener, { signal });
  }

  /** Call `listener` now too. @param {AbortSignal} signal @param {() => unknown} listener */
  track(signal, listener) {
    this.onChange(signal, listener);
    listener();
  }
}

/** @param {League} league */
export const organising = (league) => league.organisers.includes(connection.me.player);

/**
 * Show what the server says that a request would do, and send it if that is agreed to.
 * @template {Protocol.GetLeagueConsequences["of"]} T
 * @param {string} verb @param {T} type @param {Protocol.Requests[T]} fields
 * @param {import("../ui/dom.js").Child} [whom]
 */
export async function sendIfAgreed(verb, type, fields, whom) {
  const { league, which, player, to } = /** @type {Protocol.GetLeagueConsequences} */ (fields);
  const asked = { league, of: type, which, player, to };
  const { consequences } = await connection.request("league_consequences", asked);
  if (!(await confirmed(t("{action}?", { action: verb }), whom, verb, consequences))) return false;
  await connection.request(type, fields);
  return true;
}
