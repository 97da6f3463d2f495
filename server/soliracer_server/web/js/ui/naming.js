/** A visitor starts with a made-up name, and is asked for their own before others will see it. */

import { connection } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { showDialog } from "./dialog.js";
import { byId, h } from "./dom.js";
import { form, textField } from "./forms.js";
import { avatar } from "./people.js";
import { hint } from "./widgets.js";

export function showOwnName() {
  byId("me").replaceChildren(avatar(connection.me), h("bdi", "own-name", connection.me.name));
  byId("me").ariaLabel = `${connection.me.name}: your name and settings`;
}

/** @param {string} name Blank keeps the present one. */
export async function rename(name) {
  if (name.trim()) connection.me = await connection.request("rename", { name });
  remember({ name: connection.me.name });
  showOwnName();
}

export function nameField() {
  const value = identity().name && connection.me.name;
  const attributes = { value, placeholder: connection.me.name, autocomplete: "nickname" };
  return textField("Your name", "player", { ...attributes, autofocus: !value });
}

/** Resolves when the player has a name of their own, or has declined to choose one. */
export async function askName() {
  if (identity().name) return;
  await showDialog("What shall we call you?", (close) =>
    form(
      "Continue",
      ({ player }) => rename(player).then(close),
      nameField(),
      hint("There is no sign-up: this browser remembers you."),
    ),
  );
}
