/** The frame around the cards, in play and in a replay. */

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button } from "../ui/widgets.js";

/** @import { Child } from "../ui/dom.js" */

/** @param {import("../ui/icons.js").IconName} name @param {string} label @param {() => unknown} action */
export function tool(name, label, action) {
  // After a click the space bar should draw again, not press this button.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const attributes = { onmousedown, "data-key": name === "pause" ? "play" : name };
  return button([icon(name), h("span", "", label)], action, "tool", attributes);
}

/**
 * @param {{title: string, subtitle: Child, back: string} &
 *   Record<"gauges" | "side" | "tools" | "board", Child[]>} parts
 */
export function stage({ title, subtitle, back, gauges, side, tools, board }) {
  const leave = h(
    "a",
    { class: "back", href: back, "aria-label": "Leave the board" },
    icon("previous"),
  );
  return h(
    "div",
    "stage",
    h("div", "stage-title", leave, h("div", "", h("h1", "", title), h("p", "", subtitle))),
    h("div", "gauges", gauges),
    h("div", "board", board),
    h("div", "side", side),
    h("div", "toolbar", tools),
  );
}
