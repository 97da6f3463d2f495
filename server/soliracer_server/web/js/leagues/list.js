import { connection } from "../net/connection.js";
import { show } from "../router.js";
import { h } from "../ui/dom.js";
import { button, heading, hint, panel, row } from "../ui/widgets.js";
import { leagueItem } from "./item.js";
import { showNewLeague } from "./settings.js";

/** @param {AbortSignal} signal */
export async function leaguesScreen(signal) {
  const { leagues } = await connection.request("leagues", {}, signal);
  const [open, own] = [true, false].map((wanted) =>
    leagues.filter((it) => it.public === wanted).map((it) => leagueItem(it)),
  );
  const page = h(
    "div",
    "page narrow",
    heading(
      "Leagues",
      "A new deal every day",
      hint("One attempt a day on a deal that can be won, and a season table each month."),
    ),
    open.length > 0 && panel("Open to all", h("ul", "list", open)),
    panel(
      "Your leagues",
      own.length
        ? h("ul", "list", own)
        : hint("A private league has deals of its own, for your family, club or office."),
      row(button("Found a league", showNewLeague, "primary")),
    ),
  );
  show("Leagues", page);
}
