/** The page's connection among made-up servers, on a clock that the test turns. Prints what became of it. */

import { setImmediate } from "node:timers/promises";
import { connection } from "../../server/soliracer_server/web/js/net/connection.js";

const NO_DATABASE = {
  type: "error",
  code: "unavailable",
  reason: "database_unavailable",
  message: "",
  retry_after_ms: 500,
};
const WELCOME = { type: "welcome", player: "ada", name: "Ada", token: "secret", now: 0 };
const STEP_MS = 100;

const { clustered = true, trouble, refusalMs = STEP_MS } = JSON.parse(process.argv[2]);
const sockets = [];
let [lacksDatabase, sentTwice] = [() => false, false];
const unanswered = new Set();

class Socket {
  static OPEN = 1;
  readyState = 0;

  constructor(url) {
    this.path = url.replace("ws://site", "");
    this.isHome = url.includes("race");
    sockets.push(this);
    setTimeout(() => {
      this.readyState = Socket.OPEN;
      this.onopen?.();
    });
  }

  send(text) {
    const { type, id } = JSON.parse(text);
    const refused = lacksDatabase(this);
    const answer = type === "hello" ? { ...WELCOME, clustered } : { type: "ok", by: this.path };
    sentTwice ||= unanswered.has(id);
    unanswered.add(id);
    const reply = () => {
      unanswered.delete(id);
      this.onmessage?.({ data: JSON.stringify({ ...(refused ? NO_DATABASE : answer), id }) });
    };
    setTimeout(reply, refused ? refusalMs : STEP_MS);
  }

  close() {
    this.readyState = 3;
  }
}

const timers = new Set();
let now = 0;

function later(action, ms = 0) {
  const timer = { action, at: now + ms };
  timers.add(timer);
  return timer;
}

async function pass(ms) {
  for (const end = now + ms; now < end; now += STEP_MS) {
    for (const timer of timers) if (timer.at <= now && timers.delete(timer)) timer.action();
    await setImmediate();
  }
}

const stored = new Map();
Object.assign(globalThis, {
  WebSocket: Socket,
  document: new EventTarget(),
  location: { origin: "http://site", pathname: "/r/CODE" },
  localStorage: { getItem: (key) => stored.get(key) ?? null, setItem: stored.set.bind(stored) },
  fetch: async () => ({ ok: true, json: async () => ({}) }),
  addEventListener() {},
  setTimeout: later,
  clearTimeout: (timer) => timers.delete(timer),
  setInterval() {},
});
connection.start(new Socket("ws://site/ws?race=CODE"));
await pass(1000);

lacksDatabase = {
  none: () => false,
  home: (socket) => socket.isHome,
  // The proxy's first other choice is the same server.
  twice: (socket) => sockets.indexOf(socket) < 2,
  // It ends just as the page tries another server.
  outage: () => sockets.length < 2,
}[trouble.replace("dropped, ", "")];
if (trouble.startsWith("dropped")) {
  sockets[0].close();
  sockets[0].onclose();
}
const answeredBy = [];
for (const seq of [1, 2]) {
  connection.request("move", { seq }).then(({ by }) => answeredBy.push(by));
  await pass(700);
}
await pass(30_000);
const open = sockets.filter((it) => it.readyState === Socket.OPEN).map((it) => it.path);
console.log(JSON.stringify({ answeredBy, open, sentTwice }));
process.exit();
