/** Versioned records in localStorage. Where a browser refuses storage, they last for the tab. */

const VERSION = 1;

/** @type {Map<string, object>} */
const unsaved = new Map();

/**
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function load(name, defaults) {
  try {
    const saved = unsaved.get(name) ?? JSON.parse(localStorage.getItem(`soliracer.${name}`) ?? "");
    return { ...defaults, ...saved };
  } catch {
    return defaults;
  }
}

/** @param {string} name @param {object} record */
export function save(name, record) {
  try {
    localStorage.setItem(`soliracer.${name}`, JSON.stringify({ ...record, version: VERSION }));
  } catch {
    unsaved.set(name, record);
  }
}
