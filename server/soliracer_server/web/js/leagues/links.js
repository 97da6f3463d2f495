/** A private league's two links. */

import { connection } from "../net/connection.js";
import { publicLink } from "../net/links.js";
import { copyField, localWarning } from "../ui/copy.js";
import { h, refill } from "../ui/dom.js";
import { hint, panel, row } from "../ui/widgets.js";
import { organising } from "./changes.js";
import { guarded } from "./guarded.js";

/** @param {League} league @param {"invite" | "view"} which @param {string} name @param {string} about */
function linkField(league, which, name, about) {
  const key = league[`${which}_link`];
  if (!key || (which === "invite" && league.ended)) return null;
  const replace = () => connection.request("replace_link", { league: league.league, which });
  const label = `Replace the ${name.toLowerCase()}`;
  return h(
    "div",
    "stack tight",
    hint(h("strong", "", name), ` ${about}`),
    copyField(name, publicLink(`/l/${league.league}#${which}=${key}`)),
    organising(league) && row(guarded(label, ["The old link stops working at once."], replace)),
  );
}

/** @param {import("./changes.js").FollowedLeague} current @param {AbortSignal} signal */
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
      `A browser can forget that you are ${organising(current.league) ? "an organiser" : "a member"}. Keep `,
      h("a", { href: "/me" }, "a passkey or your private link"),
      ", to get back in.",
    ),
  );
}
