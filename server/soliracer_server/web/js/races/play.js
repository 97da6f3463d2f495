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
import { keepAwake } from "../comfort/awake.js";
import { cue, cueMove } from "../comfort/cues.js";
import { titleOf } from "../games/words.js";
import { serverNow } from "../net/clock.js";
import { connection } from "../net/connection.js";
import { playAids } from "../slots.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { announce, toast } from "../ui/feedback.js";
import { clockTime, STATUS_TEXT } from "../ui/format.js";
import { t, tContext, tCount } from "../ui/i18n.js";
import { prefer, preferences } from "../ui/preferences.js";
import { button, row } from "../ui/widgets.js";
import { showHelp } from "./help.js";
import { practiseAgain } from "./rematch.js";
import { rivals } from "./rivals.js";

/** @import { Attempt } from "../board/attempt.js" */
/** @import { FollowedRace } from "./followed.js" */

const HURRY_MS = 60_000;
// Long enough to see a safe card before it goes.
const SAFE_CARD_MS = 160;

/** @param {Attempt} attempt @param {AbortSignal} signal */
function clock(attempt, signal) {
  const face = h("p", { class: "clock", role: "timer", "aria-label": t("Time left") });
  every(200, signal, () => {
    const leftMs = attempt.board.ends_at - serverNow();
    refill(face, clockTime(leftMs + 999));
    if (leftMs <= 0) attempt.update();
    const hurry = leftMs <= HURRY_MS;
    if (hurry && !face.matches(".hurry")) {
      announce(t("Less than a minute is left."));
      cue("hurry");
    }
    face.classList.toggle("hurry", hurry);
  });
  return face;
}

/** It stands for the clock in a relaxed game. @param {Attempt} attempt @param {AbortSignal} signal */
function moveCounter(attempt, signal) {
  const face = h("p", "tally");
  const draw = () => refill(face, tCount("{count} move", "{count} moves", attempt.moveCount));
  attempt.on("change", signal, draw);
  draw();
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
  attempt.on("confirmed", signal, announce);
  attempt.on("refused", signal, toast);
  attempt.on("played", signal, (before) => cueMove(before, attempt.view));
  /** @type {import("../board/hand.js").Feedback} */
  const feedback = {
    announce,
    highlight: (spot, targets) => felt.highlight(spot, targets),
    refuse(reason, spot) {
      toast(reason);
      cue("refusal");
      if (spot) felt.shake(spot);
    },
    nudge(spot, reason) {
      felt.glow(spot);
      if (reason) toast(reason);
    },
  };
  return new Hand(attempt, feedback, preferences);
}

/** @param {Attempt} attempt @param {Hand} hand @param {AbortSignal} signal */
function sendSafeCards(attempt, hand, signal) {
  let timer = 0;
  const send = () => preferences.safeCards && !signal.aborted && hand.sendSafeCard();
  attempt.on("change", signal, () => {
    clearTimeout(timer);
    timer = setTimeout(send, SAFE_CARD_MS);
  });
}

/**
 * The ways to give a game up. The way out of a relaxed one is into the next.
 * @param {FollowedRace} followed @param {Attempt} attempt @param {AbortSignal} signal
 */
function waysOut(followed, attempt, signal) {
  const end = async () => followed.receive(await followed.ask("resign", {}, signal));
  const resign = async () => {
    const text = tCount(
      "Your score of {count} card stands, and you cannot play on.",
      "Your score of {count} cards stands, and you cannot play on.",
      attempt.view.score,
    );
    if (await confirmed(t("Resign this game?"), text, t("Resign"))) await end();
  };
  if (!attempt.game.relaxed) {
    const atDeadEnd = button(t("End game"), end, "small gold");
    return { resign, atDeadEnd, inToolbar: tool("flag", t("Resign"), resign) };
  }
  const { race } = followed;
  const dealAgain = async () => {
    if (await practiseAgain(race, "new", signal))
      await connection.request("resign", { race: race.race });
  };
  const ask = () => {
    if (!attempt.view.undo) return dealAgain();
    // Ending it leads to its review, and to the same deal again.
    const ways = row(button(t("New deal"), dealAgain, "primary"), button(t("End game"), end));
    return showDialog(t("Give up this game?"), () => ways);
  };
  const atDeadEnd = button(t("New deal"), dealAgain, "small gold");
  const inToolbar = tool("again", tContext("short, under the cards", "New deal"), ask);
  return { resign, atDeadEnd, inToolbar };
}

