/** The small parts that every screen is made of. */

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * A button that ignores further presses until its action has finished.
 * @param {Child | Child[]} label
 * @param {(pressed: HTMLElement) => unknown} action
 * @param {string} [style]
 * @param {Attributes} [attributes]
 */
export function button(label, action, style = "", attributes = {}) {
  const onclick = async (/** @type {Event} */ event) => {
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    if (element.ariaBusy) return;
    const result = action(element);
    if (!(result instanceof Promise)) return;
    element.ariaBusy = "true";
    await result.finally(() => element.removeAttribute("aria-busy"));
  };
  const all = { type: "button", class: `button ${style}`, onclick, ...attributes };
  return h("button", all, label);
}

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, action, attributes = {}) {
  const named = { "aria-label": label, title: label, ...attributes };
  return button(icon(name), action, "quiet square", named);
}

/** @param {Child | Child[]} label @param {string} href @param {string} [style] */
export function linkButton(label, href, style = "") {
  return h("a", { class: `button ${style}`, href }, label);
}

/** @param {string} label @param {string} href @param {string} filename */
export function download(label, href, filename) {
  return h("a", { class: "button small", href, download: filename }, icon("download"), label);
}

/** @param {string} title @param {...(Child | Child[])} children */
export function panel(title, ...children) {
  return h("section", "panel", h("h2", "", title), ...children);
}

/** @param {...(Child | Child[])} children */
export function row(...children) {
  return h("div", "row", ...children);
}

/** @param {...(Child | Child[])} children */
export function hint(...children) {
  return h("p", "hint", ...children);
}

/** @param {(string | false | null)[]} labels */
export function chips(labels) {
  const items = labels.map((label) => label && h("li", "", label));
  return h("ul", "chips", items);
}

/**
 * @param {Child} eyebrow
 * @param {Child} title
 * @param {...(Child | Child[])} children
 */
export function heading(eyebrow, title, ...children) {
  return h("div", "heading", h("p", "eyebrow", eyebrow), h("h1", "", title), ...children);
}

/** A dead end, with the ways on. @param {string} title @param {string} text @param {...Child} steps */
export function notice(title, text, ...steps) {
  const ways = row(
    ...steps,
    linkButton(t("Back to the start"), "/", steps.length ? "" : "primary"),
  );
  return h("section", "panel notice", h("h1", "", title), h("p", "", text), ways);
}

/**
 * @template {string} T
 * @param {string} label
 * @param {Partial<Record<T, string>>} choices
 * @param {T} chosen
 * @param {(choice: T) => unknown} choose
 */
export function tabs(label, choices, chosen, choose) {
  const buttons = Object.entries(choices).map(([key, text]) =>
    button(String(text), () => choose(/** @type {T} */ (key)), "small", {
      "aria-pressed": String(key === chosen),
      "data-key": `${label} ${key}`,
    }),
  );
  return h("div", { class: "tabs", role: "group", "aria-label": label }, buttons);
}

/**
 * @param {number} offset
 * @param {number} pageSize
 * @param {boolean} more
 * @param {(offset: number) => unknown} turn
 */
export function pager(offset, pageSize, more, turn) {
  if (!offset && !more) return null;
  const back = { disabled: !offset, "data-key": "back" };
  return h(
    "div",
    "row pager",
    iconButton("previous", t("Previous page"), () => turn(offset - pageSize), back),
    t("Page {number}", { number: offset / pageSize + 1 }),
    iconButton("next", t("Next page"), () => turn(offset + pageSize), {
      disabled: !more,
      "data-key": "on",
    }),
  );
}
