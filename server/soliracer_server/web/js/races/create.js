/** Starting things: a live race, a challenge, or practice. */

import { chosenGame } from "../games/chooser.js";
import { serverNow } from "../net/clock.js";
import { connection, refusedAs, requestKey } from "../net/connection.js";
import { gameOf, rulesOf } from "../net/games.js";
import { identity } from "../net/identity.js";
import { go } from "../router.js";
import { newRaceFields, newRaceNotes } from "../slots.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { toast } from "../ui/feedback.js";
import { moment } from "../ui/format.js";
import { checkField, form, selectField, textField, valuesOf } from "../ui/forms.js";
import { t, tContext } from "../ui/i18n.js";
import { nameField, rename } from "../ui/naming.js";
import { introduceOnce } from "./help.js";
import { termsFields, termsFrom } from "./terms.js";
import { createWinnable } from "./winnable.js";

/** @import { RaceField, RaceKind } from "../slots.js" */
/** @import { Values } from "../ui/forms.js" */

const HOUR_S = 3600;
const LAST_DEAL_NUMBER = 2 ** 31 - 1;
const TITLES = {
  live: t("Start a race"),
  open: t("Challenge your friends"),
  practice: t("Practise"),
};
const VERBS = {
  live: t("Open the lobby"),
  open: t("Create the challenge"),
  practice: tContext("button: deal the cards", "Deal"),
};

/**
 * @param {() => Protocol.Create} terms Read again for each try, since a wait changes some.
 * @param {AbortSignal} signal
 * @returns {Promise<Race | null>} Null if the player gives up waiting.
 */
function create(terms, signal) {
  const key = requestKey();
  const fields = () => ({ ...terms(), key });
  return terms().winnable
    ? createWinnable(fields, signal)
    : connection.request("create", fields(), signal, toast);
}

/** Only so many relaxed games can wait. @param {string} why @param {AbortSignal} signal */
async function giveUpOldest(why, signal) {
  if (!(await confirmed(t("Give up your oldest game?"), why, t("Give it up")))) return false;
  const { races } = await connection.request("history", { relaxed: true, limit: 100 }, signal);
  for (const { race } of races.slice(-1)) await connection.request("resign", { race }, signal);
  return true;
}

/** @param {Protocol.Create} terms @param {AbortSignal} signal @returns {Promise<boolean>} Whether a game began. */
export async function practise(terms, signal) {
  let created;
  try {
    created = await create(() => ({ ...terms, countdown_s: 0 }), signal);
  } catch (error) {
    if (!refusedAs(error, "full") || error.reason !== "too_many_relaxed_games") throw error;
    return (await giveUpOldest(error.message, signal)) && practise(terms, signal);
  }
  if (!created) return false;
  if (!created.relaxed) {
    await introduceOnce(rulesOf(created));
    await connection.request("start", { race: created.race }, signal);
  }
  go(`/r/${created.race}`);
  return true;
}

/** A relaxed game always has undo. @param {Protocol.Create} terms @returns {Protocol.Create} */
function relax(terms) {
  return { ...terms, options: { ...terms.options, undo: true }, relaxed: true };
}

/** @returns {RaceField} */
export function closingField() {
  const sunday = new Date(serverNow());
  sunday.setDate(sunday.getDate() + 7 - (sunday.getDay() || 7));
  sunday.setHours(23, 59, 0, 0);
  if (sunday.getTime() - serverNow() < HOUR_S * 1000) sunday.setDate(sunday.getDate() + 7);
  const field = selectField(t("Open until"), "closes", [
    ["sunday", moment(sunday.getTime())],
    [HOUR_S, t("An hour from now")],
    [24 * HOUR_S, t("This time tomorrow")],
    [72 * HOUR_S, t("Three days from now")],
    [168 * HOUR_S, t("A week from now")],
  ]);
  const untilSunday = () => {
    const seconds = Math.ceil((sunday.getTime() - serverNow()) / 1000);
    if (seconds < 1) throw new Error(t("That closing time has passed. Choose another."));
    return seconds;
  };
  return { field, read: ({ closes }) => ({ closes_in_s: Number(closes) || untilSunday() }) };
}

/** @returns {RaceField} */
export function listedField() {
  const field = checkField(t("List it, so that anyone here can join"), "listed");
  return { field, read: ({ listed }) => ({ listed: Boolean(listed) }) };
}

/**
 * A seed or a number names its own deal, so the choice of a winnable one goes while there is one.
 * Only a game with numbered deals asks for a number.
 */
function dealFields() {
  const winnable = checkField(t("A deal that is known to be winnable"), "winnable", true);
  const seed = textField(t("Seed, to replay a deal"), "seed", {
    placeholder: t("A secret shuffle"),
  });
  const digits = { inputmode: "numeric", placeholder: t("Any, or one such as 617") };
  const number = textField(t("Deal number"), "number", digits);
  number.hidden = !chosenGame().numbered;
  /** @param {Values} values */
  const update = (values) => {
    number.hidden = !gameOf(values.game).numbered;
    winnable.hidden = Boolean(values.seed.trim() || (!number.hidden && values.number.trim()));
  };
  return { winnable, seed, number, update };
}

/** @param {Values} values */
function numberFrom(values) {
  const text = values.number.normalize("NFKC").replace(/^\s*#|[\s,]/g, "");
  if (!text || !gameOf(values.game).numbered) return null;
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > LAST_DEAL_NUMBER) {
    throw new Error(t("A deal number is a whole number from 1 to 2,147,483,647."));
  }
  if (values.seed.trim()) throw new Error(t("Give a deal number or a seed, not both."));
  if (!rulesOf(termsFrom(values)).numbered) {
    throw new Error(t("Numbered deals need the game's own decks and piles."));
  }
  return String(Number(text));
}

/** @param {Values} values */
function dealFrom(values) {
  const seed = numberFrom(values) ?? (values.seed.trim() || null);
  return { seed, winnable: !seed && Boolean(values.winnable) };
}

/** @param {RaceKind} kind */
export function showNewRace(kind) {
  const deal = dealFields();
  const added = newRaceFields.collect(kind).filter((it) => it !== false);
  const [basics, folded] = termsFields(deal.seed, ...added.map((it) => it.folded && it.field));
  basics.append(deal.number);
  showDialog(TITLES[kind], (_, closed) => {
    /** @param {Values} values */
    const submit = async (values) => {
      if ("player" in values) await rename(values.player);
      /** @returns {Protocol.Create} */
      const terms = () =>
        Object.assign(termsFrom(values), dealFrom(values), ...added.map((it) => it.read(values)));
      if (kind === "practice") return practise(values.relaxed ? relax(terms()) : terms(), closed);
      const created = await create(() => ({ ...terms(), mode: kind }), closed);
      if (created) go(`/r/${created.race}`);
    };
    const element = form(
      VERBS[kind],
      submit,
      kind !== "practice" && !identity().name && nameField(),
      basics,
      kind === "practice" && checkField(t("Relaxed: no clock, and undo of any move"), "relaxed"),
      folded,
      added.map((it) => !it.folded && it.field),
      deal.winnable,
      newRaceNotes.collect(kind),
    );
    for (const type of ["input", "change"]) {
      element.addEventListener(type, () => deal.update(valuesOf(element)));
    }
    return element;
  });
}
