/** Founding a league, and changing its settings later. */

import { connection, requestKey } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { clockField, termsFields, termsFrom } from "../races/terms.js";
import { go } from "../router.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { changesFrom, checkField, form, selectField, textField } from "../ui/forms.js";
import { t } from "../ui/i18n.js";
import { nameField, rename } from "../ui/naming.js";
import { hint } from "../ui/widgets.js";

/** @import { Values } from "../ui/forms.js" */

/** @param {League} [league] */
const titleField = (league) =>
  textField(t("League name"), "name", { required: true, value: league?.name });

/** @param {League} [league] */
function policyFields(league) {
  /** @type {[number | null, string][]} */
  const best = Array.from({ length: 31 }, (_, index) => [
    index + 1,
    t("Each player's best {count}", { count: index + 1 }),
  ]);
  return [
    selectField(
      t("Days that count in a month"),
      "best",
      [[null, t("All of them")], ...best],
      league?.best_days,
    ),
    checkField(t("I approve each new member"), "approval", league?.approval ?? true),
    checkField(t("Blind: scores stay hidden until you have played"), "blind", league?.blind),
  ];
}

/** @param {Values} values */
function policyFrom({ name, best, approval, blind }) {
  return { name, best_days: JSON.parse(best), approval: Boolean(approval), blind: Boolean(blind) };
}

export function showNewLeague() {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A browser that cannot name its zone says "Etc/Unknown" or an offset, which no list has.
  const zones = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])];
  showDialog(t("Found a league"), (_, closed) => {
    /** @param {Values} values */
    const found = async (values) => {
      if ("player" in values) await rename(values.player);
      const fields = {
        ...termsFrom(values),
        ...policyFrom(values),
        time_zone: values.zone,
        key: requestKey(),
      };
      go(`/l/${(await connection.request("create_league", fields, closed)).league}`);
    };
    return form(
      t("Found the league"),
      found,
      !identity().name && nameField(),
      titleField(),
      termsFields(),
      selectField(
        t("A day ends at midnight in"),
        "zone",
        zones.map((zone) => [zone, zone.replaceAll("_", " ")]),
        here,
      ),
      policyFields(),
    );
  });
}

/** @param {League} league */
export function showLeagueSettings(league) {
  showDialog(t("League settings"), (close) => {
    /** @param {Values} values */
    const update = async (values) => {
      const { name, best_days, approval, blind, time_limit_s } = league;
      const now = { ...policyFrom(values), time_limit_s: Number(values.clock) };
      const changes = changesFrom({ name, best_days, approval, blind, time_limit_s }, now);
      await connection.request("update_league", { league: league.league, ...changes });
      close();
    };
    return form(
      t("Save"),
      update,
      h("div", "fields", titleField(league), clockField(league.time_limit_s)),
      policyFields(league),
      hint(t("A new clock, or a change to blind play, applies from the next daily.")),
    );
  });
}
