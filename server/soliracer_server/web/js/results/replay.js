/** A finished game, move by move: a player's, or the line that proves a deal winnable. */

import { withViewKey } from "../net/links.js";
import { FollowedRace } from "../races/followed.js";
import { goAlongToRematch } from "../races/rematch.js";
import { go, show } from "../router.js";
import { besideReplay } from "../slots.js";
import { h } from "../ui/dom.js";
import { selectField } from "../ui/forms.js";
import { t, tContext } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/people.js";
import { loadReel, Projector } from "./projector.js";

/** @param {FollowedRace} followed @param {Standing} entry */
export function replayLink({ race }, entry) {
  if (race.state !== "finished" || entry.rank === null) return null;
  const href = withViewKey(`/r/${race.race}/replay/${entry.player}`);
  const title = t("Replay {name}'s game", { name: nameOf(entry) });
  return h("a", { class: "button quiet square", href, "aria-label": title, title }, icon("play"));
}

/** @param {FollowedRace} followed @param {string | undefined} player */
function gamePicker({ race, rows }, player) {
  /** @type {[string, string][]} */
  const choices = rows
    .filter((it) => it.rank)
    .map((it) => [`replay/${it.player}`, `${it.rank}. ${nameOf(it)}`]);
  if (race.winnable || race.grade) choices.push(["solution", t("The winning line")]);
  const chosen = player ? `replay/${player}` : "solution";
  if (!choices.some(([path]) => path === chosen))
    choices.push([chosen, t("Player #{id}", { id: chosen.slice(-4) })]);
  const picker = selectField(t("Game of"), "player", choices, chosen);
  picker.addEventListener("change", ({ target }) => {
    const path = /** @type {HTMLSelectElement} */ (target).value;
    go(withViewKey(`/r/${race.race}/${path}`), { replace: true });
  });
  return picker;
}

/** @param {AbortSignal} signal @param {string} code @param {string} [player] @param {{reviewing: boolean}} [how] */
export async function replayScreen(signal, code, player, how = { reviewing: false }) {
  const followed = await FollowedRace.watch(code, signal);
  const reel = await loadReel((offset) => followed.ask("replay", { player, offset }, signal));
  const projector = new Projector(followed.game, reel, signal);
  const parts = {
    subtitle: player ? tContext("noun", "Replay") : t("The winning line"),
    back: withViewKey(`/r/${code}`),
    picker: gamePicker(followed, player),
    more: besideReplay.collect({ followed, player, projector, ...how }, signal),
  };
  show(t("Replay: {game}", { game: followed.game.title }), projector.onStage(parts));
  projector.stopAt(0);
  // A player would miss the start. A spectator is left to watch.
  if (followed.own) goAlongToRematch(followed, signal);
}
