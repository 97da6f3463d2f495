/** What an organiser can do to the entries of a daily or a cup's round. */

import { connection } from "../net/connection.js";
import { confirmed } from "../ui/dialog.js";
import { h, refill, throttled } from "../ui/dom.js";
import { t, tCount, tParts } from "../ui/i18n.js";
import { nameOf, personTag, playerName } from "../ui/people.js";
import { button, iconButton } from "../ui/widgets.js";

/** @import { FollowedRace } from "../races/followed.js" */

const REFRESH_MS = 1000;

/** @param {FollowedRace} followed */
const mayVoid = ({ parent }) => parent?.organiser === connection.me.player;

/** @param {FollowedRace} followed @param {Standing} entry */
export function voidButton(followed, entry) {
  const strike = async () => {
    const text = tParts("{name}'s result will not count. You can restore it later.", {
      name: playerName(entry),
    });
    if (await confirmed(t("Void this entry?"), text, t("Void it")))
      await followed.act("void", { player: entry.player, void: true });
  };
  return (
    mayVoid(followed) &&
    iconButton("close", t("Void {name}'s entry", { name: nameOf(entry) }), strike)
  );
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function voidedList(followed, signal) {
  if (!mayVoid(followed)) return null;
  const list = h("div", "stack tight");
  const refresh = throttled(REFRESH_MS, signal, async () => {
    const { voided } = await followed.ask("table", { limit: 1 }, signal);
    const items = voided.map((entry) => {
      const restore = () => followed.act("void", { player: entry.player, void: false });
      return h(
        "li",
        { "data-player": entry.player },
        personTag(entry, [...voided, ...followed.rows]),
        h("span", "state", tCount("{count} card", "{count} cards", entry.score)),
        button(t("Restore"), restore, "small", {
          "aria-label": t("Restore {name}'s entry", { name: nameOf(entry) }),
        }),
      );
    });
    refill(list, items.length > 0 && [h("h3", "", t("Voided")), h("ul", "list", items)]);
  });
  let counted = -1;
  followed.track(signal, () => {
    if (counted !== followed.race.player_count) refresh();
    counted = followed.race.player_count;
  });
  return list;
}
