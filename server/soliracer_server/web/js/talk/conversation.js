/** The chat of one race or cup. It fires `change` for any news, and first `line` for a new one. */

import { connection, refusedAs, requestKey } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { throttled } from "../ui/dom.js";
import { hasName } from "../ui/naming.js";
import { load, save } from "../ui/storage.js";

/** @typedef {{race: string} | {cup: string}} Place */

const LINES_KEPT = 100;
const HIDDEN_KEPT = 500;
const REFRESH_MS = 1000;

export const PHRASES = ["Good luck!", "Well played!", "So close!", "One more?", "Thanks!"];

function hiddenPlayers() {
  return load("hidden", { players: /** @type {string[]} */ ([]) }).players;
}

export class Conversation extends EventTarget {
  /** Null until the server has answered. @type {Protocol.Chat | null} */
  chat = null;
  /** @type {Protocol.Said[]} */
  #lines = [];
  #signal;

  /** @param {Place} place @param {AbortSignal} signal */
  constructor(place, signal) {
    super();
    this.place = place;
    this.key = "race" in place ? place.race : place.cup;
    this.#signal = signal;
    const isHere = (/** @type {Protocol.ChatChanged | Protocol.Said | Protocol.Unsaid} */ news) =>
      (news.race ?? news.cup) === this.key;
    const refresh = throttled(REFRESH_MS, signal, () => this.#read());
    connection.on("said", signal, (line) => isHere(line) && this.#hear(line));
    connection.on("unsaid", signal, (news) => {
      if (isHere(news)) this.#show(this.#lines.filter(({ line }) => line !== news.line));
    });
    connection.on("chat_changed", signal, (news) => isHere(news) && refresh());
    connection.addEventListener("online", refresh, { signal });
    refresh();
  }

  get lines() {
    const hidden = hiddenPlayers();
    return this.#lines.filter(({ player }) => !hidden.includes(player));
  }

  /** Those who have spoken here, and whom this browser hides. */
  get hidden() {
    const hidden = hiddenPlayers();
    const lines = this.#lines.filter(({ player }) => hidden.includes(player));
    return [...new Map(lines.map((line) => [line.player, line])).values()];
  }

  get maySpeak() {
    return this.chat?.silenced === null;
  }

  /** @param {string} player @param {boolean} hidden */
  hide(player, hidden) {
    const others = hiddenPlayers().filter((it) => it !== player);
    save("hidden", { players: (hidden ? [...others, player] : others).slice(-HIDDEN_KEPT) });
    this.#show(this.#lines);
  }

  /** False if the player would not give a name. @param {string} text */
  async say(text) {
    if (!(await hasName("Say it"))) return false;
    await connection.request("say", { ...this.place, text, key: requestKey() });
    return true;
  }

  /** @param {string} player @param {boolean} muted */
  async mute(player, muted) {
    await connection.request("mute_in_chat", { ...this.place, player, muted });
    await this.#read();
  }

  /** @param {boolean} on */
  async turn(on) {
    await connection.request("switch_chat", { ...this.place, on });
    await this.#read();
  }

  /** Call `listener` now and at every change. @param {() => void} listener */
  track(listener) {
    this.addEventListener("change", listener, { signal: this.#signal });
    listener();
  }

  async #read() {
    const before = new Set(this.#lines);
    const fields = { ...this.place, link: fromFragment("view") };
    try {
      this.chat = await connection.request("chat", fields, this.#signal);
    } catch (error) {
      // The screen around the chat says why it is closed to us.
      if (refusedAs(error, "not_allowed")) return;
      throw error;
    }
    const read = new Set(this.chat.lines.map(({ line }) => line));
    const meanwhile = this.#lines.filter((it) => !before.has(it) && !read.has(it.line));
    this.#show([...this.chat.lines, ...meanwhile]);
  }

  /** @param {Protocol.Said} said */
  #hear(said) {
    if (this.#lines.some(({ line }) => line === said.line)) return;
    if (!hiddenPlayers().includes(said.player))
      this.dispatchEvent(new CustomEvent("line", { detail: said }));
    this.#show([...this.#lines, said]);
  }

  /** @param {Protocol.Said[]} lines */
  #show(lines) {
    this.#lines = lines.slice(-LINES_KEPT);
    this.dispatchEvent(new Event("change"));
  }

  /** Hear each new line that is not hidden. @param {(said: Protocol.Said) => void} listener */
  onLine(listener) {
    const unwrap = (/** @type {Event} */ e) => listener(/** @type {CustomEvent} */ (e).detail);
    this.addEventListener("line", unwrap, { signal: this.#signal });
  }
}
