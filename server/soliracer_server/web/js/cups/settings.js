/** The form that schedules a cup, or changes one. */

import { serverNow } from "../net/clock.js";
import { connection, requestKey } from "../net/connection.js";
import { gameOf, games } from "../net/games.js";
import { clockField } from "../races/terms.js";
import { go } from "../router.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { changesFrom, checkField, form, selectField, textField } from "../ui/forms.js";
import { preferences } from "../ui/preferences.js";
import { hint } from "../ui/widgets.js";
import { boardsField, boardsFrom } from "../watching/terms.js";
import { FORMATS, REPEATS } from "./words.js";

/** @import { FollowedCup } from "./followed.js" */
/** @import { Values } from "../ui/forms.js" */
/** @typedef {Pick<Cup, "name" | "starts_at" | "game" | "format" | "rounds" | "time_limit_s" | "break_s" | "winnable" | "show_boards_s" | "listed" | "repeat">} Settings */

const QUARTER_HOUR_MS = 900_000;
const ROUND_S = 600;
const BREAKS_S = [15, 30, 60, 120, 300, 600];

/** As a `datetime-local` field has it. @param {number} epochMs */
function localTime(epochMs) {
  const offsetMs = new Date(epochMs).getTimezoneOffset() * 60_000;
  return new Date(epochMs - offsetMs).toISOString().slice(0, 16);
}

/** @param {number[]} usual @param {number | null} chosen @param {(seconds: number) => string} text */
function choicesOf(usual, chosen, text) {
  const all = [...new Set([...usual, chosen ?? usual[0]])].sort((a, b) => a - b);
  return all.map((it) => /** @type {[unknown, string]} */ ([it, text(it)]));
}

/** @param {Settings} now @param {string | null} leagueZone Null outside a league. */
function fields(now, leagueZone) {
  const start = { type: "datetime-local", required: true, value: localTime(now.starts_at) };
  const rounds = { type: "number", min: 1, max: 20, required: true, value: now.rounds };
  const titles = games.map((it) => /** @type {[string, string]} */ ([it.game, it.title]));
  const repeats = Object.entries({ "": "Once", ...REPEATS });
  const main = [
    textField("Starts", "starts", start),
    leagueZone && selectField("Repeats", "repeat", repeats, now.repeat),
    selectField("Game", "game", titles, now.game),
    selectField("Format", "format", Object.entries(FORMATS), now.format),
    textField("Rounds", "rounds", rounds),
    clockField(now.time_limit_s),
  ];
  const more = [
    selectField("Break", "break", choicesOf(BREAKS_S, now.break_s, duration), now.break_s),
    boardsField(now.show_boards_s),
    checkField("Winnable deals", "winnable", now.winnable),
  ];
  return [
    textField("Name", "name", { required: true, value: now.name, autofocus: true }),
    h("div", "fields", main),
    hint("The time is this device's.", leagueZone && ` A series keeps it in ${leagueZone}.`),
    !leagueZone && checkField("List it for anyone to find", "listed", now.listed),
    h("details", "", h("summary", "", "More"), h("div", "fields", more)),
  ];
}

/** @param {Values} values @param {Settings} before @returns {Settings} */
function settingsFrom(values, before) {
  const isSameStart = values.starts === localTime(before.starts_at);
  return {
    name: values.name,
    starts_at: isSameStart ? before.starts_at : new Date(values.starts).getTime(),
    game: values.game,
    format: /** @type {Cup["format"]} */ (values.format),
    rounds: Number(values.rounds),
    time_limit_s: Number(values.clock),
    break_s: Number(values.break),
    winnable: Boolean(values.winnable),
    ...boardsFrom(values),
    listed: Boolean(values.listed),
    repeat: /** @type {Cup["repeat"]} */ (values.repeat || null),
  };
}

/** For the time in a link's preview. A browser that cannot name its zone says what no list has. */
function ownZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return Intl.supportedValuesOf("timeZone").includes(timeZone) ? timeZone : null;
}

/** @param {League | null} league */
export function showNewCup(league) {
  /** @type {Settings} */
  const usual = {
    name: "",
    starts_at: (Math.ceil(serverNow() / QUARTER_HOUR_MS) + 1) * QUARTER_HOUR_MS,
    game: gameOf(league?.game ?? preferences.game).game,
    format: "points",
    rounds: 5,
    time_limit_s: ROUND_S,
    break_s: 60,
    winnable: true,
    show_boards_s: null,
    listed: true,
    repeat: null,
  };
  const key = requestKey();
  showDialog("Schedule a cup", (_, closed) => {
    const create = async (/** @type {Values} */ values) => {
      const home = league ? { league: league.league } : { time_zone: ownZone() };
      const all = { ...settingsFrom(values, usual), ...home, key };
      go(`/c/${(await connection.request("create_cup", all, closed)).cup}`);
    };
    return form("Schedule it", create, fields(usual, league?.time_zone ?? null));
  });
}

/** @param {FollowedCup} followed */
export function showCupSettings(followed) {
  const { cup } = followed;
  showDialog("Change the cup", (close) => {
    const save = (/** @type {Values} */ values) =>
      followed.act("update_cup", changesFrom(cup, settingsFrom(values, cup))).then(close);
    return form("Save", save, fields(cup, cup.league && cup.time_zone));
  });
}
