/** Short messages, for the eye and for screen readers. */

import { byId, h } from "./dom.js";

const TOAST_MS = 4500;
const SPOKEN_LINES_KEPT = 8;

/** @param {string} text */
export function toast(text) {
  const note = h("p", "toast", text);
  byId("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  const log = byId("speech");
  log.append(h("p", "", text));
  if (log.childElementCount > SPOKEN_LINES_KEPT) log.firstElementChild?.remove();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
