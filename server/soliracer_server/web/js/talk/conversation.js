/** The chat of one race or cup. It fires `change` for any news, and first `line` for a new one. */

import { connection, refusedAs, requestKey } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { blocks } from "../players/blocks.js";
import { throttled } from "../ui/dom.js";
import { t, tServer, tTerm } from "../ui/i18n.js";
import { hasName } from "../ui/naming.js";
import { blocked } from "../ui/people.js";

/** @typedef {{race: string} | {cup: string}} Place */

const LINES_KEPT = 100;
const REFRESH_MS = 1000;

export class Conversation extends EventTarget {
  /** Null until the server has answered. @type {Protocol.Chat | null} */
  chat = null;
  /** @type {Protocol.Said[]} */
  #lines = [];
  /** @type {Set<string>} */
  #speakers = new Set();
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
    blocks.addEventListener("change", () => this.#show(this.#lines), { signal });
    blocks.addEventListener("change", refresh, { signal });
    refresh();
  }

  get lines() {
    return this.#lines.filter(({ player }) => !blocked.has(player));
  }

  /** Those whose lines were shown here before they were blocked. */
  get blockedHere() {
    return [...this.#speakers].flatMap((player) => blocked.get(player) ?? []);
  }

  get phrases() {
    return this.chat?.phrases ?? [];
  }

  /** A phrase travels in English, and each reads it in their own language. @param {string} text */
  wordsOf(text) {
    return this.phrases.includes(text) ? tTerm(text) : text;
  }

  /** Why we may not speak, or why the lines of others wait. */
  get note() {
    if (this.chat?.refusal) return tServer(this.chat.refusal);
    return (
      this.chat?.held &&
      t("This race is rated, so what others type waits until your game ends. Phrases come at once.")
    );
  }

  get maySpeak() {
    return this.chat?.silenced === null;
  }

  /** False if the player would not give a name. @param {string} words */
  async say(words) {
    if (!(await hasName(t("Say it")))) return false;
    const text = this.phrases.find((phrase) => tTerm(phrase) === words) ?? words;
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
    this.dispatchEvent(new CustomEvent("line", { detail: said }));
    this.#show([...this.#lines, said]);
  }

  /** @param {Protocol.Said[]} lines */
  #show(lines) {
    this.#lines = lines.slice(-LINES_KEPT);
    for (const { player } of this.#lines) this.#speakers.add(player);
    this.dispatchEvent(new Event("change"));
  }

  /** Hear each new line. @param {(said: Protocol.Said) => void} listener */
  onLine(listener) {
    const unwrap = (/** @type {Event} */ e) => listener(/** @type {CustomEvent} */ (e).detail);
    this.addEventListener("line", unwrap, { signal: this.#signal });
  }
}
