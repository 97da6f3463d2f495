/** How the leaders' scores grew. The past is asked for, and the standings supply the rest. */

import { connection } from "../net/connection.js";
import { throttled } from "../ui/dom.js";
import { isMe } from "../ui/people.js";

const MOST_LINES = 12;
const LEAST_GAP_MS = 30_000;

/**
 * @param {import("../races/followed.js").FollowedRace} followed
 * @param {AbortSignal} signal
 * @param {(lines: Protocol.ScoreLine[]) => void} draw
 */
export function followLines(followed, signal, draw) {
  /** Only for players whose whole past is known. @type {Map<string, Protocol.ScoreLine["points"]>} */
  const pasts = new Map();
  const started = () => followed.race.standings.filter(({ status }) => status !== "waiting");
  const leaders = () => started().filter((it, index) => index < MOST_LINES || isMe(it));
  const missing = () => leaders().some(({ player }) => !pasts.has(player));

  const extend = () => {
    const rows = started();
    // Whoever drops out of the standings plays on unseen.
    for (const player of pasts.keys()) {
      if (!rows.some((it) => it.player === player)) pasts.delete(player);
    }
    for (const { player, score, score_ms } of rows) {
      if (!score && !pasts.has(player)) pasts.set(player, [[0, 0]]);
      const points = pasts.get(player);
      const [lastMs, lastScore] = points?.at(-1) ?? [0, score];
      if (score !== lastScore) points?.push([Math.max(lastMs, score_ms), score]);
    }
  };

  const show = () => {
    const lines = leaders().map((it) => ({ ...it, points: pasts.get(it.player) ?? [] }));
    draw(lines.filter(({ points }) => points.length > 0));
  };

  const askForPasts = throttled(LEAST_GAP_MS, signal, async () => {
    if (!missing()) return;
    const { lines } = await followed.ask("progress", { limit: MOST_LINES }, signal);
    for (const { player, points } of lines) pasts.set(player, points);
    show();
  });

  connection.addEventListener("online", () => pasts.clear(), { signal });
  followed.track(signal, () => {
    extend();
    if (missing()) askForPasts();
    show();
  });
}
