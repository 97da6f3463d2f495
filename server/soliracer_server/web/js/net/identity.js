/**
 * Who this browser is, kept as `soliracer.identity`: `{version: 1, token, name}`.
 * `name` is null until the player has chosen one.
 */

import { load, save } from "../ui/storage.js";

/** @typedef {{token: string | null, name: string | null}} Identity */

/** What the server calls a visitor until then. They may look around and practise, and no more. */
export const GUEST = "Guest";

/** @returns {Identity} */
export function identity() {
  return load("identity", { token: null, name: null });
}

/** @param {Partial<Identity>} changes */
export function remember(changes) {
  save("identity", { ...identity(), ...changes });
}
