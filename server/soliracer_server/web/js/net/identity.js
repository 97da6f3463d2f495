/**
 * Who this browser is, kept as `soliracer.identity`: `{version: 1, token, name}`.
 * `name` is null until the player has chosen one. The server keeps the token in a cookie too,
 * since Safari clears localStorage after a week without a visit.
 */

import { load, save } from "../ui/storage.js";
import { fetchPath } from "./paths.js";

/** @typedef {{token: string | null, name: string | null}} Identity */

/** What the server calls a visitor until then. They may look around and practise, and no more. */
export const GUEST = "Guest"; // untranslated

const PATIENCE_MS = 6000;

/** @returns {Identity} */
export function identity() {
  return load("identity", { token: null, name: null });
}

/** @param {Partial<Identity>} changes */
export function remember(changes) {
  save("identity", { ...identity(), ...changes });
}

/** @param {"keep" | "recall" | "forget"} action @param {HeadersInit} [headers] */
function askOfCookie(action, headers = {}) {
  return fetchPath(`/api/identity/${action}`, {
    method: "POST",
    headers,
    // Under the page's own policy, Safari and Firefox would send `Origin: null`.
    referrerPolicy: "same-origin",
    keepalive: true,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
}

/** Should it fail, the next welcome tries again. @param {string} token */
export function keepInCookie(token) {
  return askOfCookie("keep", { Authorization: `Bearer ${token}` }).catch(() => {});
}

/**
 * Our token, from the cookie if it is nowhere else. It throws while the server cannot say, as a
 * new player would take the cookie's place.
 */
export async function recallToken() {
  if (!identity().token) {
    const response = await askOfCookie("recall");
    if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
    const token = response.ok && (await response.json()).token;
    if (token && !identity().token) remember({ token, name: null });
  }
  return identity().token;
}

/** Be nobody, so that the next visit makes a new player. */
export async function forget() {
  await askOfCookie("forget").catch(() => {});
  remember({ token: null, name: null });
}
