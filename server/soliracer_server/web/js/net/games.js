/** The server's games, the default first. */

/** @type {Game[]} */
export const games = [];

const RETRY_MS = 2000;

export async function loadGames() {
  while (!games.length) {
    try {
      games.push(...(await (await fetch("/api/games")).json()).games);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {string} id */
export function gameOf(id) {
  return games.find(({ game }) => game === id) ?? games[0];
}
