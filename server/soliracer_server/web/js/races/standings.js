/** A race's table: live at its head, and paged by division beyond that. */

import { voiding } from "../leagues/voiding.js";
import { connection } from "../net/connection.js";
import { apiLink, withViewKey } from "../net/links.js";
import { h, refill, throttled } from "../ui/dom.js";
import { clockTime, STATUS_TEXT } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { hueOf, isMe, personTag } from "../ui/people.js";
import { download, hint, pager, panel, row, tabs } from "../ui/widgets.js";

/** @import { FollowedRace } from "./followed.js" */

const PAGE_ROWS = 25;
const REFRESH_MS = 1500;

/** @param {Person} person @param {number} share From 0 to 1. */
export function progressBar(person, share) {
  return h("span", { class: "bar", "--hue": hueOf(person), "--share": share }, h("span"));
}

/**
 * @template {Person} R
 * @param {Record<string, string>} columns Each column's class and title.
 * @param {R[]} rows
 * @param {R | null} own Added at the foot when it is not among the rows.
 * @param {(row: R) => import("../ui/dom.js").Child[]} cells
 */
export function rankingTable(columns, rows, own, cells) {
  const classes = Object.keys(columns);
  const head = classes.map((name) =>
    h("th", { class: name, scope: "col" }, h("span", "", columns[name])),
  );
  const body = (own && !rows.some(isMe) ? [...rows, own] : rows).map((it) =>
    h(
      "tr",
      { class: isMe(it) && "own" },
      cells(it).map((cell, index) => h("td", classes[index], cell)),
    ),
  );
  return h("table", "ranking", h("thead", "", h("tr", "", head)), h("tbody", "", body));
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function standingsPanel(followed, signal) {
  const { race: code } = followed.race;
  const [filters, table, foot] = [h("div"), h("div"), h("div")];
  const organising = followed.league?.organiser === connection.me.player;
  const organiser = organising ? voiding(followed, signal) : null;
  const byMoves = followed.race.tiebreak === "moves";
  /** @type {Division} */
  let division = "all";
  let offset = 0;
  /** @type {Replies["table"] | null} */
  let fetched = null;
  const paged = () => division !== "all" || offset > 0;

  /** @param {Standing} entry */
  const tools = (entry) => {
    const href = withViewKey(`/r/${code}/replay/${entry.player}`);
    const label = `Replay ${entry.name}'s game`;
    const replay = h(
      "a",
      { class: "button quiet square", href, "aria-label": label, title: label },
      icon("play"),
    );
    return h(
      "span",
      { "data-player": entry.player },
      followed.race.state === "finished" && entry.rank !== null && replay,
      organiser?.voidButton(entry),
    );
  };

  const draw = () => {
    const { race, rows, own } = followed;
    const shown = paged() ? (fetched?.standings ?? []) : rows.slice(0, PAGE_ROWS);
    const total = paged() ? (fetched?.player_count ?? 0) : race.player_count;
    const mixed = rows.some((it) => it.bot) || race.player_count > rows.length;
    const divisions = { all: "Everyone", humans: "People", bots: "Bots" };
    refill(
      filters,
      mixed && !race.hidden && tabs("Division", divisions, division, (it) => turn(it, 0)),
    );
    const columns = {
      rank: "Rank",
      who: "Player",
      score: "Cards",
      tiebreak: byMoves ? "At move" : "Time",
      moves: "Moves",
      status: "Status",
      tools: "Actions",
    };
    const cells = (/** @type {Standing} */ it) => [
      (division === "all" ? it.rank : it.division_rank) ?? "–",
      h(
        "div",
        { "data-status": it.status },
        personTag(it, shown),
        progressBar(it, it.score / race.cards),
      ),
      it.score,
      byMoves ? it.score_seq : clockTime(it.score_ms),
      it.moves,
      STATUS_TEXT[it.status],
      tools(it),
    ];
    const mine = division === "all" || (division === "bots") === own?.bot ? own : null;
    refill(
      table,
      shown.length > 0 && rankingTable(columns, shown, mine, cells),
      race.hidden && hint("This league is blind: rivals' scores show when your own attempt ends."),
      !race.hidden && !shown.length && hint("Nobody is here yet."),
    );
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
  const files = ["csv", "json"].map((kind) =>
    download(
      kind.toUpperCase(),
      apiLink(`/races/${code}/table.${kind}`, { link: followed.viewKey }),
      `soliracer-${code}-table.${kind}`,
    ),
  );
  const withheld =
    (followed.race.hidden || followed.league?.blind) && followed.race.state !== "finished";
  return panel("Standings", filters, table, foot, organiser?.list, !withheld && row(files));
}
