/** The service worker. It only serves what kept-page.js has kept, so it has no version of its own. */

import screens from "../../screens.json" with { type: "json" };

/** The DOM's types and a worker's cannot be checked together. @type {any} */
const worker = self;
const { scope } = worker.registration;

/** @param {Request} request @param {string} address */
async function keptOrFetched(request, address) {
  const kept = await caches.match(address, { ignoreVary: true }).catch(() => null);
  return kept ?? fetch(request);
}

worker.oninstall = () => worker.skipWaiting();

worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const [first] = request.url.slice(scope.length).split(/[/?#]/);
  if (first === "static") event.respondWith(keptOrFetched(request, request.url));
  else if (request.mode === "navigate" && screens.includes(first))
    event.respondWith(keptOrFetched(request, scope));
};

worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(comeBackTo(event.notification.data));
};

/** @param {string} address That of the tab which called. */
async function comeBackTo(address) {
  /** @type {{url: string, focus: () => unknown}[]} */
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tabs = windows.filter(({ url }) => url.startsWith(scope));
  const tab = tabs.find(({ url }) => url === address) ?? tabs[0];
  return tab ? tab.focus() : worker.clients.openWindow(address);
}
