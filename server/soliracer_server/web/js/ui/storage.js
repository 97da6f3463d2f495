/** Versioned records in localStorage. Where a browser refuses storage, they last for the tab. */

import { rooted } from "../net/paths.js";

const VERSION = 1;

/** @type {Map<string, object>} */
const unsaved = new Map();

/** Sites under two paths of one host keep their players apart. @param {string} name */
export function keyOf(name) {
  return `soliracer${rooted("/").slice(0, -1)}.${name}`;
}

/**
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function load(name, defaults) {
  try {
    const saved = unsaved.get(name) ?? JSON.parse(localStorage.getItem(keyOf(name)) ?? "");
    return { ...defaults, ...saved };
  } catch {
    return defaults;
  }
}

/** @param {string} name @param {object} record */
export function save(name, record) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify({ ...record, version: VERSION }));
  } catch {
    unsaved.set(name, record);
  }
}