/** @param {FollowedRace} followed @param {Attempt} attempt @param {AbortSignal} signal */
export function play(followed, attempt, signal) {
  const { game } = attempt;
  const felt = new Felt(game, attempt.view, signal);
  const hand = handFor(attempt, felt, signal);
  const { resign, atDeadEnd, inToolbar } = waysOut(followed, attempt, signal);
  const sendsUp = game.family === "foundations";
  let plainlyWon = false;
  const sendAll = () => (plainlyWon ? hand.finish() : hand.sendAll());
  const [help, waste] = [() => showHelp(followed), () => showWaste(attempt.view)];
  const undo = tool("undo", t("Undo"), () => hand.undo());
  // Translators: the table's buttons have room for two short words, or nine letters in one.
  const collect = tool("collect", t("Send all"), sendAll);
  collect.title = t("Play every card that can go to a foundation (A)");
  const aids = playAids.collect({ followed, attempt, felt }, signal);
  const tools = [
    game.options.undo && undo,
    sendsUp && collect,
    ...aids.map((aid) => aid.tool),
    hasWaste(game) && tool("waste", t("Waste"), waste),
    tool("help", t("Help"), help),
    inToolbar,
  ];
  /** @param {import("../board/advice.js").Verdict} verdict */
  const onVerdict = (verdict) => {
    plainlyWon = verdict === "won" || verdict === "likely";
    for (const aid of aids) aid.onVerdict?.(verdict);
    collect.classList.toggle("idle", !plainlyWon && !scoringMove(game, attempt.view));
  };
  const movesCount = followed.race.tiebreak === "moves";
  const finish = () => hand.finish();
  const notice = advice(attempt, { atDeadEnd, finish, onVerdict, movesCount }, signal);
  const [score, ending] = [h("p", "tally"), h("div", "ending")];
  listenToPointer(hand, felt, signal);
  const keys = {
    "?": help,
    r: resign,
    ...(sendsUp && { a: sendAll }),
    ...(hasWaste(game) && { v: waste }),
  };
  listenToKeys(hand, felt, Object.assign(keys, ...aids.map((aid) => aid.keys)), signal);
  if (!aids.some((aid) => aid.leads)) sendSafeCards(attempt, hand, signal);
  keepAwake(signal);

  followed.track(signal, () => {
    const { view, board } = attempt;
    felt.show(view);
    hand.refresh();
    refill(score, h("b", "", view.score), ` / ${game.winning_score}`);
    undo.classList.toggle("idle", !view.undo);
    felt.element.ariaBusy = String(attempt.pendingMoves > 0);
    if (board.status === "won" && !ending.hasChildNodes()) {
      felt.celebrate();
      cue("win");
    }
    refill(ending, endingOf(attempt));
  });
  prefer({ gamesPlayed: [...new Set([...preferences.gamesPlayed, game.like ?? game.game])] });
  const title = titleOf(game);
  announce(
    t("{game}: the cards are dealt. Press the question mark for the keys.", { game: title }),
  );
  if (!attempt.moveCount) cue("shuffle");
  const alternates = game.builds === "alternate-colours";
  const suitKey = alternates && h("span", "suit-key", t("♥ ♦ alternate with ♠ ♣"));
  const standings = game.relaxed ? [] : rivals(followed, attempt, signal);
  return stage({
    title,
    subtitle: h("span", "", followed.kind, suitKey),
    back: "/",
    gauges: [(game.relaxed ? moveCounter : clock)(attempt, signal), score],
    side: [...standings, ...aids.map((aid) => aid.note), notice],
    tools,
    board: [felt.element, ending],
  });
}
