/** The board's real code without a browser: one JSON command a line in, and one answer out. */

import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { judge } from "../../server/soliracer_server/web/js/board/advice.js";
import { Attempt } from "../../server/soliracer_server/web/js/board/attempt.js";
import { sourcePiles } from "../../server/soliracer_server/web/js/board/cards.js";
import { Hand } from "../../server/soliracer_server/web/js/board/hand.js";
import { layOut, spotAt } from "../../server/soliracer_server/web/js/board/layout.js";
import { listenToPointer } from "../../server/soliracer_server/web/js/board/pointer.js";
import {
  afterMove,
  movesFrom,
  positionOf,
  stockMove,
} from "../../server/soliracer_server/web/js/board/rules.js";
import { describeMove } from "../../server/soliracer_server/web/js/board/words.js";
import { setClock } from "../../server/soliracer_server/web/js/net/clock.js";
import { Refusal } from "../../server/soliracer_server/web/js/net/connection.js";
import { games, rulesOf } from "../../server/soliracer_server/web/js/net/games.js";

const PHONE = [390, 690];

let attempt, hand, felt, awaited, lit;
let [sent, said] = [[], []];

function request(type, fields) {
  return new Promise((resolve, reject) => {
    sent.push({ type, id: awaited.length, ...fields });
    awaited.push({ resolve, reject });
  });
}

const commands = {
  open({ game, board, oneTap, relaxed }) {
    [awaited, lit] = [[], []];
    games[0] = game;
    attempt = new Attempt(rulesOf({ ...game, options: board.options, relaxed }), board, {
      request,
    });
    const feedback = {
      highlight: (_, targets) => (lit = targets),
      refuse: (reason) => said.push(reason),
      nudge: (_, reason) => said.push(reason ?? "(glow)"),
      announce() {},
    };
    hand = new Hand(attempt, feedback, { oneTap });
    attempt.addEventListener("change", () => hand.refresh());
    attempt.addEventListener("refused", ({ detail }) => said.push(detail));
    felt = {
      element: Object.assign(new EventTarget(), {
        setPointerCapture() {},
        getBoundingClientRect: () => ({ left: 0, top: 0 }),
      }),
      get layout() {
        return layOut(attempt.game, attempt.view, ...PHONE);
      },
      drag() {},
    };
    listenToPointer(hand, felt, new AbortController().signal);
  },

  point({ pile, index }) {
    const { cards, slot } = felt.layout.piles.get(pile);
    const { x, y, width } = cards.at(index) ?? slot;
    const next = index === -1 ? null : cards.at(index + 1);
    const strip = next ? next.y - y : width / 2;
    return [x + width / 2, y + strip / 2];
  },

  touch({ type, x, y, pointer, now }) {
    const event = Object.defineProperty(new Event(`pointer${type}`), "timeStamp", { value: now });
    Object.assign(event, { clientX: x, clientY: y, pointerId: pointer, button: 0 });
    felt.element.dispatchEvent(event);
  },

  call: ({ method, args }) => void hand[method](...args),

  answer({ id, reply }) {
    if (reply.code) awaited[id].reject(new Refusal(reply));
    else awaited[id].resolve(reply);
  },

  receive: ({ board }) => attempt.receive(board),

  tick: () => attempt.update(),

  judge() {
    const search = judge(attempt.game, attempt.position);
    for (let step = search.next(); ; step = search.next()) if (step.done) return step.value;
  },

  rules: () => attempt.game,

  /** Each move that the page holds legal, and the view that it expects of it. */
  foresee({ view }) {
    const { game } = attempt;
    const moves = sourcePiles(view).flatMap((pile) => movesFrom(game, view, pile));
    const legal = [...moves, stockMove(game, view)].filter(Boolean);
    return Object.fromEntries(legal.map((it) => [it, afterMove(game, positionOf(view), it).view]));
  },

  describe: ({ move, before, after }) => describeMove(attempt.game, move, before, after),

  /** Each pile's cards, with the pile that a finger on each one's top edge hits. */
  layOut({ view, size, comfort }) {
    const layout = layOut(attempt.game, view, ...size, comfort);
    const withHit = (box) => ({ ...box, hit: spotAt(layout, box.x + box.width / 2, box.y + 1) });
    const piles = [...layout.piles].map(([pile, { slot, cards }]) => [
      pile,
      (cards.length ? cards : [slot]).map(withHit),
    ]);
    return Object.fromEntries(piles);
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...fields } = JSON.parse(line);
  setClock(fields.now, performance.now());
  const result = commands[command](fields);
  await setImmediate();
  const { view, playing, pendingMoves } = attempt;
  console.log(JSON.stringify({ result, sent, said, lit, view, playing, pendingMoves }));
  [sent, said] = [[], []];
}
process.exit();
