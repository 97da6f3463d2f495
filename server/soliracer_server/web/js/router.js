/** Shows the screen that the address names. A screen's `signal` aborts when it is left. */

import screens from "../screens.json" with { type: "json" };
import { here, pathOf, rooted } from "./net/paths.js";
import { closeDialogs } from "./ui/dialog.js";
import { byId, h } from "./ui/dom.js";
import { messageOf } from "./ui/feedback.js";
import { t } from "./ui/i18n.js";
import { notice } from "./ui/widgets.js";

/** @typedef {(signal: AbortSignal, ...parts: string[]) => unknown} Screen */

/** @type {[RegExp, Screen][]} */
const routes = [];
let visit = new AbortController();
const routing = new AbortController();
const SLOW_SCREEN_MS = 400;
let slowScreen = 0;
let isOutdated = false;

export const SITE_NAME = document.documentElement.dataset.name;

/**
 * Declare an address, such as `/r/:code`. Its first part must be in screens.json, by which the
 * server tells the page's addresses from mistyped ones.
 * @param {string} path
 * @param {Screen} screen Gets the parts that the colons stand for, in order.
 */
export function route(path, screen) {
  // untranslated
  if (!screens.includes(path.split("/")[1])) throw new Error(`screens.json lacks ${path}`);
  const pattern = path.replace(/\/$/, "").replace(/:\w+/g, "([^/]+)");
  routes.push([new RegExp(`^${pattern}$`), screen]);
}

/** @param {string} title @param {HTMLElement} content */
export function show(title, content) {
  clearTimeout(slowScreen);
  document.title = title
    ? `${title} · ${SITE_NAME}`
    : t("{site}: race your friends at solitaire", { site: String(SITE_NAME) });
  document.body.classList.toggle("at-table", content.matches(".stage"));
  byId("screen").replaceChildren(content);
  byId("screen").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {Parameters<typeof notice>} parts */
export function showNotice(...parts) {
  show(parts[0], notice(...parts));
}

/** @param {string} text */
export function showWaiting(text) {
  show("", h("p", { class: "waiting", role: "status" }, text));
}

/** @param {string} path */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", rooted(path));
  reopen();
}

/** The server has another version of the page, which the next screen is to come from. */
export function loadAfreshNextTime() {
  isOutdated = true;
}

export async function reopen() {
  if (isOutdated) return location.reload();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeDialogs();
  const path = here().replace(/\/$/, "");
  const [pattern, screen] = routes.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !screen)
    return showNotice(t("No such page"), t("Nothing lives at this address."));
  // The screen that was left no longer answers, so it must not stay on show.
  clearTimeout(slowScreen);
  slowScreen = setTimeout(() => showWaiting(t("Loading…")), SLOW_SCREEN_MS);
  try {
    await screen(signal, ...(path.match(pattern) ?? []).slice(1).map(decodeURIComponent));
  } catch (error) {
    if (!signal.aborted) showNotice(t("That did not work"), messageOf(error));
  }
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || (pathOf(link) ?? "/api/").startsWith("/api/")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href);
}

export function startRouter() {
  const { signal } = routing;
  if (signal.aborted) return;
  addEventListener("popstate", reopen, { signal });
  document.addEventListener("click", followLink, { signal });
  reopen();
}

/** Leave the screen for good, since there is no connection. A link then loads the page afresh. */
export function stopRouter() {
  clearTimeout(slowScreen);
  routing.abort();
  visit.abort();
  closeDialogs();
}
