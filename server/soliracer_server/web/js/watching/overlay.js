/** The script of overlay.html, a page of its own that opens no socket and stores nothing. */

import { pointsText } from "../cups/words.js";
import { serverNow, setClock } from "../net/clock.js";
import { apiLink, fromFragment } from "../net/links.js";
import { fetchPath } from "../net/paths.js";
import { byId, every, h, refill } from "../ui/dom.js";
import { clockTime, duration, STATUS_TEXT } from "../ui/format.js";
import { t, tContext, tServer, tTerm } from "../ui/i18n.js";
import { hueOf, playerName } from "../ui/people.js";

/** @typedef {Pick<Race, "cards" | "state" | "starts_at" | "closes_at" | "rematch" | "hidden" | "standings"> & {title: string}} RaceNow */
/** @typedef {Pick<Cup, "name" | "state" | "rounds" | "next_round_at" | "standings"> & {round: number}} CupNow */

const POLL_MS = 1000;
const AFTER_REFUSAL_MS = 10_000;
const PATIENCE_MS = 10_000;
const DAY_MS = 86_400_000;
const ROWS = Math.max(0, Number(new URLSearchParams(location.search).get("rows"))) || 8;

const [kind, name] = location.pathname.split("/").slice(-2);
let subject = `/${kind === "c" ? "cups" : "races"}/${name}`;

/** @type {{race?: RaceNow | null, cup?: CupNow | null, message?: string}} */
let latest = {};

/** @param {number} at */
function timeUntil(at) {
  const leftMs = Math.max(0, at - serverNow());
  return leftMs > DAY_MS ? duration(leftMs / 1000) : clockTime(leftMs + 999);
}

/** @param {RaceNow} race */
function raceClock({ state, starts_at, closes_at }) {
  if (state === "finished") return tContext("standings", "Final");
  if (state === "waiting")
    return starts_at ? t("Starts in {time}", { time: timeUntil(starts_at) }) : t("Lobby");
  return closes_at ? timeUntil(closes_at) : "";
}

/** @param {CupNow} cup */
function cupClock({ state, round, next_round_at }) {
  if (state === "finished") return tContext("standings", "Final");
  if (state === "cancelled") return t("Cancelled");
  return next_round_at
    ? t("Round {round} in {time}", { round: round + 1, time: timeUntil(next_round_at) })
    : t("Paused");
}

/** @param {Person & {rank: number | null}} entry @param {string} note @param {string | number} figure @param {number} share */
function line(entry, note, figure, share) {
  return h(
    "li",
    { "--hue": hueOf(entry), "--share": share },
    h("span", "place", entry.rank),
    playerName(entry),
    h("small", "", note),
    h("b", "", figure),
  );
}

/** @param {RaceNow} race */
function raceLines({ standings, cards, hidden }) {
  if (hidden) return [h("li", "", t("The scores are hidden until the close."))];
  return standings.map((it) => {
    const note = ["waiting", "playing"].includes(it.status) ? "" : STATUS_TEXT[it.status];
    return line(it, note, it.score, it.score / cards);
  });
}

/** @param {CupNow} cup */
function cupLines({ standings }) {
  const best = standings[0]?.points || 1;
  return standings.map((it) =>
    line(it, it.out ? tContext("knocked out", "Out") : "", pointsText(it.points), it.points / best),
  );
}

function draw() {
  const { race, cup, message } = latest;
  const title =
    cup && race
      ? t("{name}: round {round} of {rounds}", {
          name: cup.name,
          round: cup.round,
          rounds: cup.rounds,
        })
      : cup?.name;
  const [clock, lines] = race
    ? [raceClock(race), raceLines(race)]
    : [cup && cupClock(cup), cup ? cupLines(cup) : []];
  const heading = h("h1", { dir: "auto" }, title ?? (race ? tTerm(race.title) : message));
  refill(
    byId("overlay"),
    h("header", "", heading, h("p", { role: "timer" }, clock)),
    h("ol", "", lines.slice(0, ROWS)),
  );
}

/** Through an outage, the last standings stay on the stream. @returns {Promise<void>} */
async function poll() {
  const askedAt = performance.now();
  let waitMs = POLL_MS;
  try {
    const address = apiLink(`${subject}/overlay`, { link: fromFragment("view") });
    const response = await fetchPath(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const answer = await response.json();
    if (response.ok) setClock(answer.now, askedAt);
    // One address serves a whole evening of rematches.
    if (answer.race?.rematch && !answer.cup) {
      subject = `/races/${answer.race.rematch}`;
      return poll();
    }
    const isRefused = [403, 404].includes(response.status);
    if (response.ok || isRefused) latest = isRefused ? { message: tServer(answer) } : answer;
    if (isRefused) waitMs = AFTER_REFUSAL_MS;
  } catch {
    // The next poll tries again.
  }
  setTimeout(poll, waitMs);
}

await poll();
every(250, new AbortController().signal, draw);
