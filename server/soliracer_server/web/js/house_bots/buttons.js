import { requestKey } from "../net/connection.js";
import { refill } from "../ui/dom.js";
import { capital } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { button, row } from "../ui/widgets.js";

const LEVELS = /** @type {const} */ (["easy", "medium", "hard", "master"]);

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function botButtons(followed, signal) {
  const buttons = LEVELS.map((level) => {
    const add = () => followed.act("add_bot", { level, key: requestKey() });
    return button([icon("plus"), `${capital(level)} bot`], add, "small");
  });
  const element = row();
  followed.track(signal, () => refill(element, followed.hosting && buttons));
  return element;
}
