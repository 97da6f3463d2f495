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
 * @param {Attributes} [attributes]
 */
export function selectField(label, name, choices, chosen, attributes = {}) {
  const options = choices.map(([value, text]) =>
    h("option", { value: String(value), selected: value === chosen }, text),
  );
  const select = h("select", { name, "aria-label": label, ...attributes }, options);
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
 * Only what a form changed, so that saving it does not undo what somebody else has saved meanwhile.
 * @template {object} T
 * @param {T} before @param {T} after
 */
export function changesFrom(before, after) {
  const was = new Map(Object.entries(before));
  const changed = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(was.get(name)),
  );
  return /** @type {Partial<T>} */ (Object.fromEntries(changed));
}

/**
 * @param {string} verb The submit button's label.
 * @param {(values: Values) => unknown} submit
 * @param {...(Child | Child[])} fields
 */
export function form(verb, submit, ...fields) {
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const [problem, send] = [...element.children].slice(-2);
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
  const problem = h("p", { class: "problem", role: "alert" });
  return h(
    "form",
    { class: "form", onsubmit },
    ...fields,
    problem,
    h("button", "button primary", verb),
  );
}
