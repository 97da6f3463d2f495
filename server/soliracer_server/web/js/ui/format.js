/** Numbers, times and terms as people read them. */

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capital(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** `+12`, `−7` or `±0`. @param {number} change */
export function signed(change) {
  return `${change > 0 ? "+" : change < 0 ? "−" : "±"}${Math.abs(change)}`;
}

/** @param {number} rank */
export function ordinal(rank) {
  const teen = rank % 100 > 10 && rank % 100 < 14;
  return `${rank}${(!teen && ["th", "st", "nd", "rd"][rank % 10]) || "th"}`;
}

/** `4:07`, or `1:04:07`. @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return plural(Math.max(0, Math.round(seconds)), "second");
  if (seconds < 7200) return plural(Math.round(seconds / 60), "minute");
  if (seconds < 172800) return plural(Math.round(seconds / 3600), "hour");
  return plural(Math.round(seconds / 86400), "day");
}

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "short", day: "numeric", month: "short" };

/** @param {number} epochMs */
export function moment(epochMs) {
  return new Date(epochMs).toLocaleString("en-GB", { ...DAY, hour: "2-digit", minute: "2-digit" });
}

/** @param {string} day Such as `2026-03-29`. */
export function dayName(day) {
  return new Date(day).toLocaleDateString("en-GB", { ...DAY, timeZone: "UTC" });
}

/** @param {string} month Such as `2026-03`. */
export function monthName(month) {
  const first = new Date(`${month}-01`);
  return first.toLocaleDateString("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
}

/** @param {number | null} redeals */
export function redealsText(redeals) {
  if (redeals === null) return "Unlimited redeals";
  return redeals ? plural(redeals, "redeal") : "No redeal";
}

/** @type {Record<Status, string>} */
export const STATUS_TEXT = {
  waiting: "Not started",
  playing: "Playing",
  won: "Cleared",
  stuck: "Stuck",
  resigned: "Resigned",
  timeout: "Out of time",
};
