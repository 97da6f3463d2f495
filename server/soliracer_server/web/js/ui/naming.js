/** A visitor starts as a guest, and must choose a name before playing with others. */

import { connection } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { showDialog } from "./dialog.js";
import { byId, h } from "./dom.js";
import { form, textField } from "./forms.js";
import { avatar, playerName } from "./people.js";
import { hint } from "./widgets.js";

export function showOwnName() {
  byId("me").replaceChildren(avatar(connection.me), playerName(connection.me));
  byId("me").ariaLabel = `${connection.me.name}: your name and settings`;
}

/** @param {{name: string}} news */
export function takeName({ name }) {
  connection.me = { ...connection.me, name };
  remember({ name });
  showOwnName();
}

/** @param {string} name */
export async function rename(name) {
  takeName(await connection.request("rename", { name }));
}

export function nameField() {
  const value = identity().name && connection.me.name;
  const attributes = { value, required: true, autocomplete: "nickname" };
  return textField("Your name", "player", { ...attributes, autofocus: !value });
}

/**
 * @param {string} verb What goes ahead once there is a name.
 * @param {import("./dom.js").Child[]} [reason]
 * @returns {Promise<boolean>} False if the player backs out, and then nothing may go ahead.
 */
export async function hasName(verb, reason = undefined) {
  if (identity().name) return true;
  let stayed = false;
  await showDialog("What shall we call you?", (close, closed) =>
    form(
      verb,
      async ({ player }) => {
        await rename(player);
        stayed = !closed.aborted;
        close();
      },
      reason && h("p", "", reason),
      nameField(),
      hint(
        "There is no sign-up: this browser remembers you. ",
        h("a", { href: "/me" }, "Played here before?"),
      ),
    ),
  );
  return stayed;
}
