/** A finished game, move by move: a player's, or the line that proves a deal winnable. */

import { readOnlyFelt } from "../board/felt.js";
import { stage, tool } from "../board/stage.js";
import { describeMove } from "../board/words.js";
import { withViewKey } from "../net/links.js";
import { FollowedRace } from "../races/followed.js";
import { goAlongToRematch } from "../races/rematch.js";
import { go, show } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { selectField } from "../ui/forms.js";
import { icon } from "../ui/icons.js";

const SLOWEST_STEP_MS = 640;
const SPEEDS = [1, 2, 4, 8];

/** @param {FollowedRace} followed @param {Standing} entry */
export function replayLink({ race }, entry) {
  if (race.state !== "finished" || entry.rank === null) return null;
  const href = withViewKey(`/r/${race.race}/replay/${entry.player}`);
  const title = `Replay ${entry.name}'s game`;
  return h("a", { class: "button quiet square", href, "aria-label": title, title }, icon("play"));
}

/** @param {FollowedRace} followed @param {string | undefined} player */
function gamePicker({ race, rows }, player) {
  /** @type {[string, string][]} */
  const choices = rows
    .filter((it) => it.rank)
    .map((it) => [`replay/${it.player}`, `${it.rank}. ${it.name}`]);
  if (race.winnable || race.grade) choices.push(["solution", "The winning line"]);
  const chosen = player ? `replay/${player}` : "solution";
  if (!choices.some(([path]) => path === chosen))
    choices.push([chosen, `Player #${chosen.slice(-4)}`]);
  const picker = selectField("Game of", "player", choices, chosen);
  picker.addEventListener("change", ({ target }) => {
    const path = /** @type {HTMLSelectElement} */ (target).value;
    go(withViewKey(`/r/${race.race}/${path}`), { replace: true });
  });
  return picker;
}

/** @param {AbortSignal} signal @param {string} code @param {string} [player] */
export async function replayScreen(signal, code, player) {
  const followed = await FollowedRace.watch(code, signal);
  const { frames, frame_count } = await followed.ask("replay", { player }, signal);
  const felt = readOnlyFelt(frames[0].view, signal);
  const [time, score] = [h("p", "clock"), h("p", "tally")];
  const caption = h("p", { class: "caption", role: "status" });
  const scrubber = h("input", {
    type: "range",
    max: frame_count - 1,
    value: 0,
    "aria-label": "Move",
  });
  let [wanted, speed, timer] = [0, 1, 0];

  /** @param {number} index */
  const seek = (index) => {
    wanted = Math.max(0, Math.min(index, frame_count - 1));
    const { view, move, seq, elapsed_ms } = frames[Math.min(wanted, frames.length - 1)];
    scrubber.value = String(wanted);
    felt.show(view);
    refill(time, player ? clockTime(elapsed_ms ?? 0) : `#${seq}`);
    refill(score, h("b", "", view.score), ` / ${followed.race.cards}`);
    const told = move ? describeMove(move, frames[seq - 1].view, view) : "The deal.";
    refill(caption, h("b", "", `Move ${seq} of ${frame_count - 1}`), " ", told);
  };

  /** @param {boolean} running */
  const run = (running) => {
    clearInterval(timer);
    if (running && wanted === frame_count - 1) seek(0);
    const tick = () => (wanted < frame_count - 1 ? seek(wanted + 1) : run(false));
    timer = running ? setInterval(tick, SLOWEST_STEP_MS / speed) : 0;
    caption.ariaLive = running ? "off" : "polite";
    refill(
      controls,
      tool("previous", "Back", () => stopAt(wanted - 1)),
      tool("next", "Forward", () => stopAt(wanted + 1)),
      tool(running ? "pause" : "play", running ? "Pause" : "Play", () => run(!running)),
      tool("again", `Speed ${speed}×`, () => {
        speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
        run(timer !== 0);
      }),
    );
  };

  /** @param {number} index */
  const stopAt = (index) => {
    run(false);
    seek(index);
  };

  const controls = h("div", "contents");
  scrubber.addEventListener("input", () => stopAt(scrubber.valueAsNumber));
  signal.addEventListener("abort", () => clearInterval(timer));
  const parts = {
    title: followed.game.title,
    subtitle: player ? "Replay" : "The winning line",
    back: withViewKey(`/r/${code}`),
    gauges: [time, score],
    side: [h("div", "scrub", gamePicker(followed, player), scrubber, caption)],
    tools: [controls],
    board: [felt.element],
  };
  show(`Replay: ${followed.game.title}`, stage(parts));
  stopAt(0);
  // A player would miss the start. A spectator is left to watch.
  if (followed.own) goAlongToRematch(followed, signal);
  while (frames.length < frame_count) {
    frames.push(
      ...(await followed.ask("replay", { player, offset: frames.length }, signal)).frames,
    );
    seek(wanted);
  }
}
