/** What the page does when the server refuses its token. */

import { connection } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { showNotice } from "../router.js";
import { closeDialogs } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { load, save } from "../ui/storage.js";
import { button } from "../ui/widgets.js";

/** Saved before it replaces ours, in case the reply is lost. @param {string | null} token */
export function expectToken(token) {
  save("next-token", { token });
}

export function showSignedOut() {
  const next = load("next-token", { token: null }).token;
  if (next) {
    expectToken(null);
    remember({ token: next });
  }
  // Another tab may have replaced the token too.
  const held = connection.me.token;
  if (next || (held && held !== identity().token)) return location.reload();
  const startAfresh = () => {
    remember({ token: null });
    location.reload();
  };
  const signInAgain = () => {
    remember({ token: null, name: null });
    location.assign("/me");
  };
  closeDialogs();
  byId("offline").textContent = "";
  showNotice(
    "You are not signed in",
    connection.refusal,
    button("Continue as a new player", startAfresh, "primary"),
    button("Sign in again", signInAgain),
  );
}
