/** The table during the player's own attempt. */

import { showHelp, showWaste } from "../board/dialogs.js";
import { Felt } from "../board/felt.js";
import { Hand } from "../board/hand.js";
import { listenToKeys } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { stage, tool } from "../board/stage.js";
import { serverNow } from "../net/clock.js";
import { confirmed } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { clockTime, plural, STATUS_TEXT } from "../ui/format.js";
import { button } from "../ui/widgets.js";
import { rivals } from "./rivals.js";

/** @import { Attempt } from "../board/attempt.js" */

const HURRY_MS = 60_000;

/** @param {Attempt} attempt @param {AbortSignal} signal */
function clock(attempt, signal) {
  const face = h("p", { class: "clock", role: "timer", "aria-label": "Time left" });
  every(200, signal, () => {
    const leftMs = attempt.board.ends_at - serverNow();
    refill(face, clockTime(leftMs + 999));
    if (leftMs > HURRY_MS || face.matches(".hurry")) return;
    face.classList.add("hurry");
    announce("Less than a minute is left.");
  });
  return face;
}

/** Why the game may be over, as a suggestion only. @param {Attempt} attempt */
function deadEnd({ board, onlyDrawn }) {
  if (board.status !== "playing" || board.view.stock) return null;
  if (!board.legal.length) return "No move is left but undo.";
  return onlyDrawn ? "A whole pass through the stock, and no other move." : null;
}

/** @param {Attempt} attempt @param {() => unknown} resign */
function advice(attempt, resign) {
  const element = h("div", { class: "advice", role: "status" });
  let dismissedAt = -1;
  const dismiss = () => {
    dismissedAt = attempt.board.seq;
    update();
  };
  const update = () => {
    const reason = attempt.board.seq !== dismissedAt && deadEnd(attempt);
    const choices = [
      button("Resign", resign, "small gold"),
      button("Play on", dismiss, "small glass"),
    ];
    refill(element, reason && [h("span", "", `${reason} Call it a day?`), ...choices]);
  };
  return { element, update };
}

/**
 * @param {import("./followed.js").FollowedRace} followed
 * @param {Attempt} attempt
 * @param {AbortSignal} signal
 */
export function play(followed, attempt, signal) {
  const felt = new Felt(attempt.view, signal);
  const hand = new Hand(attempt, felt);
  const resign = async () => {
    const text = `Your score of ${plural(attempt.view.score, "card")} stands, and you cannot play on.`;
    if (!(await confirmed("Resign this game?", text, "Resign"))) return;
    followed.receive(await followed.ask("resign", {}, signal));
  };
  const [help, waste] = [() => showHelp(followed), () => showWaste(attempt.view)];
  const undo = tool("undo", "Undo", () => hand.undo());
  const collect = tool("collect", "Send all", () => hand.collect());
  collect.title = "Play every card that can go to a foundation (A)";
  const tools = [
    followed.race.options.undo && undo,
    collect,
    tool("waste", "Waste", waste),
    tool("help", "Help", help),
    tool("flag", "Resign", resign),
  ];
  const [score, ending, tip] = [h("p", "tally"), h("div", "ending"), advice(attempt, resign)];
  const dragged = listenToPointer(hand, signal);
  listenToKeys(hand, { v: waste, "?": help, r: resign }, signal);

  followed.track(signal, () => {
    const { view, board } = attempt;
    felt.show(view);
    hand.showTargets(dragged() ?? undefined);
    refill(score, h("b", "", view.score), ` / ${followed.race.cards}`);
    undo.classList.toggle("idle", !view.undo);
    collect.classList.toggle("idle", !board.legal.some((move) => move.endsWith("-f")));
    felt.element.ariaBusy = String(!attempt.legal);
    tip.update();
    if (board.status === "won" && !ending.hasChildNodes()) felt.celebrate();
    refill(
      ending,
      board.status !== "playing" && h("strong", board.status, STATUS_TEXT[board.status]),
    );
  });
  announce(`${followed.game.title}: the cards are dealt. Press the question mark for the keys.`);
  return stage({
    title: followed.game.title,
    subtitle: followed.kind,
    back: "/",
    gauges: [clock(attempt, signal), score],
    side: rivals(followed, attempt, signal),
    tools,
    table: [felt.element, tip.element, ending],
  });
}
