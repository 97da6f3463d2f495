import { connection } from "../net/connection.js";
import { show } from "../router.js";
import { every, h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { button, heading, hint, panel, row } from "../ui/widgets.js";
import { keepTrue } from "./followed.js";
import { showNewLeague } from "./settings.js";
import { leagueItem } from "./summaries.js";

/** @param {AbortSignal} signal */
export async function leaguesScreen(signal) {
  const [open, own] = [h("div", "contents"), h("div")];
  /** @type {League[]} */
  let leagues = [];
  const draw = () => {
    const [anyones, ours] = [true, false].map((wanted) =>
      leagues.filter((it) => it.public === wanted).map((it) => leagueItem(it)),
    );
    const none = hint(t("A private league has deals of its own, for your family, club or office."));
    refill(open, anyones.length > 0 && panel(t("Open to all"), h("ul", "list", anyones)));
    refill(own, ours.length ? h("ul", "list", ours) : none);
  };
  const load = async () => {
    ({ leagues } = await connection.request("leagues", { last_day: true }, signal));
    draw();
    return leagues;
  };
  await keepTrue(signal, () => true, load);
  every(1000, signal, draw);
  const page = h(
    "div",
    "page narrow",
    heading(
      t("Leagues"),
      t("A new deal every day"),
      hint(t("One attempt a day on a deal that can be won, and a season table each month.")),
    ),
    open,
    panel(t("Your leagues"), own, row(button(t("Found a league"), showNewLeague, "primary"))),
  );
  show(t("Leagues"), page);
}
