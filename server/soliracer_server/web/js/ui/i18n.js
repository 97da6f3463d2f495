/**
 * The reader's language. As in gettext, a message is its own English, with `{name}` for a value.
 * It must be a literal, so that it can be collected for the files in locales/.
 */

import { language } from "./reader.js";
import { save } from "./storage.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {{plurals: string[], messages: Record<string, string | string[]>}} Catalogue */
/** @typedef {{message: string, reason?: string, kind?: string, details?: object}} Sentence */

const ENGLISH = { plurals: ["one", "other"], messages: {} };
const PLACEHOLDER = /\{(\w+)\}/g;
/** The details of the server's sentences that are English themselves. */
const TERMS = ["game", "how", "what"];

/** For `Intl`. */
export const locale = language === "en" ? "en-GB" : language;

const address = import.meta.url.replace(/^(.*)\/js\/.*/, `$1/locales/${language}.json`);
/** @type {Catalogue} */
const catalogue = language === "en" ? ENGLISH : await fetchCatalogue();
const spoken = catalogue === ENGLISH ? "en" : language;
globalThis.document?.documentElement.setAttribute("lang", spoken);
const [numbers, pluralRules] = [new Intl.NumberFormat(locale), new Intl.PluralRules(spoken)];

/** Without its words the page would stay blank, so English stands in until the next load. */
function fetchCatalogue() {
  return fetch(address)
    .then((response) => (response.ok ? response.json() : ENGLISH))
    .catch(() => ENGLISH);
}

/** @param {string} chosen */
export function switchLanguage(chosen) {
  save("language", { chosen });
  location.reload();
}

/** @param {string} message @param {Values} values */
function fill(message, values) {
  return message.replace(PLACEHOLDER, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** @param {string} message @param {Values} [values] */
export function t(message, values = {}) {
  return fill(String(catalogue.messages[message] ?? message), values);
}

/**
 * For words whose translation depends on where they stand.
 * @param {string} context @param {string} message @param {Values} [values]
 */
export function tContext(context, message, values = {}) {
  return fill(String(catalogue.messages[`${context}\u0004${message}`] ?? message), values);
}

/** @param {string} one @param {string} many @param {number} count Is `{count}`. @param {Values} [values] */
export function tCount(one, many, count, values = {}) {
  const forms = catalogue.messages[one] ?? [one, many];
  const form = forms[catalogue.plurals.indexOf(pluralRules.select(count))] ?? forms.at(-1);
  return fill(form, { count, ...values });
}

/**
 * A message with elements in it, such as a name or a link.
 * @param {string} message @param {Record<string, Child>} parts @returns {Child[]}
 */
export function tParts(message, parts) {
  const pieces = String(catalogue.messages[message] ?? message).split(PLACEHOLDER);
  return pieces.map((piece, index) => (index % 2 ? parts[piece] : piece));
}

/** @param {number} epochMs */
function moment(epochMs) {
  return new Date(epochMs).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** A name or a phrase that the server sends in English, such as a game's title. @param {string} term */
export function tTerm(term) {
  return String(catalogue.messages[`term\u0004${term}`] ?? term);
}

/** A refusal, a consequence or a point of the rules. @param {Sentence} sentence */
export function tServer({ message, kind, reason = kind, details = {} }) {
  const values = Object.entries(details).map(([name, value]) => {
    if (Array.isArray(value)) return [name, value.join(", ")];
    return [name, TERMS.includes(name) ? tTerm(value) : value];
  });
  // A moment is shown in the reader's own time.
  if ("at" in details) values.push(["when", moment(Number(details.at))]);
  // Each limit on a rate has a reason of its own, and all share one translation.
  const key = "wait_s" in details ? "too_many" : reason;
  const translated = catalogue.messages[`server\u0004${key}`];
  return translated ? fill(String(translated), Object.fromEntries(values)) : message;
}
