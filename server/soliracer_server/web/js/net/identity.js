/**
 * Who this browser is, kept as `soliracer.identity`: `{version: 1, token, name}`.
 * `name` is null until the player has chosen one.
 */

import { load, save } from "../ui/storage.js";

/** @typedef {{token: string | null, name: string | null}} Identity */

const MANNERS = ["Swift", "Calm", "Lucky", "Bold", "Keen", "Merry", "Nimble", "Patient"];
const ANIMALS = ["Otter", "Heron", "Fox", "Hare", "Lynx", "Wren", "Badger", "Marten"];

/** @returns {Identity} */
export function identity() {
  return load("identity", { token: null, name: null });
}

/** @param {Partial<Identity>} changes */
export function remember(changes) {
  save("identity", { ...identity(), ...changes });
}

export function guestName() {
  return [MANNERS, ANIMALS].map((list) => list[Math.floor(Math.random() * list.length)]).join(" ");
}
