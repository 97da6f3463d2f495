/** `/me`: the player's name and settings. */

import { cardElement } from "../board/art.js";
import { connection } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { fromFragment } from "../net/links.js";
import { reopen, show } from "../router.js";
import { meLeads, mePanels } from "../slots.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { form } from "../ui/forms.js";
import { t } from "../ui/i18n.js";
import { nameField, rename } from "../ui/naming.js";
import { preferencesForm } from "../ui/preferences.js";
import { heading, panel } from "../ui/widgets.js";

/** @param {AbortSignal} signal */
export function meScreen(signal) {
  // Only the fragment changed, so the page has not started afresh.
  if (fromFragment("token")) return location.reload();
  const saveName = async (/** @type {import("../ui/forms.js").Values} */ { player }) => {
    const isFirst = !identity().name;
    await rename(player);
    // One with a name is offered other things.
    if (isFirst) await reopen();
    toast(t("Your name is saved."));
  };
  const naming = form(t("Save"), saveName, nameField());
  naming.classList.add("inline");
  const samples = h("div", "spread", ["AS", "KH", "QC", "JD", "TH", "??"].map(cardElement));
  const page = h(
    "div",
    "page narrow",
    heading(t("Player #{tag}", { tag: connection.me.player.slice(-4) }), t("You")),
    meLeads.collect(signal),
    panel(t("Name"), naming),
    panel(t("Board"), preferencesForm(), samples),
    mePanels.collect(signal),
  );
  show(t("You"), page);
}
