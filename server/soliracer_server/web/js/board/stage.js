/** The frame around the cards, in play and in a replay. */

import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";

/** @import { Child } from "../ui/dom.js" */

/** @param {import("../ui/icons.js").IconName} name @param {string} label @param {() => unknown} action */
export function tool(name, label, action) {
  const attributes = { "data-key": name === "pause" ? "play" : name };
  return button([icon(name), h("span", "", label)], action, "tool", attributes);
}

/**
 * @param {{title: string, subtitle: Child, back: string} &
 *   Record<"gauges" | "side" | "tools" | "board", Child[]>} parts
 */
export function stage({ title, subtitle, back, gauges, side, tools, board }) {
  const leave = h(
    "a",
    { class: "back", href: back, "aria-label": t("Leave the board") },
    icon("previous"),
  );
  // After a click the space bar should draw again, not press that button.
  const onmousedown = (/** @type {Event} */ event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  };
  return h(
    "div",
    { class: "stage", onmousedown },
    h("div", "stage-title", leave, h("div", "", h("h1", "", title), h("p", "", subtitle))),
    h("div", "gauges", gauges),
    h("div", "board", board),
    h("div", "side", side),
    h("div", "toolbar", tools),
  );
}
