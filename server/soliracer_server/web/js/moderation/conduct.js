/** What a moderator can do to a player. */

import { connection } from "../net/connection.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration, moment } from "../ui/format.js";
import { form, selectField, textField } from "../ui/forms.js";
import { t, tContext, tParts } from "../ui/i18n.js";
import { playerName } from "../ui/people.js";
import { button, chips, hint, row } from "../ui/widgets.js";

/** @typedef {(fields: Omit<Protocol.Moderate, "player">) => Promise<void>} Act */

const HOUR_S = 3600;
/** @type {[number, string][]} */
const MUTES = [1, 24, 7 * 24, 365 * 24].map((hours) => [hours * HOUR_S, duration(hours * HOUR_S)]);

/** @param {Protocol.Conduct} conduct @param {Act} act */
function controls(conduct, act) {
  const { player, banned, muted_until, listed } = conduct;
  const renaming = form(
    t("Rename"),
    ({ name }) => act({ action: "rename", name }),
    textField(t("New name"), "name", {
      required: true,
      value: t("Player {tag}", { tag: player.slice(-4) }),
    }),
  );
  const muting = form(
    tContext("silence a player", "Mute"),
    ({ for_s }) => act({ action: "mute", for_s: Number(for_s) }),
    selectField(t("Mute for"), "for_s", MUTES, 24 * HOUR_S),
  );
  for (const each of [renaming, muting]) each.classList.add("inline");
  const ban = async () => {
    const text = tParts(
      "{name} will be shut out, taken out of their unfinished races and cups, and shown as “Banned player”. Lifting the ban gives back the name, but not those seats.",
      { name: playerName(conduct) },
    );
    if (await confirmed(t("Ban this player?"), text, t("Ban them"))) await act({ action: "ban" });
  };
  const listings = listed.map(({ race, cup, title }) =>
    h(
      "li",
      "row spaced",
      h("bdi", "", race ? `${title}, ${race}` : title),
      button(t("Unlist"), () => act({ action: "unlist", race, cup }), "small"),
    ),
  );
  return [
    h("p", "", playerName({ name: conduct.name }), ` #${player.slice(-4)}`),
    chips([
      banned && t("Banned"),
      muted_until !== null && t("Muted until {time}", { time: moment(muted_until) }),
    ]),
    renaming,
    muting,
    hint(
      t(
        "A muted player cannot chat, invite, change their name, or name or list a cup or a league.",
      ),
    ),
    ...(listings.length ? [h("ul", "list", listings)] : []),
    row(
      muted_until !== null &&
        button(tContext("silence a player", "Unmute"), () => act({ action: "unmute" })),
      banned
        ? button(t("Lift the ban"), () => act({ action: "unban" }))
        : button(t("Ban"), ban, "danger"),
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
  return showDialog(t("Moderate"), () => body);
}
