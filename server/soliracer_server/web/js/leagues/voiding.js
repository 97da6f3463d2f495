/** What an organiser can do to a tournament's entries. */

import { confirmed } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { personTag } from "../ui/people.js";
import { button, iconButton } from "../ui/widgets.js";

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function voiding(followed, signal) {
  const list = h("div", "stack tight");

  /** @param {Standing} entry @param {boolean} struck */
  const set = async ({ player }, struck) => {
    await followed.act("void", { player, void: struck });
    await refresh();
  };

  const refresh = async () => {
    const { voided } = await followed.ask("table", { limit: 1 }, signal);
    const items = voided.map((entry) =>
      h(
        "li",
        { "data-player": entry.player },
        personTag(entry, [...voided, ...followed.rows]),
        h("span", "state", plural(entry.score, "card")),
        button("Restore", () => set(entry, false), "small", {
          "aria-label": `Restore ${entry.name}'s entry`,
        }),
      ),
    );
    refill(list, items.length > 0 && [h("h3", "", "Voided"), h("ul", "list", items)]);
  };

  /** @param {Standing} entry */
  const voidButton = (entry) => {
    const text = [
      h("bdi", "", entry.name),
      "'s result will not count, here or in the season. You can restore it later.",
    ];
    const strike = async () =>
      (await confirmed("Void this entry?", text, "Void it")) && set(entry, true);
    return iconButton("close", `Void ${entry.name}'s entry`, strike);
  };

  refresh();
  return { list, voidButton };
}
