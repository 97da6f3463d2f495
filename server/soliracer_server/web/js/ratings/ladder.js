/** `/ladder/GAME` and `/ladder/GAME/bots`: everyone's ratings in one game. */

import { chosenGame, gameChooser } from "../games/chooser.js";
import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { replaceAddress } from "../net/paths.js";
import { go, show } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { personTag } from "../ui/people.js";
import { rankingTable } from "../ui/ranking.js";
import { heading, hint, pager, tabs } from "../ui/widgets.js";

const PAGE_ROWS = 50;
const COLUMNS = { rank: t("Rank"), who: t("Player"), days: t("Races"), score: t("Rating") };
const PROVISIONAL = t(
  "A rating with a ? is provisional. Ten races against house bots or regulars earn a rank.",
);
const INACTIVE = t(
  "After 60 days without a rated race a player has no rank, until their next one.",
);

/** @param {Protocol.Ladder} ladder */
function table({ standings, own }) {
  if (!standings.length) return hint(t("Nobody is rated here yet. One quick race earns a rating."));
  const rows = rankingTable(COLUMNS, standings, own, (it) => [
    it.rank ?? "–",
    personTag(it, standings),
    it.races,
    `${it.rating}${it.provisional ? "?" : ""}`,
  ]);
  const shown = [...standings, own];
  return [
    rows,
    shown.some((it) => it?.provisional) && hint(PROVISIONAL),
    shown.some((it) => it?.inactive) && hint(INACTIVE),
  ];
}

/** @param {string} game @param {boolean} ofBots */
export const ladderPath = (game, ofBots) => `/ladder/${game}${ofBots ? "/bots" : ""}`;

/** @param {AbortSignal} signal */
export async function ladderScreen(signal, named = chosenGame().game, first = "humans") {
  let ofBots = first === "bots";
  let game = named;
  const body = h("div", "stack");
  /** @param {Division} division @param {number} offset */
  const load = async (division, offset) => {
    const page = { game, division, offset, limit: PAGE_ROWS };
    const ladder = await connection.request("ladder", page, signal);
    [game, ofBots] = [ladder.game, division === "bots"];
    replaceAddress(ladderPath(game, ofBots));
    refill(
      body,
      tabs(t("Division"), { humans: t("People"), bots: t("Bots") }, division, (it) => load(it, 0)),
      table(ladder),
      pager(offset, PAGE_ROWS, ladder.more, (to) => load(division, to)),
    );
  };
  await load(ofBots ? "bots" : "humans", 0);
  const { title } = gameOf(game);
  const picker = gameChooser({
    chosen: game,
    remember: false,
    onchange: (other) => go(ladderPath(other.game, ofBots), { replace: true }),
  });
  const page = h(
    "div",
    "page narrow",
    heading(t("Ladder"), title),
    h("div", "panel", picker, body),
  );
  show(t("Ladder: {game}", { game: title }), page);
}
