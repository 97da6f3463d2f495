/** A private league's two links. */

import { publicLink } from "../net/links.js";
import { copyField, localWarning } from "../ui/copy.js";
import { h, refill } from "../ui/dom.js";
import { t, tParts } from "../ui/i18n.js";
import { button, hint, panel, row } from "../ui/widgets.js";
import { organising, sendIfAgreed } from "./followed.js";

const LINKS = {
  invite: {
    name: t("Invitation link"),
    about: (/** @type {Element} */ link) => tParts("{link} lets people join.", { link }),
    label: t("Replace the invitation link"),
  },
  view: {
    name: t("Read-only link"),
    about: (/** @type {Element} */ link) =>
      tParts("{link} lets people watch, and not play.", { link }),
    label: t("Replace the read-only link"),
  },
};

/** @param {League} league @param {"invite" | "view"} which */
function linkField(league, which) {
  const key = league[`${which}_link`];
  if (!key || (which === "invite" && league.ended)) return null;
  const { name, about, label } = LINKS[which];
  const replace = () => sendIfAgreed(label, "replace_link", { league: league.league, which });
  return h(
    "div",
    "stack tight",
    hint(about(h("strong", "", name))),
    copyField(name, publicLink(`/l/${league.league}#${which}=${key}`)),
    organising(league) && row(button(label, replace, "small")),
  );
}

/** @param {import("./followed.js").FollowedLeague} current @param {AbortSignal} signal */
export function linksPanel(current, signal) {
  const fields = h("div", "stack");
  current.track(signal, () =>
    refill(fields, linkField(current.league, "invite"), linkField(current.league, "view")),
  );
  const how = h("a", { href: "/me" }, t("a passkey or your private link"));
  return panel(
    t("Links"),
    fields,
    localWarning(publicLink("")),
    hint(
      organising(current.league)
        ? tParts("This browser knows you as an organiser. On another, sign in with {how}.", { how })
        : tParts("This browser knows you as a member. On another, sign in with {how}.", { how }),
    ),
  );
}
