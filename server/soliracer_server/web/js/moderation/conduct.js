/** What a moderator can do to a player. */

import { connection } from "../net/connection.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { form, selectField, textField } from "../ui/forms.js";
import { playerName } from "../ui/people.js";
import { button, chips, hint, row } from "../ui/widgets.js";

/** @typedef {(fields: Omit<Protocol.Moderate, "player">) => Promise<void>} Act */

const HOUR_S = 3600;
/** @type {[number, string][]} */
const MUTES = [
  [HOUR_S, "An hour"],
  [24 * HOUR_S, "A day"],
  [7 * 24 * HOUR_S, "A week"],
  [365 * 24 * HOUR_S, "A year"],
];

/** @param {Protocol.Conduct} conduct @param {Act} act */
function controls(conduct, act) {
  const { player, banned, muted_until, listed } = conduct;
  const renaming = form(
    "Rename",
    ({ name }) => act({ action: "rename", name }),
    textField("New name", "name", { required: true, value: `Player ${player.slice(-4)}` }),
  );
  const muting = form(
    "Mute",
    ({ for_s }) => act({ action: "mute", for_s: Number(for_s) }),
    selectField("Mute for", "for_s", MUTES, 24 * HOUR_S),
  );
  for (const each of [renaming, muting]) each.classList.add("inline");
  const ban = async () => {
    const text =
      " will be shut out, taken out of their unfinished races and cups, and shown as “Banned player”. Lifting the ban gives back the name, but not those seats.";
    if (await confirmed("Ban this player?", [playerName(conduct), text], "Ban them"))
      await act({ action: "ban" });
  };
  const listings = listed.map(({ race, cup, title }) =>
    h(
      "li",
      "row spaced",
      h("bdi", "", race ? `${title}, ${race}` : title),
      button("Unlist", () => act({ action: "unlist", race, cup }), "small"),
    ),
  );
  return [
    h("p", "", playerName({ name: conduct.name }), ` #${player.slice(-4)}`),
    chips([banned && "Banned", muted_until !== null && `Muted until ${moment(muted_until)}`]),
    renaming,
    muting,
    hint(
      "A muted player cannot chat, invite, change their name, or name or list a cup or a league.",
    ),
    ...(listings.length ? [h("ul", "list", listings)] : []),
    row(
      muted_until !== null && button("Unmute", () => act({ action: "unmute" })),
      banned
        ? button("Lift the ban", () => act({ action: "unban" }))
        : button("Ban", ban, "danger"),
    ),
  ];
}

/** Resolves when the dialog closes. @param {string} player */
export async function showConduct(player) {
  const body = h("div", "stack");
  const draw = async () =>
    body.replaceChildren(...controls(await connection.request("conduct", { player }), act));
  /** @type {Act} */
  const act = async (fields) => {
    await connection.request("moderate", { ...fields, player });
    await draw();
  };
  await draw();
  return showDialog("Moderate", () => body);
}
