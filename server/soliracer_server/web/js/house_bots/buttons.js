import { requestKey } from "../net/connection.js";
import { refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { button, row } from "../ui/widgets.js";

const LEVELS = /** @type {const} */ ([
  ["easy", t("Easy bot")],
  ["medium", t("Medium bot")],
  ["hard", t("Hard bot")],
  ["master", t("Master bot")],
]);

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function botButtons(followed, signal) {
  const buttons = LEVELS.map(([level, label]) => {
    const add = () => followed.act("add_bot", { level, key: requestKey() });
    return button([icon("plus"), label], add, "small");
  });
  const element = row();
  followed.track(signal, () => refill(element, followed.hosting && buttons));
  return element;
}
