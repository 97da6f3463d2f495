/** The server's time, counted on a steady timer so that the device's own date does not matter. */

const SLOWEST_TRUSTED_MS = 2000;

/** @type {number | null} */
let offset = null;

export function serverNow() {
  return performance.now() + (offset ?? performance.timeOrigin);
}

/** @param {number} now The server's reading. @param {number} askedAt By `performance.now()`. */
export function setClock(now, askedAt) {
  const roundTrip = performance.now() - askedAt;
  if (offset === null || roundTrip < SLOWEST_TRUSTED_MS) offset = now - askedAt - roundTrip / 2;
}
