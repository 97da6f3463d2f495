/**
 * A site may live under a path, such as `/cards`. The page's code writes `/r/CODE` all the same:
 * `h`, the router and these functions add that root, and take it off.
 */

const ROOT = globalThis.document?.documentElement.dataset.root ?? "";

/** An address as the browser needs it. Only one that starts with a slash changes. @param {string} address */
export function rooted(address) {
  return address.startsWith("/") ? ROOT + address : address;
}

/** What an address names within this site, or null if it lies outside. @param {{origin: string, pathname: string}} url */
export function pathOf({ origin, pathname }) {
  const isInside = origin === location.origin && `${pathname}/`.startsWith(`${ROOT}/`);
  return isInside ? pathname.slice(ROOT.length) || "/" : null;
}

/** In place of `location.pathname`. */
export function here() {
  return pathOf(location) ?? location.pathname;
}

/** Change the address, and leave the screen as it is. @param {string} path */
export function replaceAddress(path) {
  history.replaceState(null, "", rooted(path));
}

/** In place of `fetch`. @param {string} path @param {RequestInit} [options] */
export function fetchPath(path, options) {
  return fetch(rooted(path), options);
}

/** The code in the address, or "" on any screen but a race's. */
export function raceInAddress() {
  return (
    here()
      .match(/^\/r\/([a-z0-9]+)/i)?.[1]
      .toUpperCase() ?? ""
  );
}

/** @param {string} [race] A cluster's proxy sends the players of one race to one server. */
export function openSocket(race) {
  const path = rooted(race ? `/ws?race=${race}` : "/ws");
  return new WebSocket(location.origin.replace("http", "ws") + path);
}
