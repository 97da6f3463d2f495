/** `/ladder/GAME` and `/ladder/GAME/bots`: everyone's ratings in one game. */

import { connection } from "../net/connection.js";
import { gameOf, games } from "../net/games.js";
import { go, show } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { selectField } from "../ui/forms.js";
import { personTag } from "../ui/people.js";
import { preferences } from "../ui/preferences.js";
import { rankingTable } from "../ui/ranking.js";
import { heading, hint, pager, tabs } from "../ui/widgets.js";

const PAGE_ROWS = 50;
const COLUMNS = { rank: "Rank", who: "Player", days: "Races", score: "Rating" };
const PROVISIONAL =
  "A rating with a ? is provisional. Ten races against house bots or regulars earn a rank.";

/** @param {Protocol.Ladder} ladder */
function table({ standings, own }) {
  if (!standings.length) return hint("Nobody is rated here yet. One quick race earns a rating.");
  const rows = rankingTable(COLUMNS, standings, own, (it) => [
    it.rank ?? "–",
    personTag(it, standings),
    it.races,
    `${it.rating}${it.provisional ? "?" : ""}`,
  ]);
  return [rows, [...standings, own].some((it) => it?.provisional) && hint(PROVISIONAL)];
}

/** @param {string} game @param {boolean} ofBots */
export const ladderPath = (game, ofBots) => `/ladder/${game}${ofBots ? "/bots" : ""}`;

/** @param {AbortSignal} signal */
export async function ladderScreen(signal, named = preferences.game, first = "humans") {
  let ofBots = first === "bots";
  const { game, title } = gameOf(named);
  const body = h("div", "stack");
  /** @param {Division} division @param {number} offset */
  const load = async (division, offset) => {
    const page = { game, division, offset, limit: PAGE_ROWS };
    const ladder = await connection.request("ladder", page, signal);
    ofBots = division === "bots";
    history.replaceState(null, "", ladderPath(game, ofBots));
    refill(
      body,
      tabs("Division", { humans: "People", bots: "Bots" }, division, (it) => load(it, 0)),
      table(ladder),
      pager(offset, PAGE_ROWS, ladder.more, (to) => load(division, to)),
    );
  };
  await load(ofBots ? "bots" : "humans", 0);
  /** @type {[string, string][]} */
  const choices = games.map((it) => [it.game, it.title]);
  const picker = selectField("Game", "game", choices, game);
  picker.addEventListener("change", ({ target }) => {
    go(ladderPath(/** @type {HTMLSelectElement} */ (target).value, ofBots), { replace: true });
  });
  const page = h("div", "page narrow", heading("Ladder", title), h("div", "panel", picker, body));
  show(`Ladder: ${title}`, page);
}
