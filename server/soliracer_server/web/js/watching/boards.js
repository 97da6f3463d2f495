/** Other players' boards, while a race is under way: the leaders side by side, or any one. */

import { readOnlyFelt } from "../board/felt.js";
import { connection } from "../net/connection.js";
import { every, h, refill } from "../ui/dom.js";
import { messageOf } from "../ui/feedback.js";
import { duration } from "../ui/format.js";
import { t } from "../ui/i18n.js";
import { isMe, nameOf, personTag } from "../ui/people.js";
import { button, hint, iconButton, row } from "../ui/widgets.js";

/** @import { FollowedRace } from "../races/followed.js" */

const LEADERS_REVIEW_MS = 4000;
const WIDE = "(min-width: 801px)";

/** @param {FollowedRace} followed */
function showsBoards({ race, own }) {
  const isRacing = own && ["waiting", "playing"].includes(own.status);
  return typeof race.show_boards_s === "number" && race.state === "running" && !isRacing;
}

/** @param {FollowedRace} followed @param {Standing | null} entry Null for the leaders. */
function choose(followed, entry) {
  followed.dispatchEvent(new CustomEvent("spectate", { detail: entry }));
}

/** @param {FollowedRace} followed @param {Standing} entry @param {AbortSignal} signal */
function tile(followed, entry, signal) {
  const { player } = entry;
  const [score, box] = [h("b"), h("div", "watched-felt", h("p", "", t("Waiting for the board…")))];
  /** @type {ReturnType<typeof readOnlyFelt> | null} */
  let felt = null;
  let seq = -1;
  connection.on("spectated", signal, (news) => {
    if (news.race !== followed.race.race || news.player !== player || news.seq <= seq) return;
    seq = news.seq;
    if (!felt) {
      felt = readOnlyFelt(followed.game, news.view, signal);
      box.replaceChildren(felt.element);
    }
    felt.show(news.view);
    refill(score, `${news.view.score} / ${followed.game.winning_score}`);
  });
  const ask = () =>
    followed.ask("spectate", { player }, signal).catch((error) => {
      if (!felt) refill(box, h("p", "", messageOf(error)));
    });
  ask();
  connection.addEventListener("online", ask, { signal });
  signal.addEventListener("abort", () =>
    connection.request("unspectate", { race: followed.race.race, player }),
  );
  const head = h("figcaption", "row", personTag(entry, followed.rows), score);
  return h("figure", { class: "watched", "data-player": player }, head, box);
}

/** Those still playing come first, since a finished board stands still. @param {FollowedRace} followed */
function leaders({ rows }) {
  const others = rows.filter((it) => !isMe(it));
  const inOrder = [true, false].flatMap((playing) =>
    others.filter((it) => (it.status === "playing") === playing),
  );
  return inOrder.slice(0, matchMedia(WIDE).matches ? 4 : 2);
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function liveBoards(followed, signal) {
  if (!showsBoards(followed)) return null;
  const [grid, way] = [h("div", "watched-grid"), row()];
  /** @type {Map<string, {element: HTMLElement, life: AbortController}>} */
  const tiles = new Map();
  /** @type {Standing | null} */
  let chosen = null;

  // A tile keeps its place while its player is shown, so that the eye can follow it.
  const draw = () => {
    const wanted = chosen ? [chosen] : leaders(followed);
    for (const [player, { element, life }] of tiles) {
      if (wanted.some((it) => it.player === player)) continue;
      life.abort();
      element.remove();
      tiles.delete(player);
    }
    for (const entry of wanted.filter((it) => !tiles.has(it.player))) {
      const life = new AbortController();
      const element = tile(followed, entry, life.signal);
      tiles.set(entry.player, { element, life });
      grid.append(element);
    }
    const back = button(t("Show the leaders"), () => choose(followed, null), "small");
    refill(way, chosen && followed.race.player_count > 1 && back);
  };

  const head = h("div", "row spaced", h("h2", "", t("Live boards")), way);
  const delayS = followed.race.show_boards_s;
  const note = delayS
    ? t("Shown {delay} behind the play. The eye in the standings picks a player.", {
        delay: duration(delayS),
      })
    : t("Shown with no delay. The eye in the standings picks a player.");
  const element = h("section", "panel", head, hint(note), grid);
  const onChoice = (/** @type {Event} */ event) => {
    chosen = /** @type {CustomEvent} */ (event).detail;
    draw();
    element.scrollIntoView({ block: "nearest" });
  };
  followed.addEventListener("spectate", onChoice, { signal });
  signal.addEventListener("abort", () => {
    for (const { life } of tiles.values()) life.abort();
  });
  every(LEADERS_REVIEW_MS, signal, draw);
  return element;
}

/** @param {FollowedRace} followed @param {Standing} entry */
export function watchButton(followed, entry) {
  if (!showsBoards(followed) || isMe(entry)) return null;
  return iconButton("eye", t("Watch {name}'s board", { name: nameOf(entry) }), () =>
    choose(followed, entry),
  );
}
