/** The rules and the controls, before a first game and during any. */

import { controlsHelp, pointerHelp } from "../board/dialogs.js";
import { rulesList } from "../games/words.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { preferences, preferencesForm } from "../ui/preferences.js";
import { button, hint, row } from "../ui/widgets.js";

/** @param {import("./followed.js").FollowedRace} followed */
export function showHelp({ game, race }) {
  return showDialog(t("Help and settings"), () => [
    game.relaxed
      ? hint(
          t(
            "There is no clock, and Undo takes back any move. The game waits 30 days for your next move.",
          ),
        )
      : hint(t("Your clock keeps running.")),
    preferencesForm(),
    h("h3", "", game.title),
    rulesList(game, race),
    h("h3", "", t("Moving cards")),
    ...controlsHelp(game),
  ]);
}

/** No clock can be paused, so whoever is new to a game reads its rules first. @param {Game} game */
export async function introduceOnce(game) {
  if (preferences.gamesPlayed.includes(game.like ?? game.game)) return;
  await showDialog(t("How to play {game}", { game: game.title }), (close) => [
    rulesList(game),
    h("h3", "", t("Moving cards")),
    pointerHelp(game),
    row(button(t("Start the clock"), close, "primary", { autofocus: true })),
  ]);
}
