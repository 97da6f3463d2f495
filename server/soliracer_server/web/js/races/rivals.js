/** The progress bars beside the board, with the leader's ghost in an open race. */

import { serverNow } from "../net/clock.js";
import { besideRace } from "../slots.js";
import { every, h, refill, throttled } from "../ui/dom.js";
import { t, tContext } from "../ui/i18n.js";
import { isMe, nameTag } from "../ui/people.js";
import { progressBar } from "../ui/ranking.js";
import { isAway, statusText } from "./presence.js";

const MOST_ROWS = 10;
const GHOST_REFRESH_MS = 20_000;

/** @param {Protocol.ScoreLine} line @param {number} elapsedMs */
export function scoreAt({ points }, elapsedMs) {
  return points.findLast(([ms]) => ms <= elapsedMs)?.[1] ?? 0;
}

/**
 * @param {import("./followed.js").FollowedRace} followed
 * @param {import("../board/attempt.js").Attempt} attempt
 * @param {AbortSignal} signal
 */
export function rivals(followed, attempt, signal) {
  const list = h("ol", { class: "rivals", "aria-label": t("Standings") });
  /** Rows are kept, so that their bars grow smoothly. @type {Map<string, HTMLElement>} */
  const items = new Map();
  /** @type {Protocol.ScoreLine | undefined} */
  let ghost;

  /** @param {string} key @param {Person | Standing} person @param {number} score @param {string} note @param {number | null} rank */
  const item = (key, person, score, note, rank) => {
    const element = items.get(key) ?? h("li", "", h("div"), progressBar(person, 0));
    items.set(key, element);
    element.className = key === "ghost" ? key : isMe(person) ? "own" : "";
    element.classList.toggle("away", "status" in person && isAway(person));
    element.style.setProperty("--progress", String(score / followed.race.cards));
    const label = [
      h("span", "place", rank),
      nameTag(person, followed.rows, false),
      h("small", "", note),
    ];
    refill(element.children[0], label, h("b", "", score));
    return element;
  };

  const draw = () => {
    const started = followed.rows.filter((it) => it.status !== "waiting");
    const shown = started
      .filter((it, index) => index < MOST_ROWS || isMe(it))
      .map((it) => {
        const note = it.status === "playing" && !isAway(it) ? "" : statusText(it);
        return item(it.player, it, isMe(it) ? attempt.view.score : it.score, note, it.rank);
      });
    if (ghost) {
      const score = scoreAt(ghost, serverNow() - attempt.board.started_at);
      shown.unshift(item("ghost", ghost, score, tContext("the leader's pace", "Ghost"), null));
    }
    const moved = shown.some((it, index) => it !== list.children[index]);
    if (moved || shown.length !== list.children.length) list.replaceChildren(...shown);
  };

  /** @param {Division} division */
  const leaderOf = async (division) => {
    const { lines } = await followed.ask("progress", { limit: 2, division }, signal);
    return lines.find((line) => !isMe(line));
  };

  const findGhost = async () => {
    // A bot that plays a whole game in seconds sets no pace, so people come first.
    ghost = (await leaderOf("humans")) ?? (await leaderOf("all"));
  };

  followed.track(signal, draw);
  if (followed.race.mode === "open" && !followed.race.hidden) {
    const refresh = throttled(GHOST_REFRESH_MS, signal, findGhost);
    let pace = "";
    followed.track(signal, () => {
      const others = followed.rows.filter((it) => !isMe(it) && it.status !== "waiting");
      const leader = others.find((it) => !it.bot) ?? others[0];
      const before = pace;
      pace = leader ? `${leader.player} ${leader.score}` : "";
      if (pace !== before) refresh();
    });
    every(500, signal, draw);
  }
  return [list, ...besideRace.collect(followed, signal)];
}
