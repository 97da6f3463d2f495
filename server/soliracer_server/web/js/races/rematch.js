/** Playing again. */

import { connection } from "../net/connection.js";
import { go, showWaiting } from "../router.js";
import { messageOf, toast } from "../ui/feedback.js";
import { t } from "../ui/i18n.js";
import { hasName } from "../ui/naming.js";
import { practise } from "./create.js";
import { FollowedRace } from "./followed.js";

/** @param {FollowedRace} followed */
export function mayAwaitRematch({ race, own, hosting, awaitsRematch }) {
  const isOutside = !own && !hosting && !race.removed && !awaitsRematch;
  return isOutside && race.kind === "friends" && race.state !== "waiting" && !race.rematch;
}

/** @param {FollowedRace} followed */
export async function awaitRematch(followed) {
  if (!(await hasName(t("Wait for the rematch")))) return;
  followed.awaitsRematch = true;
  await followed.resume().catch((error) => {
    followed.awaitsRematch = false;
    toast(messageOf(error));
  });
}

/**
 * A rematch that is made while we look takes us along: a player to a seat, and a spectator to
 * watch. One made before we came is only offered, and so is a seat that would be rated.
 * @param {FollowedRace} followed @param {AbortSignal} signal
 */
export function goAlongToRematch(followed, signal) {
  if (followed.cameAfterRematch) return;
  const goAlong = () => {
    const plays = followed.own || followed.awaitsRematch;
    if (!followed.race.rematch || signal.aborted || (plays && followed.rematchIsRated)) return;
    toast(t("On to the rematch."));
    go(`/r/${followed.race.rematch}${plays ? "" : "#watch"}`);
  };
  // Not at once: the screen that asks is still being built.
  followed.track(signal, () => queueMicrotask(goAlong));
}

/** `/r/CODE/latest`: on to the last of a race's rematches. @param {AbortSignal} signal @param {string} code */
export async function latestRaceScreen(signal, code) {
  showWaiting(t("Finding the rematch…"));
  const { race, rematch } = await connection.request("watch", { race: code }, signal);
  FollowedRace.release(race);
  if (rematch) await latestRaceScreen(signal, rematch);
  else go(`/r/${race}${location.hash}`, { replace: true });
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export async function askForRematch({ race }, signal) {
  go(`/r/${(await connection.request("rematch", { race: race.race }, signal, toast)).race}`);
}

/** Alone, on the same terms. @param {Race} race @param {"same" | "new"} deal @param {AbortSignal} signal */
export function practiseAgain(race, deal, signal) {
  const { game, options, time_limit_s, seed, grade, relaxed } = race;
  const choice = deal === "same" ? { seed } : { grade, winnable: race.winnable && !grade };
  const pace = relaxed ? { relaxed } : { time_limit_s };
  return practise({ game, options, ...pace, ...choice }, signal);
}
