/** Moves that the server has not answered, kept in the browser so that they outlive a reload. */

import { serverNow } from "../net/clock.js";
import { connection } from "../net/connection.js";
import { load, save } from "../ui/storage.js";

/** @typedef {{seq: number, moves: string[]}} MoveRequest */
/** @typedef {{attempt: string, until: number, requests: MoveRequest[]}} Unsent */

const KEPT_AFTER_DEADLINE_MS = 3_600_000;

/** @param {Board} board */
const attemptOf = ({ race }) => `${race} ${connection.me.player}`;

function stillKept() {
  const { games } = load("unsent", { games: /** @type {Unsent[]} */ ([]) });
  return games.filter(({ until }) => until > serverNow());
}

/** @param {Board} board */
export function loadUnsent(board) {
  return stillKept().find(({ attempt }) => attempt === attemptOf(board))?.requests ?? [];
}

/** @param {Board} board @param {MoveRequest[]} requests */
export function saveUnsent(board, requests) {
  const own = {
    attempt: attemptOf(board),
    until: board.ends_at + KEPT_AFTER_DEADLINE_MS,
    requests,
  };
  const others = stillKept().filter(({ attempt }) => attempt !== own.attempt);
  save("unsent", { games: requests.length ? [...others, own] : others });
}
