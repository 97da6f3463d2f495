/** The form that schedules a cup, or changes one. */

import { chosenGame, gameListField, gamesFrom } from "../games/chooser.js";
import { houseRules, optionsFrom } from "../games/house-rules.js";
import { same } from "../games/words.js";
import { serverNow } from "../net/clock.js";
import { connection, requestKey } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { clockField } from "../races/terms.js";
import { go } from "../router.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { changesFrom, checkField, form, selectField, textField, valuesOf } from "../ui/forms.js";
import { t } from "../ui/i18n.js";
import { hint } from "../ui/widgets.js";
import { boardsField, boardsFrom } from "../watching/terms.js";
import { FORMATS, REPEATS, UNRATED } from "./words.js";

/** @import { FollowedCup } from "./followed.js" */
/** @import { Values } from "../ui/forms.js" */
/** @typedef {Pick<Cup, "name" | "starts_at" | "games" | "options" | "format" | "rounds" | "time_limit_s" | "break_s" | "winnable" | "show_boards_s" | "listed" | "repeat">} Settings */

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

/**
 * House rules are offered for a cup of one game, and a note says when it will not be rated.
 * @param {string} verb @param {Settings} now @param {string | null} leagueZone Null outside a league.
 * @param {(settings: Settings, changes: Partial<Settings>) => unknown} submit
 */
function cupForm(verb, now, leagueZone, submit) {
  const [rules, note] = [h("div"), h("p", { class: "hint", role: "status" })];
  const folded = h("details", "", h("summary", "", t("House rules")), rules);
  const save = (/** @type {Values} */ values) => {
    const settings = settingsFrom(values, now);
    return submit(settings, changesFrom(opened, settings));
  };
  const element = form(verb, save, fields(now, leagueZone), folded, note);
  let shown = "";
  const follow = () => {
    const [game, other] = new Set(gamesFrom(valuesOf(element)));
    folded.hidden = Boolean(other);
    if (game !== shown)
      rules.replaceChildren(houseRules(gameOf(game), game === now.games[0] ? now.options : {}));
    shown = game;
    note.textContent = whyUnrated(valuesOf(element), now);
  };
  // A game is added or removed by a click.
  for (const type of ["change", "click"]) element.addEventListener(type, follow);
  follow();
  const opened = settingsFrom(valuesOf(element), now);
  return element;
}

/** @param {Values} values @param {Settings} before */
function whyUnrated(values, before) {
  try {
    const { options, show_boards_s, time_limit_s } = settingsFrom(values, before);
    if (!same(options, {})) return UNRATED.house_rules;
    return (show_boards_s ?? time_limit_s) < time_limit_s ? UNRATED.boards : "";
  } catch {
    return ""; // The fields of house rules show their own mistakes.
  }
}

/** @param {Settings} now @param {string | null} leagueZone */
function fields(now, leagueZone) {
  const start = { type: "datetime-local", required: true, value: localTime(now.starts_at) };
  const rounds = { type: "number", min: 1, max: 20, required: true, value: now.rounds };
  const repeats = Object.entries({ "": t("Once"), ...REPEATS });
  const when = [
    textField(t("Starts"), "starts", start),
    leagueZone && selectField(t("Repeats"), "repeat", repeats, now.repeat),
  ];
  const main = [
    selectField(t("Format"), "format", Object.entries(FORMATS), now.format),
    textField(t("Rounds"), "rounds", rounds),
    clockField(now.time_limit_s),
  ];
  const more = [
    selectField(t("Break"), "break", choicesOf(BREAKS_S, now.break_s, duration), now.break_s),
    boardsField(now.show_boards_s),
    checkField(t("Winnable deals"), "winnable", now.winnable),
  ];
  return [
    textField(t("Name"), "name", { required: true, value: now.name, autofocus: true }),
    h("div", "fields", when),
    hint(
      t("The time is this device's."),
      leagueZone && ` ${t("A series keeps it in {zone}.", { zone: leagueZone })}`,
    ),
    gameListField(now.games),
    h("div", "fields", main),
    !leagueZone && checkField(t("List it for anyone to find"), "listed", now.listed),
    h("details", "", h("summary", "", t("More")), h("div", "fields", more)),
  ];
}

/** @param {Values} values @param {Settings} before @returns {Settings} */
function settingsFrom(values, before) {
  const isSameStart = values.starts === localTime(before.starts_at);
  const games = gamesFrom(values);
  const ofSeveral = same(games, before.games) ? before.options : {};
  return {
    name: values.name,
    starts_at: isSameStart ? before.starts_at : new Date(values.starts).getTime(),
    games,
    options: new Set(games).size > 1 ? ofSeveral : optionsFrom(games[0], values),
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
    games: [league?.game ?? chosenGame().game],
    options: league?.options ?? {},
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
  showDialog(t("Schedule a cup"), (_, closed) => {
    const create = async (/** @type {Settings} */ settings) => {
      const home = league ? { league: league.league } : { time_zone: ownZone() };
      const all = { ...settings, ...home, key };
      go(`/c/${(await connection.request("create_cup", all, closed)).cup}`);
    };
    return cupForm(t("Schedule it"), usual, league?.time_zone ?? null, create);
  });
}

/** @param {FollowedCup} followed */
export function showCupSettings(followed) {
  const { cup } = followed;
  showDialog(t("Change the cup"), (close) =>
    cupForm(t("Save"), cup, cup.league && cup.time_zone, (_, changes) =>
      followed.act("update_cup", changes).then(close),
    ),
  );
}
