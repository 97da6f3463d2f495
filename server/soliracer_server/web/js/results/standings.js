/** A race's table: live at its head, and paged by division beyond that. */

import { apiLink, withViewKey } from "../net/links.js";
import { marksOf } from "../races/fair-play.js";
import { isAway, statusText } from "../races/presence.js";
import { standingsFoot, standingsRow } from "../slots.js";
import { h, refill, throttled } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { t, tContext } from "../ui/i18n.js";
import { personTag } from "../ui/people.js";
import { progressBar, rankingTable } from "../ui/ranking.js";
import { download, hint, linkButton, pager, panel, row, tabs } from "../ui/widgets.js";

/** @import { FollowedRace } from "../races/followed.js" */

const PAGE_ROWS = 25;
const REFRESH_MS = 1500;

/** @param {FollowedRace} followed @param {Division} division */
function downloads({ race, parent, viewKey }, division) {
  if ((race.hidden || parent?.blind) && race.state !== "finished") return [];
  const part = division === "all" ? null : division;
  return ["csv", "json"].map((kind) =>
    download(
      kind.toUpperCase(),
      apiLink(`/races/${race.race}/table.${kind}`, { division: part, link: viewKey }),
      `soliracer-${race.race}-${part ?? "table"}.${kind}`,
    ),
  );
}

/** @param {FollowedRace} followed */
export function winningLineLink({ race }) {
  const link = linkButton(
    t("Watch the winning line"),
    withViewKey(`/r/${race.race}/solution`),
    "small",
  );
  return race.state === "finished" && race.winnable && row(link);
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function standingsPanel(followed, signal) {
  const [filters, table, foot, files] = [h("div"), h("div"), h("div"), row()];
  const fold = h("details", "", h("summary", "", t("Download the table")), files);
  const byMoves = followed.race.tiebreak === "moves" || followed.race.relaxed;
  /** @type {Division} */
  let division = "all";
  let offset = 0;
  /** @type {Protocol.Table | null} */
  let fetched = null;
  const paged = () => division !== "all" || offset > 0;

  const draw = () => {
    const { race, rows, own } = followed;
    const shown = paged() ? (fetched?.standings ?? []) : rows.slice(0, PAGE_ROWS);
    const total = paged() ? (fetched?.player_count ?? 0) : race.player_count;
    const mixed = rows.some((it) => it.bot) || race.player_count > rows.length;
    const divisions = { all: t("Everyone"), humans: t("People"), bots: t("Bots") };
    refill(
      filters,
      mixed && !race.hidden && tabs(t("Division"), divisions, division, (it) => turn(it, 0)),
    );
    const columns = {
      rank: t("Rank"),
      who: t("Player"),
      score: t("Cards"),
      tiebreak: byMoves ? t("At move") : tContext("column", "Time"),
      moves: t("Moves"),
      status: t("Status"),
      tools: t("Actions"),
    };
    const cells = (/** @type {Standing} */ it) => [
      (division === "all" ? it.rank : it.division_rank) ?? "–",
      h(
        "div",
        {
          class: isAway(it) && "away",
          "data-status": it.status,
          "--note": JSON.stringify(statusText(it)),
        },
        personTag(it, shown),
        marksOf(it) && h("small", "hint", marksOf(it)),
        progressBar(it, it.score / race.cards),
      ),
      it.score,
      byMoves ? it.score_seq : clockTime(it.score_ms),
      it.moves,
      statusText(it),
      h("span", { "data-player": it.player }, standingsRow.collect(followed, it)),
    ];
    const mine = division === "all" || (division === "bots") === own?.bot ? own : null;
    refill(
      table,
      shown.length > 0 && rankingTable(columns, shown, mine, cells),
      race.hidden &&
        hint(t("This league is blind: rivals' scores show when your own attempt ends.")),
      !race.hidden && !shown.length && hint(t("Nobody is here yet.")),
    );
    refill(files, downloads(followed, division));
    fold.hidden = !files.children.length;
    const more = !race.hidden && offset + PAGE_ROWS < total;
    refill(
      foot,
      pager(offset, PAGE_ROWS, more, (to) => turn(division, to)),
    );
  };

  const fetchPage = async () => {
    if (paged())
      fetched = await followed.ask("table", { division, offset, limit: PAGE_ROWS }, signal);
    draw();
  };

  /** @param {Division} toDivision @param {number} toOffset */
  const turn = (toDivision, toOffset) => {
    [division, offset] = [toDivision, toOffset];
    return fetchPage();
  };

  const refresh = throttled(REFRESH_MS, signal, fetchPage);
  followed.track(signal, () => (paged() ? refresh() : draw()));
  return panel(t("Standings"), filters, table, foot, standingsFoot.collect(followed, signal), fold);
}
