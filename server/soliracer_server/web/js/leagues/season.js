/** A league's monthly table. */

import { connection } from "../net/connection.js";
import { apiLink, fromFragment } from "../net/links.js";
import { h, refill } from "../ui/dom.js";
import { monthName, numberText } from "../ui/format.js";
import { t, tCount } from "../ui/i18n.js";
import { personTag } from "../ui/people.js";
import { rankingTable } from "../ui/ranking.js";
import { download, hint, iconButton, pager, panel, row, tabs } from "../ui/widgets.js";

const PAGE_ROWS = 25;

/** @param {string} month @param {number} step */
function monthAfter(month, step) {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + step);
  return date.toISOString().slice(0, 7);
}

/** @param {import("./followed.js").FollowedLeague} current @param {AbortSignal} signal */
export async function seasonPanel(current, signal) {
  const { league } = current;
  /** @type {Pick<Protocol.GetSeason, "month" | "division" | "offset">} */
  let chosen = {};
  const body = h("div", "stack");
  const downloads = row();
  const fold = h("details", "", h("summary", "", t("Download the table")), downloads);
  const link = league.view_link ?? fromFragment("view");

  /** @param {typeof chosen} query */
  const load = async (query) => {
    chosen = query;
    const fields = {
      league: league.league,
      link,
      limit: PAGE_ROWS,
      ...query,
    };
    const season = await connection.request("season", fields, signal);
    const { month, division, standings } = season;
    const offset = query.offset ?? 0;
    const turnMonth = (/** @type {number} */ step) =>
      load({ month: monthAfter(month, step), division });
    const months = row(
      iconButton("previous", t("Month before"), () => turnMonth(-1)),
      h("strong", "", monthName(month)),
      iconButton("next", t("Month after"), () => turnMonth(1), {
        disabled: league.today.startsWith(month),
      }),
    );
    const divisions = tabs(
      t("Season division"),
      { humans: t("People"), bots: t("Bots") },
      division,
      (it) => load({ month, division: it }),
    );
    const columns = { rank: t("Rank"), who: t("Player"), days: t("Days"), score: t("Points") };
    const cells = (/** @type {Protocol.SeasonRow} */ it) => [
      it.rank,
      personTag(it, standings),
      it.counted < it.days ? `${it.counted}/${it.days}` : it.days,
      numberText(it.points, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
    ];
    const { best_days } = current.league;
    const best =
      best_days &&
      tCount(
        "The month counts your best {count} day.",
        "The month counts your best {count} days.",
        best_days,
      );
    const files = ["csv", "json"].map((kind) => {
      const href = apiLink(`/leagues/${league.league}/season.${kind}`, { month, division, link });
      return download(kind.toUpperCase(), href, `soliracer-season-${month}-${division}.${kind}`);
    });
    refill(downloads, files);
    const more = offset + PAGE_ROWS < season.player_count;
    refill(
      body,
      h("div", { class: "row spaced", "data-page": `${month} ${division}` }, months, divisions),
      standings.length
        ? rankingTable(columns, standings, season.own, cells)
        : hint(t("No finished day has a result in this table.")),
      h(
        "div",
        { "data-page": `${month} ${division}` },
        pager(offset, PAGE_ROWS, more, (to) => load({ month, division, offset: to })),
      ),
      hint(
        t("A day earns 0 to 100 points: the share of that day's field that you beat."),
        " ",
        best,
      ),
      fold,
    );
  };

  const last = { league: league.league, link, limit: 1 };
  const archive = league.ended ? await connection.request("archive", last, signal) : null;
  await load({ month: archive?.races[0]?.day?.slice(0, 7) });
  current.onChange(signal, () => load(chosen));
  return panel(t("Season"), body);
}
