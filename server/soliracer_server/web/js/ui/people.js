/** How a player appears: a colour of their own, the name as typed, and what tells twins apart. */

import { connection } from "../net/connection.js";
import { h } from "./dom.js";
import { t, tContext } from "./i18n.js";

const HUES = [80, 245, 20, 165, 310, 205, 50, 130, 280, 350];

/** The names that the server gives, in English. */
const GIVEN_NAMES = new Map(
  Object.entries({
    Guest: t("Guest"),
    "Banned player": t("Banned player"),
    "Erased player": t("Erased player"),
    "Easy Bot": t("Easy Bot"),
    "Medium Bot": t("Medium Bot"),
    "Hard Bot": t("Hard Bot"),
    "Master Bot": t("Master Bot"),
  }),
);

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

/** With the names that they had then. players/blocks.js fills it. @type {Map<string, Person>} */
export const blocked = new Map();

/** The newest name heard of each player. @type {Map<string, string>} */
const shown = new Map();

/**
 * Every name that the page shows comes from here. One who is blocked cannot talk by renaming.
 * @param {{name: string, player?: string}} person
 */
export function nameOf({ name, player = "" }) {
  if ((blocked.get(player)?.name ?? name) !== name) return t("Blocked player");
  const [, usual, number = ""] = name.match(/^(.*?)( \d+)?$/) ?? [];
  return (GIVEN_NAMES.get(usual) ?? usual) + number;
}

/** @param {Person} person */
function initialOf(person) {
  return (
    nameOf(person)
      .match(/[\p{L}\p{N}]/u)?.[0]
      .toUpperCase() ?? "♠"
  );
}

/** @param {Person} person */
export function avatar(person) {
  const attributes = { class: "avatar", "--hue": hueOf(person), "aria-hidden": "true" };
  return h("span", { ...attributes, "data-of": person.player, "data-initial": initialOf(person) });
}

/**
 * `bdi` keeps a right-to-left name from reordering the words around it.
 * @param {{name: string, player?: string, bot?: boolean}} person
 */
export function playerName(person) {
  const name = nameOf(person);
  const text = h("bdi", { title: name, "data-of": person.player }, name);
  return h("span", "player", text, person.bot && h("span", "tag", tContext("tag", "bot")));
}

/** Put a player's present name wherever the page shows them. @param {Person} person */
export function showName(person) {
  const name = nameOf(person);
  shown.set(person.player, person.name);
  for (const element of document.querySelectorAll(`[data-of="${person.player}"]`)) {
    if (element.matches("bdi")) Object.assign(element, { textContent: name, title: name });
    else element.setAttribute("data-initial", initialOf(person));
  }
}

/** Standings are drawn anew with each change, but captions and the like are drawn once. */
export function followNames() {
  for (const type of /** @type {const} */ (["race", "standings"])) {
    connection.on(type, new AbortController().signal, ({ standings }) => {
      for (const row of standings) if (shown.get(row.player) !== row.name) showName(row);
    });
  }
}

/** @param {Person & {house_level?: string | null}} person */
function profileLink(person) {
  const name = playerName(person);
  if (person.house_level) return name;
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
    isMe(person) && h("span", "tag you", tContext("tag", "you")),
  );
}

/** @param {Person} person @param {Person[]} company */
export function personTag(person, company) {
  return h("span", "person", avatar(person), nameTag(person, company));
}
