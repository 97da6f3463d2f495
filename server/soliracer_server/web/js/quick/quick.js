/** Racing whoever is there. */

import { pointerHelp } from "../board/dialogs.js";
import { chosenGame, gameChooser } from "../games/chooser.js";
import { connection } from "../net/connection.js";
import { go } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { hasName } from "../ui/naming.js";
import { preferences } from "../ui/preferences.js";
import { button, hint, panel, row } from "../ui/widgets.js";

/** @import { FollowedRace } from "../races/followed.js" */

/** @param {FollowedRace} followed */
const isQuick = ({ race }) => race.kind === "quick";

/** @param {string} game @param {AbortSignal} signal */
async function findRace(game, signal, replace = false) {
  if (!(await hasName(t("Find a race")))) return;
  const { race } = await connection.request("quick", { game }, signal);
  go(`/r/${race}`, { replace });
}

/** @param {AbortSignal} signal */
export function quickButton(signal) {
  return button(t("Quick race"), () => findRace(chosenGame().game, signal), "gold large");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function raceAgainButton(followed, signal) {
  const style = followed.race.state === "finished" ? "gold large" : "glass";
  const again = () => findRace(followed.race.game, signal);
  return (
    isQuick(followed) && followed.own && button([icon("again"), t("Race again")], again, style)
  );
}

/** For one who has no seat in this race. @param {FollowedRace} followed @param {AbortSignal} signal */
export function findButton(followed, signal) {
  const find = () => findRace(followed.race.game, signal, true);
  return isQuick(followed) && button(t("Find a race"), find, "primary");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function gamePicker(followed, signal) {
  /** @param {Game} other */
  const onchange = async (other) => {
    await followed.act("leave", {});
    await findRace(other.game, signal, true);
  };
  return gameChooser({ chosen: followed.race.game, onchange });
}

/**
 * Nobody is rated in a race that is not on their screen.
 * @param {FollowedRace} followed @param {AbortSignal} signal
 */
export function giveUpSeatOnLeaving(followed, signal) {
  const path = location.pathname;
  signal.addEventListener("abort", () => {
    const { race, own } = followed;
    if (!isQuick(followed) || own?.status !== "waiting" || location.pathname === path) return;
    connection.request("leave", { race: race.race });
  });
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function waitingNote(followed, signal) {
  if (!isQuick(followed)) return null;
  const [element, picker] = [h("div", "stack"), gamePicker(followed, signal)];
  const find = findButton(followed, signal);
  followed.track(signal, () => {
    const note =
      followed.race.player_count > 1
        ? t("You have company. The deal comes in a few seconds.")
        : t("Looking for an opponent. If nobody comes in 15 seconds, house bots step in.");
    refill(element, followed.own ? [hint(note), picker] : row(find));
  });
  return element;
}

/** The wait is a newcomer's one chance to read this. @param {FollowedRace} followed */
export function firstGamePanel(followed) {
  const { game } = followed;
  const isNew = !preferences.gamesPlayed.includes(game.like ?? game.game);
  return isQuick(followed) && isNew && panel(t("Moving cards"), pointerHelp(game));
}
