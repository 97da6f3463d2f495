/** Starting things: a live race, a challenge, or practice. */

import { serverNow } from "../net/clock.js";
import { connection, requestKey } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { identity } from "../net/identity.js";
import { go } from "../router.js";
import { showDialog } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { moment } from "../ui/format.js";
import { checkField, form, selectField, textField } from "../ui/forms.js";
import { nameField, rename } from "../ui/naming.js";
import { prefer } from "../ui/preferences.js";
import { introduceOnce } from "./help.js";
import { termsFields, termsFrom } from "./terms.js";

const HOUR_S = 3600;
const TITLES = { live: "Start a race", open: "Challenge your friends", practice: "Practise" };
const VERBS = { live: "Open the lobby", open: "Create the challenge", practice: "Deal" };

/** @param {object} terms @param {AbortSignal} signal @param {(why: string) => void} [onDelay] */
export async function practise(terms, signal, onDelay = toast) {
  const fields = { ...terms, countdown_s: 0, key: requestKey() };
  const { race, game } = await connection.request("create", fields, signal, onDelay);
  await introduceOnce(gameOf(game));
  await connection.request("start", { race }, signal);
  go(`/r/${race}`);
}

function closingField() {
  const sunday = new Date(serverNow());
  sunday.setDate(sunday.getDate() + 7 - (sunday.getDay() || 7));
  sunday.setHours(23, 59, 0, 0);
  if (sunday.getTime() - serverNow() < HOUR_S * 1000) sunday.setDate(sunday.getDate() + 7);
  return selectField("Open until", "closes", [
    [Math.ceil((sunday.getTime() - serverNow()) / 1000), moment(sunday.getTime())],
    [HOUR_S, "An hour from now"],
    [24 * HOUR_S, "This time tomorrow"],
    [72 * HOUR_S, "Three days from now"],
    [168 * HOUR_S, "A week from now"],
  ]);
}

/** @param {keyof typeof TITLES} kind */
export function showNewRace(kind) {
  const shared = kind !== "practice";
  const progress = h("p", { class: "hint", role: "status" });
  const tell = (/** @type {string} */ text) => refill(progress, text);
  showDialog(TITLES[kind], (_, closed) => {
    /** @param {import("../ui/forms.js").Values} values */
    const create = async (values) => {
      const [seed, winnable] = [values.seed.trim() || null, Boolean(values.winnable)];
      if (seed && winnable) throw new Error("Choose either a winnable deal or a seed of your own.");
      prefer({ game: values.game });
      if ("player" in values) await rename(values.player);
      const terms = { ...termsFrom(values), seed, winnable, listed: Boolean(values.listed) };
      tell(winnable ? "Looking for a deal that can be won…" : "");
      if (!shared) return practise(terms, closed, tell);
      const closes_in_s = values.closes ? Number(values.closes) : null;
      const fields = { ...terms, mode: kind, closes_in_s, key: requestKey() };
      go(`/r/${(await connection.request("create", fields, closed, tell)).race}`);
    };
    return form(
      VERBS[kind],
      create,
      shared && !identity().name && nameField(),
      termsFields(textField("Seed, to replay a deal", "seed", { placeholder: "A secret shuffle" })),
      kind === "open" && closingField(),
      checkField("A deal that is known to be winnable", "winnable"),
      shared && checkField("List it, so that anyone here can join", "listed"),
      progress,
    );
  });
}
