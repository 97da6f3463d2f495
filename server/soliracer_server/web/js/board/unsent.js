/**
 * What the server's board cannot bring back after a reload, kept in the browser: the moves that it
 * has not answered, and the order of a stock that the player has been through.
 */

import { serverNow } from "../net/clock.js";
import { connection } from "../net/connection.js";
import { load, save } from "../ui/storage.js";
import { FACE_DOWN } from "./cards.js";

/** @typedef {{seq: number, moves: string[]}} MoveRequest */
/** @typedef {{attempt: string, until: number, requests: MoveRequest[], seq?: number, stock?: string[]}} Unsent */

const KEPT_AFTER_DEADLINE_MS = 3_600_000;
const MOST_OTHER_GAMES = 20;

/** @param {Board} board */
const attemptOf = ({ race }) => `${race} ${connection.me.player}`;

function stillKept() {
  const { games } = load("unsent", { games: /** @type {Unsent[]} */ ([]) });
  return games.filter(({ until }) => until > serverNow());
}

/** @param {Board} board */
export function loadUnsent(board) {
  const own = stillKept().find(({ attempt }) => attempt === attemptOf(board));
  return { requests: own?.requests ?? [], stock: own?.seq === board.seq ? own.stock : undefined };
}

/** @param {Board} board @param {MoveRequest[]} requests @param {string[]} stock As it is on `board`. */
export function saveUnsent(board, requests, stock) {
  const own = {
    attempt: attemptOf(board),
    until: board.ends_at + KEPT_AFTER_DEADLINE_MS,
    requests,
    seq: board.seq,
    stock,
  };
  const others = stillKept()
    .filter(({ attempt }) => attempt !== own.attempt)
    .slice(-MOST_OTHER_GAMES);
  const knowsStock = stock.length > 0 && !stock.includes(FACE_DOWN);
  save("unsent", { games: requests.length || knowsStock ? [...others, own] : others });
}
