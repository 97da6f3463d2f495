/** Who has gone, and what the others can do about it. The server has the last word. */

import { serverNow } from "../net/clock.js";
import { clockTime, STATUS_TEXT } from "../ui/format.js";
import { t, tContext, tParts } from "../ui/i18n.js";
import { playerName } from "../ui/people.js";

/** @import { FollowedRace } from "./followed.js" */

const IDLE_MS = 120_000;
const CUT_SHORT = { idle: t("Ended early"), absent: t("Did not come"), void: t("Interrupted") };

/** @param {Standing} row */
const hasEnded = ({ status }) => status !== "waiting" && status !== "playing";

/** Whether the others are waiting for somebody who is not here. @param {Standing} row */
export const isAway = (row) => row.online === false && !hasEnded(row);

/** @param {Standing} row */
export function statusText(row) {
  if (row.cut_short) return CUT_SHORT[row.cut_short];
  return isAway(row) ? tContext("status", "Away") : STATUS_TEXT[row.status];
}

/** @param {FollowedRace} followed */
export function mayStart({ race, own, hosting }) {
  return hosting || (own !== null && race.host !== null && !race.host_online);
}

/** @param {FollowedRace} followed */
export function whoStarts({ race, rows, hosting }) {
  if (hosting) return [];
  if (!race.player_count && !race.host) return [t("Whoever takes the first seat is the host.")];
  if (!race.host) return [t("This race starts by itself.")];
  if (!race.host_online) return [t("The host is away, so any player can start the race.")];
  const founder = rows.find(({ player }) => player === race.founder && player !== race.host);
  if (!founder || isAway(founder)) return [t("The race begins when the host starts it.")];
  return tParts("The race begins when the host or {name} starts it.", {
    name: playerName(founder),
  });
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
  const leftMs = msUntilIdle(playing);
  const who = followed.race.starts_by_itself
    ? "itself"
    : mayEndWhenIdle(followed)
      ? "you"
      : "others";
  const time = clockTime(leftMs + 999);
  const idle = {
    itself: t("Nobody has moved for two minutes, so the race ends."),
    you: t("Nobody has moved for two minutes, so you can end the race."),
    others: t("Nobody has moved for two minutes, so any player who has finished can end the race."),
  };
  const away = {
    itself: t("Every person still playing is away: the race ends in {time}.", { time }),
    you: t("Every person still playing is away: you can end the race in {time}.", { time }),
    others: t(
      "Every person still playing is away: any player who has finished can end the race in {time}.",
      { time },
    ),
  };
  const moving = {
    itself: t("If nobody moves for two minutes, the race ends."),
    you: t("If nobody moves for two minutes, you can end the race."),
    others: t("If nobody moves for two minutes, any player who has finished can end the race."),
  };
  return (leftMs < 0 ? idle : playing.every(isAway) ? away : moving)[who];
}
