/** A cup's table, round by round or by who went out when, and the way to each round. */

import { gameOf } from "../net/games.js";
import { apiLink, withViewKey } from "../net/links.js";
import { h, refill } from "../ui/dom.js";
import { t, tContext } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { personTag } from "../ui/people.js";
import { rankingTable } from "../ui/ranking.js";
import { button, download, hint, panel, row } from "../ui/widgets.js";
import { pointsText } from "./words.js";

/** @import { FollowedCup } from "./followed.js" */

/** @param {Cup} cup @param {CupStanding} entrant */
function fate(cup, entrant) {
  if (cup.winners.includes(entrant.player)) return t("Winner");
  const number = entrant.out;
  if (number)
    return entrant.left
      ? t("Left in round {number}", { number })
      : t("Out in round {number}", { number });
  return cup.state === "finished" ? t("Never came") : t("Still in");
}

/** @param {Cup} cup */
function table(cup) {
  const rows = cup.standings;
  const who = (/** @type {CupStanding} */ it) =>
    h("div", { class: it.left && "away", title: it.left && t("Has left") }, personTag(it, rows));
  const played = rows[0].round_points.map((_, index) => index + 1);
  if (!played.length)
    return h(
      "ul",
      "list",
      rows.map((it) => h("li", "", who(it))),
    );
  if (cup.format === "knockout") {
    const columns = { rank: t("Rank"), who: t("Player"), fate: t("Result") };
    return rankingTable(columns, rows, null, (it) => [it.rank, who(it), fate(cup, it)]);
  }
  // Translators: Short for "Round {number}", over a narrow column.
  const titles = played.map((number) => t("R{number}", { number }));
  // untranslated: they are classes.
  const rounds = Object.fromEntries(titles.map((it, index) => [`round r${index + 1}`, it]));
  const columns = { rank: t("Rank"), who: t("Player"), score: t("Points"), ...rounds };
  return rankingTable(columns, rows, null, (it) => [
    it.rank,
    who(it),
    pointsText(it.points),
    ...it.round_points.map((points) => (points === null ? "–" : Math.round(points))),
  ]);
}

/** @param {FollowedCup} followed */
function downloads({ cup, viewKey }) {
  /** @param {string} label @param {string} file @param {string} ending */
  const link = (label, file, ending) => {
    const address = apiLink(`/cups/${cup.cup}/${file}`, { link: viewKey });
    return download(label, address, `soliracer-cup-${cup.cup}${ending}`);
  };
  return [
    link("CSV", "table.csv", "-table.csv"),
    link("JSON", "table.json", "-table.json"),
    cup.state === "finished" && link(t("Record"), "record", ".json"),
  ];
}

/** @param {FollowedCup} followed @param {AbortSignal} signal */
export function tablePanel(followed, signal) {
  const [title, foot, files] = [h("h2"), row(), row()];
  const fold = h("details", "", h("summary", "", t("Download the table")), files);
  const body = h("div", {
    class: "cup-table",
    tabindex: 0,
    role: "group",
    "aria-label": tContext("ranking", "Table"),
  });
  followed.track(signal, () => {
    const { cup } = followed;
    const showAll = () => followed.showWholeTable();
    refill(title, cup.races.length ? tContext("ranking", "Table") : t("Entrants"));
    refill(body, cup.standings.length ? table(cup) : hint(t("Nobody has entered.")));
    refill(
      foot,
      cup.standings.length < cup.player_count &&
        button(t("Show all {count}", { count: cup.player_count }), showAll, "small"),
    );
    refill(files, downloads(followed));
    fold.hidden = !cup.races.length;
  });
  return h("section", "panel", title, body, foot, fold);
}

/** @param {FollowedCup} followed @param {AbortSignal} signal */
export function roundsPanel(followed, signal) {
  const list = h("ul", "list");
  const element = panel(t("Rounds"), list);
  followed.track(signal, () => {
    const { races, race, games } = followed.cup;
    const items = races.map((code, index) => {
      const game = games.length > 1 && h("small", "", gameOf(games[index % games.length]).title);
      const about = h(
        "span",
        "about",
        h("strong", "", t("Round {number}", { number: index + 1 })),
        game,
      );
      const state = h("b", "", code === race ? t("Live") : t("Results and replays"));
      const link = { class: "entry", href: withViewKey(`/r/${code}`) };
      return h("li", "", h("a", link, about, state, icon("next")));
    });
    refill(list, items);
    element.hidden = !races.length;
  });
  return element;
}
