/** Playing again. */

import { fromFragment } from "../net/links.js";
import { go } from "../router.js";
import { toast } from "../ui/feedback.js";
import { practise } from "./create.js";

/** @import { FollowedRace } from "./followed.js" */

/** Its page seats whoever is in time, and lets the others watch. @param {string} code */
export function rematchPath(code) {
  return `/r/${code}${fromFragment("watch") === null ? "" : "#watch"}`;
}

/**
 * A rematch that is made while we look takes us along. One made before we came is only offered.
 * @param {FollowedRace} followed @param {AbortSignal} signal
 */
export function goAlongToRematch(followed, signal) {
  if (followed.cameAfterRematch) return;
  const goAlong = () => {
    if (!followed.race.rematch || signal.aborted) return;
    toast("On to the rematch.");
    go(rematchPath(followed.race.rematch));
  };
  // Not at once: the screen that asks is still being built.
  followed.track(signal, () => queueMicrotask(goAlong));
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export async function askForRematch(followed, signal) {
  go(rematchPath((await followed.ask("rematch", {}, signal)).race));
}

/** Alone, on the same terms. @param {Race} race @param {"same" | "new"} deal @param {AbortSignal} signal */
export function practiseAgain(race, deal, signal) {
  const { game, options, time_limit_s, seed, grade } = race;
  const choice = deal === "same" ? { seed } : { grade, winnable: race.winnable && !grade };
  return practise({ game, options, time_limit_s, ...choice }, signal);
}
