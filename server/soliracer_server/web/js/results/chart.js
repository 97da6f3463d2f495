/** Everyone's cards over time. */

import { scoreAt } from "../races/rivals.js";
import { h, refill, svg } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { t } from "../ui/i18n.js";
import { hueOf, isMe, nameOf, nameTag } from "../ui/people.js";
import { hint, panel } from "../ui/widgets.js";
import { followLines } from "./lines.js";

const DIVISIONS = [0, 1, 2, 3, 4];

/** The least whole multiple of `step` in four parts that holds `value`. @param {number} value @param {number} step */
const axisEnd = (value, step) => 4 * step * Math.max(1, Math.ceil(value / (4 * step)));

/** @param {Protocol.ScoreLine[]} lines @param {number} cards */
function chart(lines, cards) {
  const points = lines.flatMap((line) => line.points);
  const latest = Math.max(...points.map(([ms]) => ms));
  const endMs = axisEnd(latest * 1.03, latest > 120_000 ? 15_000 : 1000);
  const top = Math.min(cards, axisEnd(Math.max(...points.map(([, score]) => score)), 1));
  const paths = [...lines].reverse().map((line) => {
    const steps = line.points.map(
      ([ms, score]) => `H${(ms / endMs) * 100}V${100 - (score / top) * 100}`,
    );
    return svg("path", {
      d: `M0 100${steps.join("")}H100`,
      class: isMe(line) && "own",
      "--hue": hueOf(line),
    });
  });
  const grid = svg("path", {
    class: "grid",
    d: DIVISIONS.map((it) => `M0 ${it * 25}H100`).join(""),
  });
  const summary = lines.map((line) => `${nameOf(line)}: ${scoreAt(line, endMs)}`).join(", ");
  const legend = lines.map((line) => h("li", { "--hue": hueOf(line) }, nameTag(line, lines)));
  return [
    h(
      "div",
      {
        class: "chart",
        role: "img",
        "aria-label": t("Cards over time, ending at {scores}", { scores: summary }),
      },
      h(
        "div",
        "scores",
        DIVISIONS.map((it) => h("span", "", top - (top * it) / 4)),
      ),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, grid, paths),
      h(
        "div",
        "times",
        DIVISIONS.map((it) => h("span", "", clockTime((endMs * it) / 4))),
      ),
    ),
    h("ul", "legend", legend),
  ];
}

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function chartPanel(followed, signal) {
  const body = h("div", "stack");
  followLines(followed, signal, (lines) => {
    const started = lines.some(({ points }) => points.some(([, score]) => score));
    if (started) refill(body, chart(lines, followed.race.cards));
    else if (!followed.rows.some(({ score }) => score)) {
      refill(body, hint(t("No card has reached a foundation.")));
    }
  });
  return panel(t("Cards over time"), body);
}
