/** An invitation shows on any screen but the board, and takes no focus. */

import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { go } from "../router.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { playerName } from "../ui/people.js";
import { button, row } from "../ui/widgets.js";

const SHOWN_MS = 60_000;

export function listenForInvitations() {
  const holder = h("div", { id: "invitation", role: "status" });
  const always = new AbortController().signal;
  document.body.append(holder);
  connection.on("invited", always, (invited) => {
    const { race, game, rated } = invited;
    const what = `a ${rated ? "rated race" : "race"} of ${gameOf(game).title}`;
    const join = () => {
      notice.remove();
      go(`/r/${race}`);
    };
    const decline = () => {
      notice.remove();
      return connection.request("decline", { race });
    };
    const notice = h(
      "div",
      "panel",
      h("p", "", playerName(invited), ` invites you to ${what}.`),
      row(button("Join", join, "primary small"), button("Decline", decline, "small")),
    );
    holder.replaceChildren(notice);
    setTimeout(() => notice.remove(), SHOWN_MS);
  });
  connection.on("declined", always, ({ name, bot }) => {
    toast(`\u2068${name}\u2069 ${bot ? "cannot play just now" : "has declined your invitation"}.`);
  });
}
