/** Those whom the player has blocked. The server keeps their lines and invitations away. */

import { connection, refusedAs } from "../net/connection.js";
import { h, refill } from "../ui/dom.js";
import { t, tParts } from "../ui/i18n.js";
import { blocked, playerName } from "../ui/people.js";
import { load, save } from "../ui/storage.js";
import { button, hint, panel } from "../ui/widgets.js";

/** It fires `change`. */
export const blocks = new EventTarget();

/** @param {Protocol.Blocks} news */
function take(news) {
  blocked.clear();
  for (const person of news.blocked) blocked.set(person.player, person);
  blocks.dispatchEvent(new Event("change"));
}

/** @param {string} player @param {boolean} isBlocked */
export async function block(player, isBlocked) {
  take(await connection.request("block", { player, blocked: isBlocked }));
}

/** Earlier versions kept the list in the browser. */
async function handOverSavedList() {
  const { players } = load("hidden", { players: /** @type {string[]} */ ([]) });
  while (players.length) {
    await block(players[0], true).catch((error) => {
      if (!refusedAs(error, "not_found", "not_allowed", "full")) throw error;
    });
    players.shift();
    save("hidden", { players });
  }
}

export function followBlocks() {
  const read = () => connection.request("blocks", {}).then(take);
  connection.addEventListener("online", read);
  return read().then(handOverSavedList);
}

/** @param {Person} person */
export function unblockButton({ player, name, bot }) {
  const label = tParts("Unblock {name}", { name: playerName({ name, bot }) });
  return button(label, () => block(player, false), "quiet small", { "data-player": player });
}

/** @param {Person} person @param {AbortSignal} signal */
export function blockButton({ player }, signal) {
  const element = button("", () => block(player, !blocked.has(player)), "small quiet");
  const draw = () => refill(element, blocked.has(player) ? t("Unblock") : t("Block"));
  blocks.addEventListener("change", draw, { signal });
  draw();
  return element;
}

/** @param {AbortSignal} signal */
export function blocksPanel(signal) {
  const list = h("div", "row");
  const about = hint(t("You get no chat and no invitations from them, and they are not told."));
  const element = panel(t("Blocked players"), about, list);
  const draw = () => {
    element.hidden = !blocked.size;
    refill(list, [...blocked.values()].map(unblockButton));
  };
  blocks.addEventListener("change", draw, { signal });
  draw();
  return element;
}
