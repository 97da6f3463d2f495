/** Numbers, times and terms as people read them. */

import { games, variants } from "../net/games.js";
import { locale, t, tContext, tCount, tTerm } from "./i18n.js";

/** `+12`, `−7` or `±0`. @param {number} change */
export function signed(change) {
  return `${change > 0 ? "+" : change < 0 ? "−" : "±"}${Math.abs(change)}`;
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export function numberText(value, options = {}) {
  return value.toLocaleString(locale, options);
}

/** "A, B and C". @param {string[]} items @param {Intl.ListFormatType} [type] */
export function listText(items, type = "conjunction") {
  return new Intl.ListFormat(locale, { type }).format(items);
}

const ordinals = new Intl.PluralRules(locale, { type: "ordinal" });

/** @param {number} rank */
export function ordinal(rank) {
  // Translators: A place in a ranking. The forms are CLDR's ordinal one, two, few and other.
  const other = tContext("ordinal", "{rank}th", { rank });
  const forms = new Map([
    ["one", tContext("ordinal", "{rank}st", { rank })],
    ["two", tContext("ordinal", "{rank}nd", { rank })],
    ["few", tContext("ordinal", "{rank}rd", { rank })],
  ]);
  return forms.get(ordinals.select(rank)) ?? other;
}

/** `4:07`, or `1:04:07`. @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @param {number} seconds @returns {[number, Intl.RelativeTimeFormatUnit]} */
function inUnits(seconds) {
  if (seconds < 60) return [Math.max(0, Math.round(seconds)), "second"];
  if (seconds < 7200) return [Math.round(seconds / 60), "minute"];
  if (seconds < 172800) return [Math.round(seconds / 3600), "hour"];
  return [Math.round(seconds / 86400), "day"];
}

/** "3 days". @param {number} seconds */
export function duration(seconds) {
  const [count, unit] = inUnits(seconds);
  return numberText(count, { style: "unit", unit, unitDisplay: "long" });
}

/** "in 3 days", or "3 days ago": some languages decline the unit. @param {number} seconds */
export function fromNow(seconds) {
  const [count, unit] = inUnits(Math.abs(seconds));
  return new Intl.RelativeTimeFormat(locale).format(seconds < 0 ? -count : count, unit);
}

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "short", day: "numeric", month: "short" };

/** @param {number} epochMs */
export function moment(epochMs) {
  return new Date(epochMs).toLocaleString(locale, { ...DAY, hour: "2-digit", minute: "2-digit" });
}

/** @param {string} day Such as `2026-03-29`. */
export function dayName(day) {
  return new Date(day).toLocaleDateString(locale, { ...DAY, timeZone: "UTC" });
}

/** @param {string} month Such as `2026-03`. */
export function monthName(month) {
  const first = new Date(`${month}-01`);
  return first.toLocaleDateString(locale, { month: "long", year: "numeric", timeZone: "UTC" });
}

/** @param {number | null} redeals */
export function redealsText(redeals) {
  if (redeals === null) return t("Unlimited redeals");
  return redeals ? tCount("{count} redeal", "{count} redeals", redeals) : t("No redeal");
}

/** @type {Record<Status, string>} */
export const STATUS_TEXT = {
  waiting: tContext("status", "Not started"),
  playing: tContext("status", "Playing"),
  won: tContext("status", "Cleared"),
  stuck: tContext("status", "Stuck"),
  resigned: tContext("status", "Resigned"),
  timeout: tContext("status", "Out of time"),
};

/** A public league is called after its game, unless the operator names it. @param {string} name */
export function leagueName(name) {
  const title = name.match(/^Daily (.+)/)?.[1];
  const isUsual = title && [...games, ...variants].some((game) => game.title === tTerm(title));
  return isUsual ? t("Daily {game}", { game: tTerm(title) }) : name;
}
