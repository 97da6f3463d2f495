/** A visitor starts as a guest, and must choose a name before playing with others. */

import { connection } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { here } from "../net/paths.js";
import { showDialog } from "./dialog.js";
import { byId, h } from "./dom.js";
import { toast } from "./feedback.js";
import { form, textField } from "./forms.js";
import { t } from "./i18n.js";
import { languageSwitch } from "./language.js";
import { avatar, nameOf, playerName, showName } from "./people.js";
import { load, save } from "./storage.js";
import { hint } from "./widgets.js";

const WAY_BACK_MS = 15 * 60_000;

export function showOwnName() {
  byId("me").replaceChildren(avatar(connection.me), playerName(connection.me));
  byId("me").ariaLabel = t("{name}: your name and settings", { name: nameOf(connection.me) });
}

/** @param {string} name */
function setName(name) {
  connection.me = { ...connection.me, name };
  remember({ name });
  showName(connection.me);
  showOwnName();
}

/** A change that was not made on this page. @param {{name: string, by_moderator?: boolean}} news */
export function takeName({ name, by_moderator }) {
  setName(name);
  const values = { name: `\u2068${name}\u2069` };
  toast(
    by_moderator
      ? t("A moderator has changed your name to {name}.", values)
      : t("Your name has been changed to {name}.", values),
  );
}

/** Signing in will end where the player is now. */
export function noteWayBack() {
  const path = location.pathname + location.search + location.hash;
  if (here() !== "/me") save("way-back", { path, at: Date.now() });
}

export function takeWayBack() {
  const { path, at } = load("way-back", { path: "/me", at: 0 });
  save("way-back", {});
  return Date.now() - at < WAY_BACK_MS ? location.origin + path : "/me";
}

/** Null once the player has a name. */
export function signInLink() {
  if (identity().name) return null;
  return h("a", { href: "/me", onclick: noteWayBack }, t("Played here before? Sign in"));
}

/** @param {string} name */
export async function rename(name) {
  setName((await connection.request("rename", { name })).name);
}

export function nameField() {
  const value = identity().name && connection.me.name;
  const attributes = { value, required: true, autocomplete: "nickname" };
  return textField(t("Your name"), "player", { ...attributes, autofocus: !value });
}

/**
 * @param {string} verb What goes ahead once there is a name.
 * @param {import("./dom.js").Child[]} [reason]
 * @returns {Promise<boolean>} False if the player backs out, and then nothing may go ahead.
 */
export async function hasName(verb, reason = undefined) {
  if (identity().name) return true;
  let stayed = false;
  await showDialog(t("What shall we call you?"), (close, closed) =>
    form(
      verb,
      async ({ player }) => {
        await rename(player);
        stayed = !closed.aborted;
        close();
      },
      reason && h("p", "", reason),
      nameField(),
      hint(t("There is no sign-up: this browser remembers you."), " ", signInLink()),
      hint(languageSwitch()),
    ),
  );
  return stayed;
}
