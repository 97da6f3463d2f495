/** What the page does when the server refuses its token. */

import { forget, identity, remember } from "../net/identity.js";
import { rooted } from "../net/paths.js";
import { showNotice, stopRouter } from "../router.js";
import { byId } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { noteWayBack } from "../ui/naming.js";
import { keyOf, load, save } from "../ui/storage.js";
import { button } from "../ui/widgets.js";

/** Saved before it replaces ours, in case the reply is lost. @param {string | null} token */
export function expectToken(token) {
  save("next-token", { token });
}

/** @param {Event} event */
export function showSignedOut(event) {
  const { reason, message } = /** @type {CustomEvent} */ (event).detail;
  const next = load("next-token", { token: null }).token;
  if (next) {
    expectToken(null);
    remember({ token: next });
    return location.reload();
  }
  // A guest who only looked around, long ago, has nothing to be told of.
  if (reason === "unknown_token" && !identity().name) return startAfresh();
  stopRouter();
  for (const id of ["offline", "seat"]) byId(id).textContent = "";
  // A private link may be opened in another tab.
  addEventListener("storage", ({ key }) => key === keyOf("identity") && location.reload());
  if (reason === "banned") showBan();
  else showWaysBack(reason === "signed_out" && message);
}

async function startAfresh() {
  await forget();
  location.reload();
}

/** It keeps the token, which works again if the ban is lifted. */
function showBan() {
  showNotice(
    t("You are banned from this site"),
    t(
      "A moderator or the site's operator has shut you out. Your results are kept, and if the ban is lifted you carry on as before.",
    ),
    button(t("Check again"), () => location.reload(), "primary"),
  );
}

/** @param {string | false} wasSignedOut The server's sentence, if so. */
function showWaysBack(wasSignedOut) {
  const signInAgain = async () => {
    await forget();
    noteWayBack();
    location.assign(rooted("/me"));
  };
  const why = wasSignedOut
    ? `${wasSignedOut} ${t("A passkey, or the new private link from that device, brings you back.")}`
    : t(
        "This site does not know the player that this browser remembers. They may have been erased, or have stayed away for a month without ever playing.",
      );
  showNotice(
    t("You are not signed in"),
    why,
    button(t("Sign in again"), signInAgain, wasSignedOut ? "primary" : ""),
    button(t("Continue as a new player"), startAfresh, wasSignedOut ? "" : "primary"),
  );
}
