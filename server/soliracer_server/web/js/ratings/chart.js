/** A rating over time, a step for each race. */

import { h, svg } from "../ui/dom.js";
import { locale, t } from "../ui/i18n.js";
import { hueOf } from "../ui/people.js";

const NEWCOMER = 1500;
const ROUND_TO = 50;

/** @param {number} epochMs */
const day = (epochMs) =>
  new Date(epochMs).toLocaleDateString(locale, { day: "numeric", month: "short" });

/** @param {Person} person @param {Protocol.GameRating} rating */
export function ratingChart(person, { points, races }) {
  if (!points.length) return null;
  const values = [...(points.length === races ? [NEWCOMER] : []), ...points.map(([, it]) => it)];
  const low = ROUND_TO * Math.floor((Math.min(...values) - 1) / ROUND_TO);
  const high = ROUND_TO * Math.ceil((Math.max(...values) + 1) / ROUND_TO);
  const corners = values.map(
    (it, index) =>
      `${(100 * index) / (values.length - 1 || 1)} ${(100 * (high - it)) / (high - low)}`,
  );
  const label = t("Rating over time, from {first} to {last}", {
    first: String(values[0]),
    last: String(values.at(-1)),
  });
  const labels = (/** @type {(string | number)[]} */ texts) => texts.map((it) => h("span", "", it));
  return h(
    "div",
    { class: "chart low", role: "img", "aria-label": label },
    h("div", "scores", labels([high, (high + low) / 2, low])),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }),
      svg("path", { class: "own", d: `M${corners.join("L")}`, "--hue": hueOf(person) }),
    ),
    h("div", "times", labels([day(points[0][0]), day(points[points.length - 1][0])])),
  );
}
