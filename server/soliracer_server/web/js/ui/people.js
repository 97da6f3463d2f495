/** How a player appears: a colour of their own, the name as typed, and what tells twins apart. */

import { connection } from "../net/connection.js";
import { h } from "./dom.js";

const HUES = [80, 245, 20, 165, 310, 205, 50, 130, 280, 350];

/** Handed out in turn, since hues taken from ids often fall alike. @type {Map<string, number>} */
const hues = new Map();

/** @param {Person} person */
export function hueOf({ player }) {
  if (!hues.has(player)) hues.set(player, HUES[hues.size % HUES.length]);
  return hues.get(player);
}

/** @param {Person} person */
export function isMe({ player }) {
  return player === connection.me.player;
}

/** @param {Person} person */
export function avatar(person) {
  const initial = person.name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "♠";
  const attributes = { class: "avatar", "--hue": hueOf(person), "aria-hidden": "true" };
  return h("span", { ...attributes, "data-initial": initial });
}

/**
 * Every name that the page shows is made here. `bdi` keeps a right-to-left one from reordering
 * the words around it.
 * @param {{name: string, player?: string, bot?: boolean}} person
 */
export function playerName({ name, bot }) {
  return h("span", "player", h("bdi", { title: name }, name), bot && h("span", "tag", "bot"));
}

/** @param {Person & {house?: string | null}} person */
function profileLink(person) {
  const name = playerName(person);
  if (person.house) return name;
  return h("a", { class: "player", href: `/p/${person.player}` }, [...name.childNodes]);
}

/**
 * @param {Person} person
 * @param {Person[]} company Those shown beside them.
 * @param {boolean} [linked] Not beside the cards, where a stray tap would leave the game.
 */
export function nameTag(person, company, linked = true) {
  const name = person.name.toLowerCase();
  const twin = company.some((it) => it.player !== person.player && it.name.toLowerCase() === name);
  return h(
    "span",
    "name",
    linked ? profileLink(person) : playerName(person),
    twin && h("span", "twin", `#${person.player.slice(-4)}`),
    isMe(person) && h("span", "tag you", "you"),
  );
}

/** @param {Person} person @param {Person[]} company */
export function personTag(person, company) {
  return h("span", "person", avatar(person), nameTag(person, company));
}
