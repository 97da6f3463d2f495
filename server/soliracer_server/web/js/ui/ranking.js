/** Players in order, in a race, a season or the like. */

import { h } from "./dom.js";
import { ordinal } from "./format.js";
import { t } from "./i18n.js";
import { avatar, hueOf, isMe, nameTag } from "./people.js";

/** @param {Person} person @param {number} share From 0 to 1. */
export function progressBar(person, share) {
  return h("span", { class: "bar", "--hue": hueOf(person), "--share": share }, h("span"));
}

/**
 * @template {Person} R
 * @param {Record<string, string>} columns Each column's class and title.
 * @param {R[]} rows
 * @param {R | null} own Added at the foot when it is not among the rows.
 * @param {(row: R) => import("./dom.js").Child[]} cells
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

/**
 * @template {Person & {rank: number | null}} R
 * @param {R[]} rows Best first.
 * @param {(row: R) => string} caption
 * @param {(row: R) => import("./dom.js").Child} [underName]
 */
export function podium(rows, caption, underName = undefined) {
  const best = rows.filter(({ rank }) => rank !== null).slice(0, 3);
  const steps = best.map((it) =>
    h(
      "li",
      { "data-rank": it.rank },
      avatar(it),
      nameTag(it, rows),
      underName?.(it),
      h("div", "step", h("strong", "", ordinal(it.rank ?? 0)), h("span", "", caption(it))),
    ),
  );
  return h("ol", { class: "podium", "aria-label": t("Podium") }, steps);
}
