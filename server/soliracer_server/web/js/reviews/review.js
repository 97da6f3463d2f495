/** In a replay: the last position from which a win was found, and that win. */

import { withViewKey } from "../net/links.js";
import { replaceAddress } from "../net/paths.js";
import { loadReel } from "../results/projector.js";
import { replayScreen } from "../results/replay.js";
import { h, refill } from "../ui/dom.js";
import { messageOf } from "../ui/feedback.js";
import { t, tContext, tParts } from "../ui/i18n.js";
import { button, linkButton, tabs } from "../ui/widgets.js";
import { playFromHere } from "./practice.js";
import { nameMove, nameOpening } from "./words.js";

/** @import { FollowedRace } from "../races/followed.js" */
/** @import { Projector, Reel } from "../results/projector.js" */

const CAVEAT = t("The search sees hidden cards. It may have missed a later win.");

/** @param {string} race @param {string} player */
function reviewPath(race, player) {
  return withViewKey(`/r/${race}/review/${player}`);
}

/** @param {FollowedRace} followed */
export function reviewLink({ race, entry }) {
  if (race.state !== "finished" || !entry || entry.status === "won") return null;
  return linkButton(t("Review my game"), reviewPath(race.race, entry.player), "glass");
}

/** @param {AbortSignal} signal @param {string} code @param {string} player */
export function reviewScreen(signal, code, player) {
  return replayScreen(signal, code, player, { reviewing: true });
}

/** @param {Projector} projector @param {Reel} played @param {Reel} win @param {number} until */
function comparison(projector, played, win, until) {
  const { game, reel } = projector;
  const next = played.frames[until + 1]?.move;
  const instead = next ? nameMove(game, win.frames[until].view, next) : t("the game ended");
  const opening = nameOpening(game, win.frames.slice(until));
  const finding = until
    ? t("Still winnable after move {seq}", { seq: until })
    : t("Winnable from the deal");
  const jump = () => projector.stopAt(until);
  /** @param {"played" | "win"} choice */
  const choose = (choice) => projector.stopAt(until, choice === "win" ? win : played);
  return [
    button(finding, jump, "small glass finding", { "data-key": "mark" }),
    h("p", "fork", tParts("Played next: {move}.", { move: h("b", "", instead) })),
    h("p", "fork", tParts("A win: {move}.", { move: h("b", "", opening) })),
    tabs(
      tContext("a line of play", "Line"),
      { played: t("As played"), win: t("The win") },
      reel === win ? "win" : "played",
      choose,
    ),
  ];
}

/** @param {import("../slots.js").AtReplay} atReplay @param {AbortSignal} signal */
export function reviewPanel({ followed, player, projector, reviewing }, signal) {
  const [played, body, caveat] = [projector.reel, h("div", "contents"), h("p", "caveat")];
  /** @type {{win: Reel, until: number} | null} */
  let found = null;

  /** @param {Reel} win @param {number} until */
  const mark = (win, until) => {
    found = { win, until };
    const flag = h("span", "mark");
    projector.track.append(flag);
    projector.addEventListener("change", () => {
      flag.style.setProperty("--at", String(until / Math.max(1, projector.reel.length - 1)));
      refill(body, comparison(projector, played, win, until));
      const { move } = (projector.frame.seq === until && projector.reel.frames[until + 1]) || {};
      if (move && move !== "u") projector.felt.hint(projector.game, move);
    });
    projector.stopAt(until);
  };

  /** @param {string} text */
  const say = (text) => refill(body, h("p", { class: "finding", role: "status" }, text));

  /** @param {string} player */
  const review = async (player) => {
    replaceAddress(reviewPath(followed.race.race, player));
    say(t("Looking for a win. This takes 10 to 30 seconds, or longer on a busy server…"));
    const { winnable_until: until, line } = await followed.ask("review", { player }, signal);
    if (until !== null && !line.length) return say(t("This game was won."));
    refill(caveat, CAVEAT);
    if (until === null) return say(t("No win was found from any position of this game."));
    const rest = await loadReel((offset) =>
      followed.ask("replay_review", { player, offset }, signal),
    );
    await Promise.all([played.whole, rest.whole]);
    const frames = [...played.frames.slice(0, until), ...rest.frames];
    mark({ frames, length: frames.length, whole: rest.whole }, until);
  };

  if (player) {
    const ask = () => review(player).catch((error) => say(messageOf(error)));
    if (reviewing) ask();
    else if (followed.rows.find((row) => row.player === player)?.status !== "won")
      refill(body, button(tContext("button", "Review"), ask, "small glass"));
  }
  const winFromHere = () =>
    found && projector.frame.seq <= found.until ? found.win : projector.reel;
  const practise = playFromHere(projector, followed.race, winFromHere, signal);
  return h("div", "review", body, practise, caveat);
}
