/**
 * The server puts this script in the page's head. It starts what costs round trips while the rest
 * of the page is still on its way. main.js takes it up.
 */

import { openSocket, raceInAddress, rooted } from "../net/paths.js";
import { language } from "../ui/reader.js";
import { reloadIfStale, VERSION } from "./kept-page.js";

/** @param {string} path */
function preload(path) {
  const link = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href: rooted(path) };
  document.head.append(Object.assign(document.createElement("link"), link));
}

const early = {
  socket: openSocket(raceInAddress()),
  // Here, so that even a kept page whose main script is broken gives way to the next version.
  isCurrent: navigator.serviceWorker?.controller ? reloadIfStale() : Promise.resolve(true),
};
/** @typedef {typeof early} Early */

Object.assign(globalThis, { early });
if (language !== "en") preload(`/static/${VERSION}/locales/${language}.json`);
preload("/api/games");
