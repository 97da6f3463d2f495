/** Keeps the screen lit while somebody thinks. */

// A game with no clock may be left on the table all night.
const LONGEST_THOUGHT_MS = 600_000;

/** @param {AbortSignal} signal */
export function keepAwake(signal) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  let timer = 0;
  const release = () => {
    clearTimeout(timer);
    lock?.then((held) => held?.release());
    lock = null;
  };
  const hold = () => {
    clearTimeout(timer);
    timer = setTimeout(release, LONGEST_THOUGHT_MS);
    // Plain http has no such lock, and a device may refuse it to save its battery.
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  };
  // The browser takes the lock from a hidden page.
  const follow = () => (document.hidden ? release() : hold());
  for (const type of ["visibilitychange", "pointerup", "keydown"]) {
    document.addEventListener(type, follow, { signal });
  }
  signal.addEventListener("abort", release);
  follow();
}
