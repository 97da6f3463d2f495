/** The server's games. The page knows none by name: each is a declaration from /api/games. */

import { t, tServer, tTerm } from "../ui/i18n.js";
import { fetchPath } from "./paths.js";

/** The default first. @type {Game[]} */
export const games = [];
/** Well-known house rules. @type {Variant[]} */
export const variants = [];

const RETRY_MS = 2000;

/** @template {Game | Variant} T @param {T} listed */
const withOwnTitle = (listed) => ({ ...listed, title: tTerm(listed.title) });

export async function loadGames() {
  while (!games.length) {
    try {
      const listed = await (await fetchPath("/api/games")).json();
      for (const game of listed.games)
        games.push({ ...withOwnTitle(game), summary: game.points.map(tServer) });
      variants.push(...listed.variants.map(withOwnTitle));
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Each game, and after it its close variants. */
export function families() {
  return games
    .filter((game) => !game.like)
    .map((head) => [head, ...games.filter((game) => game.like === head.game)]);
}

/** For its title. A game that the page does not know goes by its id. @param {string} id @returns {Game} */
export function gameOf(id) {
  return games.find(({ game }) => game === id) ?? { ...games[0], game: id, title: id, grades: [] };
}

/** A game under the house rules of a race or a record. @param {{game: string, options: Partial<Options>, relaxed?: boolean}} terms @returns {Game} */
export function rulesOf({ game: id, options, relaxed }) {
  const own = games.find(({ game }) => game === id);
  if (!own)
    throw new Error(
      t("This page does not know the game “{id}”. Reload it, and try again.", { id }),
    );
  const { draw, redeals, undo, ...layout } = options;
  const game = { ...own, ...layout, relaxed, options: { ...own.options, ...options } };
  if (!layout.decks && !layout.piles) return game;
  const cards = 52 * game.decks;
  const stock = game.piles.reduce((left, size) => left - size, cards);
  return { ...game, cards, winning_score: cards, stock, numbered: false };
}

/**
 * The rules in words, from the server. It rejects with the cause if they cannot be played.
 * @param {string} id @param {Partial<Options>} options @returns {Promise<string[]>}
 */
export async function summaryOf(id, options) {
  const query = new URLSearchParams({ options: JSON.stringify(options) });
  const response = await fetchPath(`/api/games/${id}?${query}`).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (body?.points) return body.points.map(tServer);
  if (body?.problem) throw new Error(tServer({ ...body, message: body.problem }));
  throw new Error(t("The server could not be asked for the rules."));
}
