/** Addresses to give to others. Secrets go in the fragment, which browsers never send. */

import { connection } from "./connection.js";
import { rooted } from "./paths.js";

/** @param {string} address */
export function isLoopback(address) {
  return /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostOf(address));
}

/** @param {string} address */
function hostOf(address) {
  return new URL(address).hostname;
}

/** @param {string} path */
export function publicLink(path) {
  const stated = connection.me.public_url;
  // A bare IP address is the server's guess. The address that brought us here is known to work.
  const guessed = stated && /^[\d.]+$|^\[/.test(hostOf(stated));
  const base =
    !stated || (guessed && !isLoopback(location.origin)) ? location.origin + rooted("/") : stated;
  return base.replace(/\/$/, "") + path;
}

/** @param {string} name */
export function fromFragment(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/** A page's path, carrying on the read-only link by which we came. @param {string} path */
export function withViewKey(path) {
  const key = fromFragment("view");
  return key ? `${path}#view=${encodeURIComponent(key)}` : path;
}

/** @param {string} path @param {Record<string, string | null>} query Nulls are left out. */
export function apiLink(path, query) {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `/api${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** Open `text` if it is a private link, and say whether it was. @param {string} text */
export function openPrivateLink(text) {
  const fragment = text.match(/\/me\/?(#(once&)?token=\w+)/)?.[1];
  if (!fragment) return false;
  history.pushState(null, "", rooted(`/me${fragment}`));
  location.reload();
  return true;
}
