/** Makes partial standings whole again, so that the rest of the page need not know of them. */

const RACES_KEPT = 200;

/** @type {Map<string, Protocol.Standing[]>} */
const tables = new Map();

/** @param {Protocol.Standing} row */
const place = (row) => row.rank ?? Number.MAX_SAFE_INTEGER;

/** It must see every message, in order. @param {any} message */
export function withWholeStandings(message) {
  if (message.type !== "race" && message.type !== "standings") return message;
  let rows = message.standings;
  if (message.partial) {
    const changes = new Map(rows.map((/** @type {Person} */ row) => [row.player, row]));
    rows = tables.get(message.race)?.map((row) => ({ ...row, ...(changes.get(row.player) ?? {}) }));
    if (!rows) return null;
    rows.sort((/** @type {any} */ a, /** @type {any} */ b) => place(a) - place(b));
  }
  tables.delete(message.race);
  tables.set(message.race, rows);
  if (tables.size > RACES_KEPT) tables.delete([...tables.keys()][0]);
  return { ...message, standings: [...rows] };
}
