/** What stands around every screen: the words of index.html, and the footer. */

import { byId, h } from "../ui/dom.js";
import { t, tContext } from "../ui/i18n.js";
import { languageSwitch } from "../ui/language.js";

export function drawFrame() {
  const link = (/** @type {string} */ href, /** @type {string} */ text) => h("a", { href }, text);
  byId("menu").ariaLabel = tContext("menu", "Main");
  byId("menu").replaceChildren(
    link("/leagues", t("Leagues")),
    link("/history", t("History")),
    link("/rules", t("Rules")),
    h("a", { href: "/me", id: "me" }, t("You")),
  );
  byId("screen").append(h("p", { class: "waiting", role: "status" }, t("Shuffling…")));
  byId("footer").replaceChildren(link("/about", t("About this site")), languageSwitch());
}
