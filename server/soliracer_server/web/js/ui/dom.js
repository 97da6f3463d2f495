/** Building elements. Strings always become text nodes, so a name can never be markup. */

import { rooted } from "../net/paths.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Attributes */

/** @type {WeakMap<Node, Record<string, Function>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function callListener(event) {
  listeners.get(/** @type {Node} */ (event.currentTarget))?.[event.type]?.(event);
}

/** @param {Node} node @param {Record<string, Function>} byType */
function setListeners(node, byType) {
  listeners.set(node, byType);
  for (const type of Object.keys(byType)) node.addEventListener(type, callListener);
}

/** @param {Node} kept @param {Node} replacement It looks the same. */
function takeListeners(kept, replacement) {
  setListeners(kept, listeners.get(replacement) ?? {});
  kept.childNodes.forEach((child, index) => {
    takeListeners(child, replacement.childNodes[index]);
  });
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children
    .flat()
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes | string} attributes A string is the class.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value === false || value == null) continue;
    if (typeof value === "function")
      setListeners(element, { ...listeners.get(element), [name.slice(2)]: value });
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name === "href" || name === "src") element.setAttribute(name, rooted(String(value)));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = "", ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes | string} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = "", ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children, leaving alone those that are the same, and keeping the focus:
 * live updates must not pull a button from under a finger. A child that stays takes the listeners
 * of its replacement, so a listener finds its own element by `event.currentTarget`.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const [before, after] = [[...parent.childNodes], nodes(children)];
  after.forEach((node, index) => {
    if (!before[index]) parent.append(node);
    else if (!before[index].isEqualNode(node)) before[index].replaceWith(node);
    else takeListeners(before[index], node);
  });
  for (const node of before.slice(after.length)) node.remove();
  if (focused && !focused.isConnected) {
    const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("a, button")]);
    const key = focused.getAttribute("data-key");
    controls.find((it) => (key ? it.dataset.key === key : it.isEqualNode(focused)))?.focus();
  }
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Run `action` now, and then regularly until `signal` aborts.
 * @param {number} periodMs
 * @param {AbortSignal} signal
 * @param {() => unknown} action
 */
export function every(periodMs, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, periodMs);
  signal.addEventListener("abort", () => clearInterval(timer));
  action();
}

/**
 * Call `action` at once, and then at most once a period, never dropping the last call.
 * @param {number} periodMs
 * @param {AbortSignal} signal
 * @param {() => unknown} action
 */
export function throttled(periodMs, signal, action) {
  let [resting, asked] = [false, false];
  return function call() {
    asked = resting;
    if (resting || signal.aborted) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (asked) call();
    }, periodMs);
    action();
  };
}
