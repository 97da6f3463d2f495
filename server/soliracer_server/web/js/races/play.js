/** The board during the player's own attempt. */

import { advice } from "../board/advice.js";
import { hasWaste } from "../board/cards.js";
import { showWaste } from "../board/dialogs.js";
import { Felt } from "../board/felt.js";
import { Hand } from "../board/hand.js";
import { listenToKeys } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { lostMovesText } from "../board/refusals.js";
import { scoringMove } from "../board/rules.js";
import { stage, tool } from "../board/stage.js";
import { titleOf } from "../games/words.js";
import { serverNow } from "../net/clock.js";
import { playAids } from "../slots.js";
import { confirmed } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { announce, toast } from "../ui/feedback.js";
import { clockTime, STATUS_TEXT } from "../ui/format.js";
import { t, tCount } from "../ui/i18n.js";
import { prefer, preferences } from "../ui/preferences.js";
import { showHelp } from "./help.js";
import { rivals } from "./rivals.js";

/** @import { Attempt } from "../board/attempt.js" */

const HURRY_MS = 60_000;

/** @param {Attempt} attempt @param {AbortSignal} signal */
function clock(attempt, signal) {
  const face = h("p", { class: "clock", role: "timer", "aria-label": t("Time left") });
  every(200, signal, () => {
    const leftMs = attempt.board.ends_at - serverNow();
    refill(face, clockTime(leftMs + 999));
    if (leftMs <= 0) attempt.update();
    const hurry = leftMs <= HURRY_MS;
    if (hurry && !face.matches(".hurry")) announce(t("Less than a minute is left."));
    face.classList.toggle("hurry", hurry);
  });
  return face;
}

/** What is written over the board once play has stopped. @param {Attempt} attempt */
function endingOf({ playing, board, pendingMoves, lostMoves }) {
  if (playing) return [];
  const status = board.status === "playing" ? "timeout" : board.status;
  const unconfirmed = tCount(
    "{count} move unconfirmed. Only what reached the server in time counts.",
    "{count} moves unconfirmed. Only what reached the server in time counts.",
    pendingMoves,
  );
  const note = lostMoves ? lostMovesText(lostMoves) : pendingMoves > 0 && unconfirmed;
  return [h("strong", status, STATUS_TEXT[status]), note && h("p", "", note)];
}

/** @param {Attempt} attempt @param {Felt} felt @param {AbortSignal} signal */
function handFor(attempt, felt, signal) {
  /** @param {string} type @param {(text: string) => void} tell */
  const relay = (type, tell) =>
    attempt.addEventListener(type, (it) => tell(/** @type {CustomEvent} */ (it).detail), {
      signal,
    });
  relay("confirmed", announce);
  relay("refused", toast);
  /** @type {import("../board/hand.js").Feedback} */
  const feedback = {
    announce,
    highlight: (spot, targets) => felt.highlight(spot, targets),
    refuse(reason, spot) {
      toast(reason);
      if (spot) felt.shake(spot);
    },
    nudge(spot, reason) {
      felt.glow(spot);
      if (reason) toast(reason);
    },
  };
  return new Hand(attempt, feedback, preferences);
}

/**
 * @param {import("./followed.js").FollowedRace} followed
 * @param {Attempt} attempt
 * @param {AbortSignal} signal
 */
export function play(followed, attempt, signal) {
  const { game } = attempt;
  const felt = new Felt(game, attempt.view, signal);
  const hand = handFor(attempt, felt, signal);
  const end = async () => followed.receive(await followed.ask("resign", {}, signal));
  const sendsUp = game.family === "foundations";
  let plainlyWon = false;
  const sendAll = () => (plainlyWon ? hand.finish() : hand.sendAll());
  const resign = async () => {
    const text = tCount(
      "Your score of {count} card stands, and you cannot play on.",
      "Your score of {count} cards stands, and you cannot play on.",
      attempt.view.score,
    );
    if (await confirmed(t("Resign this game?"), text, t("Resign"))) await end();
  };
  const [help, waste] = [() => showHelp(followed), () => showWaste(attempt.view)];
  const undo = tool("undo", t("Undo"), () => hand.undo());
  const collect = tool("collect", t("Send all"), sendAll);
  collect.title = t("Play every card that can go to a foundation (A)");
  const aids = playAids.collect({ followed, attempt, felt }, signal);
  const tools = [
    followed.race.options.undo && undo,
    sendsUp && collect,
    ...aids.map((aid) => aid.tool),
    hasWaste(game) && tool("waste", t("Waste"), waste),
    tool("help", t("Help"), help),
    tool("flag", t("Resign"), resign),
  ];
  /** @param {import("../board/advice.js").Verdict} verdict */
  const onVerdict = (verdict) => {
    plainlyWon = verdict === "won" || verdict === "likely";
    for (const aid of aids) aid.onVerdict?.(verdict);
    collect.classList.toggle("idle", !plainlyWon && !scoringMove(game, attempt.view));
  };
  const movesCount = followed.race.tiebreak === "moves";
  const notice = advice(
    attempt,
    { end, finish: () => hand.finish(), onVerdict, movesCount },
    signal,
  );
  const [score, ending] = [h("p", "tally"), h("div", "ending")];
  listenToPointer(hand, felt, signal);
  const keys = {
    "?": help,
    r: resign,
    ...(sendsUp && { a: sendAll }),
    ...(hasWaste(game) && { v: waste }),
  };
  listenToKeys(hand, felt, Object.assign(keys, ...aids.map((aid) => aid.keys)), signal);

  followed.track(signal, () => {
    const { view, board } = attempt;
    felt.show(view);
    hand.refresh();
    refill(score, h("b", "", view.score), ` / ${game.winning_score}`);
    undo.classList.toggle("idle", !view.undo);
    felt.element.ariaBusy = String(attempt.pendingMoves > 0);
    if (board.status === "won" && !ending.hasChildNodes()) felt.celebrate();
    refill(ending, endingOf(attempt));
  });
  const gamesPlayed = [...new Set([...preferences.gamesPlayed, game.like ?? game.game])];
  prefer({ hasPlayed: true, gamesPlayed });
  const alternates = game.builds === "alternate-colours";
  announce(
    t("{game}: the cards are dealt. Press the question mark for the keys.", {
      game: titleOf(game),
    }),
  );
  return stage({
    title: titleOf(game),
    subtitle: h(
      "span",
      "",
      followed.kind,
      alternates && h("span", "suit-key", t("♥ ♦ alternate with ♠ ♣")),
    ),
    back: "/",
    gauges: [clock(attempt, signal), score],
    side: [...rivals(followed, attempt, signal), ...aids.map((aid) => aid.note), notice],
    tools,
    board: [felt.element, ending],
  });
}
