/** Who has gone, and what the others can do about it. The server has the last word. */

import { serverNow } from "../net/clock.js";
import { clockTime, STATUS_TEXT } from "../ui/format.js";
import { playerName } from "../ui/people.js";

/** @import { FollowedRace } from "./followed.js" */

const IDLE_MS = 120_000;
const CUT_SHORT = { idle: "Ended early", absent: "Did not come", void: "Interrupted" };

/** @param {Standing} row */
const hasEnded = ({ status }) => status !== "waiting" && status !== "playing";

/** Whether the others are waiting for somebody who is not here. @param {Standing} row */
export const isAway = (row) => row.online === false && !hasEnded(row);

/** @param {Standing} row */
export function statusText(row) {
  if (row.cut_short) return CUT_SHORT[row.cut_short];
  return isAway(row) ? "Away" : STATUS_TEXT[row.status];
}

/** @param {FollowedRace} followed */
export function mayStart({ race, own, hosting }) {
  return hosting || (own !== null && race.host !== null && !race.host_online);
}

/** @param {FollowedRace} followed */
export function whoStarts({ race, rows, hosting }) {
  if (hosting) return [];
  if (!race.player_count && !race.host) return ["Whoever takes the first seat is the host."];
  if (!race.host) return ["This race starts by itself."];
  if (!race.host_online) return ["The host is away, so any player can start the race."];
  const founder = rows.find(({ player }) => player === race.founder && player !== race.host);
  const either = founder && !isAway(founder) ? [" or ", playerName(founder)] : [];
  return ["The race begins when the host", ...either, " starts it."];
}

/** @param {FollowedRace} followed */
const stillPlaying = ({ rows }) => rows.filter((it) => it.status === "playing" && !it.house_level);

/** @param {FollowedRace} followed */
const mayEndWhenIdle = ({ own, hosting }) => hosting || (own !== null && hasEnded(own));

/** @param {Standing[]} playing */
function msUntilIdle(playing) {
  return Math.max(...playing.map(({ moved_at }) => moved_at ?? 0)) + IDLE_MS - serverNow();
}

/** @param {FollowedRace} followed */
export function mayEnd(followed) {
  const { race, rows, hosting } = followed;
  if (race.mode === "open") return hosting && rows.length > 0 && rows.every(hasEnded);
  const playing = stillPlaying(followed);
  return mayEndWhenIdle(followed) && playing.length > 0 && msUntilIdle(playing) < 0;
}

/** How a live race can end before its time. @param {FollowedRace} followed */
export function whoEnds(followed) {
  const playing = stillPlaying(followed);
  if (!playing.length) return "";
  const who = mayEndWhenIdle(followed) ? "you" : "any player who has finished";
  const end = followed.race.starts_by_itself ? "the race ends" : `${who} can end the race`;
  const leftMs = msUntilIdle(playing);
  if (leftMs < 0) return `Nobody has moved for two minutes, so ${end}.`;
  return playing.every(isAway)
    ? `Every person still playing is away: ${end} in ${clockTime(leftMs + 999)}.`
    : `If nobody moves for two minutes, ${end}.`;
}
