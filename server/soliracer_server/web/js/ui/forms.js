/** Labelled fields, and a form that shows the server's refusal in place. */

import { h } from "./dom.js";
import { messageOf } from "./feedback.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {Record<string, string>} Values */

/** @param {string} label @param {string} name @param {Attributes} [attributes] */
export function textField(label, name, attributes = {}) {
  const input = h("input", { name, dir: "auto", autocomplete: "off", ...attributes });
  return h("label", "field", h("span", "", label), input);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[unknown, string][]} choices Each a value and its text.
 * @param {unknown} [chosen]
 */
export function selectField(label, name, choices, chosen) {
  const options = choices.map(([value, text]) =>
    h("option", { value: String(value), selected: value === chosen }, text),
  );
  const select = h("select", { name, "aria-label": label }, options);
  return h("label", "field", h("span", "", label), select);
}

/** @param {string} label @param {string} name @param {boolean} [checked] */
export function checkField(label, name, checked = false) {
  return h("label", "check", h("input", { type: "checkbox", name, checked }), label);
}

/** @param {HTMLFormElement} element */
export function valuesOf(element) {
  return /** @type {Values} */ (Object.fromEntries(new FormData(element)));
}

/**
 * @param {string} verb The submit button's label.
 * @param {(values: Values) => unknown} submit
 * @param {...(Child | Child[])} fields
 */
export function form(verb, submit, ...fields) {
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", "button primary", verb);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (send.ariaBusy) return;
    send.ariaBusy = "true";
    problem.textContent = "";
    try {
      await submit(valuesOf(element));
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    send.ariaBusy = null;
  };
  const element = h("form", { class: "form", onsubmit }, ...fields, problem, send);
  return element;
}
