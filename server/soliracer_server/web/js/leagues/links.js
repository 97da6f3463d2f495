/** A private league's two links. */

import { publicLink } from "../net/links.js";
import { copyField, localWarning } from "../ui/copy.js";
import { h, refill } from "../ui/dom.js";
import { button, hint, panel, row } from "../ui/widgets.js";
import { organising, sendIfAgreed } from "./followed.js";

/** @param {League} league @param {"invite" | "view"} which @param {string} name @param {string} about */
function linkField(league, which, name, about) {
  const key = league[`${which}_link`];
  if (!key || (which === "invite" && league.ended)) return null;
  const label = `Replace the ${name.toLowerCase()}`;
  const replace = () => sendIfAgreed(label, "replace_link", { league: league.league, which });
  return h(
    "div",
    "stack tight",
    hint(h("strong", "", name), ` ${about}`),
    copyField(name, publicLink(`/l/${league.league}#${which}=${key}`)),
    organising(league) && row(button(label, replace, "small")),
  );
}

/** @param {import("./followed.js").FollowedLeague} current @param {AbortSignal} signal */
export function linksPanel(current, signal) {
  const fields = h("div", "stack");
  current.track(signal, () =>
    refill(
      fields,
      linkField(current.league, "invite", "Invitation link", "lets people join."),
      linkField(current.league, "view", "Read-only link", "lets people watch, and not play."),
    ),
  );
  return panel(
    "Links",
    fields,
    localWarning(publicLink("")),
    hint(
      `This browser knows you as ${organising(current.league) ? "an organiser" : "a member"}. On another, sign in with `,
      h("a", { href: "/me" }, "a passkey or your private link"),
      ".",
    ),
  );
}
