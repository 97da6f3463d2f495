/**
 * The browser's copy of the page, which worker.js serves without asking the server. So the page
 * itself asks whether it is still the server's version, before it shows any screen.
 */

import { fetchPath, rooted } from "../net/paths.js";

export const VERSION = document.documentElement.dataset.version;

const CACHE = `soliracer${rooted("/")}`;
const PATIENCE_MS = 4000;

/** Null while the server cannot say. */
async function serverVersion() {
  try {
    // A redirect or a 404 is an answer too: something else now lives at this address.
    const response = await fetchPath("/version", {
      cache: "no-store",
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return response.status >= 500 || response.status === 429 ? null : await response.text();
  } catch {
    return null;
  }
}

/** Drops the copy if the server has another version. @returns {Promise<boolean | null>} Null if it cannot say. */
export async function isStale() {
  const version = await serverVersion();
  if (version === null) return null;
  if (version !== VERSION) await globalThis.caches?.delete(CACHE);
  return version !== VERSION;
}

/** False if the server cannot say. It never settles for a page that is giving way. @returns {Promise<boolean>} */
export async function reloadIfStale() {
  const stale = await isStale();
  // While a cluster upgrades, its servers disagree: one reload in a row is enough.
  if (!stale || history.state?.reloadedFrom === VERSION) return stale !== null;
  history.replaceState({ reloadedFrom: VERSION }, "");
  location.reload();
  return new Promise(() => {});
}

/** The page, and those of its files that this visit has used. Only a secure address allows it. */
export async function keepPage() {
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register(rooted("/worker.js"));
  const cache = await caches.open(CACHE);
  const used = performance.getEntriesByType("resource").map(({ name }) => name);
  const files = new Set(used.filter((name) => name.includes(`/static/${VERSION}/`)));
  // The page comes last, so that it is never there without its files.
  for (const address of [...files, rooted("/")])
    if (!(await cache.match(address, { ignoreVary: true }))) await cache.add(address);
}
