import { connection } from "../net/connection.js";
import { pagedRaces } from "../races/lists.js";
import { show } from "../router.js";
import { historyPanels } from "../slots.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { heading } from "../ui/widgets.js";

/** @param {AbortSignal} signal */
export async function historyScreen(signal) {
  const races = await pagedRaces(
    (page) => connection.request("history", page, signal),
    t("Your races will be listed here, each with its results and replays."),
  );
  show(
    t("Your races"),
    h(
      "div",
      "page narrow",
      heading(t("History"), t("Your races")),
      h("div", "panel", races),
      historyPanels.collect(),
    ),
  );
}
