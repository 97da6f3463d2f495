/** `/about`: who runs the site, and what it stores. */

import { fetchPath } from "../net/paths.js";
import { route, SITE_NAME, show } from "../router.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { heading, linkButton, panel, row } from "../ui/widgets.js";

/** An address is a link, and anything else stays text. @param {string} contact */
function contactLine(contact) {
  const isEmail = /^[^\s@:/]+@[^\s@/]+$/.test(contact);
  const href = isEmail ? `mailto:${contact}` : /^https?:\/\/\S+$/i.test(contact) && contact;
  return h("p", { dir: "auto" }, href ? h("a", { href }, contact) : contact);
}

/** @param {{chat_days: number, report_days: number, log_days: number, guest_days: number}} kept */
function whatIsStored({ chat_days, report_days, log_days, guest_days }) {
  const points = [
    t(
      "Your name, your games with every move, your ratings, your leagues and cups, and whom you block. Other players see your name and your results.",
    ),
    t(
      "A key that tells the site who you are, in this browser's storage and in one cookie, and any passkeys that you add. There is no email address, advertising or tracking.",
    ),
    t(
      "Chat for {chat} days, a report for up to {reports} days, and what a moderator did for {actions} days.",
      { chat: chat_days, reports: report_days, actions: log_days },
    ),
    t(
      "Of your network address only a keyed hash, while a rated race or a public daily of yours lasts.",
    ),
    t("A league's organiser may have names and results posted to the league's own chat service."),
    t(
      "A guest who never plays is deleted after {days} days away. Anybody can download their data or erase themself. The operator's older backups keep it until they are deleted.",
      { days: guest_days },
    ),
  ];
  const list = h(
    "ul",
    "stack tight stored",
    points.map((it) => h("li", "", it)),
  );
  return panel(t("What is stored"), list, row(linkButton(t("Your data"), "/me")));
}

route("/about", async (signal) => {
  const response = await fetchPath("/api/about", { signal }).catch(() => null);
  if (!response?.ok) throw new Error(t("The server cannot be reached."));
  /** @type {{about: string[], contact: string | null, kept: any}} */
  const { about, contact, kept } = await response.json();
  const page = h(
    "div",
    "page narrow",
    heading(t("About this site"), SITE_NAME),
    about.map((paragraph) => h("p", { dir: "auto" }, paragraph)),
    contact && panel(t("Contact"), contactLine(contact)),
    whatIsStored(kept),
  );
  show(t("About this site"), page);
});
