/** What the page does when the server refuses its token. */

import { connection } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { showNotice, stopRouter } from "../router.js";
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
  stopRouter();
  for (const id of ["offline", "seat"]) byId(id).textContent = "";
  if (connection.refusal.includes("banned")) showBan();
  else showWaysBack();
}

/** It keeps the token, which works again if the ban is lifted. */
function showBan() {
  showNotice(
    "You are banned from this site",
    "A moderator or the site's operator has shut you out. Your results are kept, and if the ban is lifted you carry on as before.",
    button("Check again", () => location.reload(), "primary"),
  );
}

function showWaysBack() {
  const startAfresh = () => {
    remember({ token: null });
    location.reload();
  };
  const signInAgain = () => {
    remember({ token: null, name: null });
    location.assign("/me");
  };
  const wasSignedOut = connection.refusal.includes("signed out");
  const why = wasSignedOut
    ? `${connection.refusal} A passkey, or the new private link from that device, brings you back.`
    : "This site does not know the player that this browser remembers, who may have been erased.";
  showNotice(
    "You are not signed in",
    why,
    button("Sign in again", signInAgain, wasSignedOut ? "primary" : ""),
    button("Continue as a new player", startAfresh, wasSignedOut ? "" : "primary"),
  );
}
