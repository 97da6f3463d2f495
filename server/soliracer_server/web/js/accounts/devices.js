/** Signing out everywhere else. */

import { connection } from "../net/connection.js";
import { keepInCookie, remember } from "../net/identity.js";
import { expectToken } from "../players/signed-out.js";
import { reopen } from "../router.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/feedback.js";
import { t } from "../ui/i18n.js";
import { button, hint, panel, row } from "../ui/widgets.js";

const TOKEN_BYTES = 16;

async function signOutElsewhere() {
  const warning = t(
    "Your other devices will be signed out, and your private link will change. Your passkeys will still sign in, so remove any that you do not know.",
  );
  if (!(await confirmed(t("Sign out everywhere else?"), warning, t("Sign them out")))) return;
  const bytes = [...crypto.getRandomValues(new Uint8Array(TOKEN_BYTES))];
  const token = bytes.map((it) => it.toString(16).padStart(2, "0")).join("");
  expectToken(token);
  try {
    connection.me = await connection.request("replace_token", { token });
    remember({ token });
    await keepInCookie(token);
  } finally {
    expectToken(null);
  }
  await reopen();
  toast(t("You are signed out everywhere else."));
}

export function devicesPanel() {
  return panel(
    t("Other devices"),
    hint(t("If you have lost a device, or somebody else has seen your private link:")),
    row(button(t("Sign out everywhere else"), signOutElsewhere)),
  );
}
