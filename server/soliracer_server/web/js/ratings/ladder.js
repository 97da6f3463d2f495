/** `/ladder/GAME`: everyone's ratings in one game. */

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

/** @param {AbortSignal} signal */
export async function ladderScreen(signal, named = preferences.game) {
  const { game, title } = gameOf(named);
  const body = h("div", "stack");
  /** @param {Division | null} division @param {number} offset */
  const load = async (division, offset) => {
    const page = { game, division, offset, limit: PAGE_ROWS };
    const ladder = await connection.request("ladder", page, signal);
    refill(
      body,
      tabs("Division", { humans: "People", bots: "Bots" }, ladder.division, (it) => load(it, 0)),
      table(ladder),
      pager(offset, PAGE_ROWS, ladder.more, (to) => load(shown, to)),
    );
    shown = ladder.division;
  };
  /** @type {Division | null} */
  let shown = null;
  await load(shown, 0);
  /** @type {[string, string][]} */
  const choices = games.map((it) => [it.game, it.title]);
  const picker = selectField("Game", "game", choices, game);
  picker.addEventListener("change", ({ target }) => {
    go(`/ladder/${/** @type {HTMLSelectElement} */ (target).value}`, { replace: true });
  });
  const page = h("div", "page narrow", heading("Ladder", title), h("div", "panel", picker, body));
  show(`Ladder: ${title}`, page);
}
