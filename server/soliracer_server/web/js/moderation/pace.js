/** A result's pace, beside the field's. */

import { connection } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { numberText } from "../ui/format.js";
import { t, tCount } from "../ui/i18n.js";
import { playerName } from "../ui/people.js";
import { button, hint, linkButton, row } from "../ui/widgets.js";

/** @type {[keyof Protocol.GamePace, string][]} */
const MEASURES = [
  ["score", t("Cards")],
  ["moves", t("Moves")],
  ["undos", t("Undos")],
  ["first_move_ms", t("Before the first move")],
  ["short_pause_ms", t("A short pause")],
  ["median_pause_ms", t("The usual pause")],
  ["long_pause_ms", t("A long pause")],
];

/** A program's pauses may all be under a tenth of a second. @param {number} ms */
function seconds(ms) {
  const digits = ms < 1000 ? 2 : 1;
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${numberText(ms / 1000, places)} s`;
}

/** @param {Protocol.Pace} pace */
function comparison({ game, field }) {
  const rows = MEASURES.map(([key, title]) => {
    const text = (/** @type {number | null | undefined} */ value) =>
      value == null ? "–" : key.endsWith("_ms") ? seconds(value) : String(value);
    const values = field.flatMap((it) => it[key] ?? []).sort((a, b) => a - b);
    const range =
      values.length > 1
        ? t("{least} to {most}", { least: text(values[0]), most: text(values.at(-1)) })
        : "–";
    const cells = [text(game[key]), text(values[values.length >> 1]), range];
    return h(
      "tr",
      "",
      h("th", { scope: "row" }, title),
      cells.map((it) => h("td", "", it)),
    );
  });
  const head = [t("This game"), t("The field"), t("Its range")].map((it) =>
    h("th", { scope: "col" }, it),
  );
  return h("table", "pace", h("thead", "", h("tr", "", h("td"), head)), h("tbody", "", rows));
}

/** @param {string} race @param {string} player @param {boolean} asModerator */
export async function showPace(race, player, asModerator) {
  const pace = await connection.request("pace", { race, player, link: fromFragment("view") });
  return showDialog(t("Pace of moves"), (close) => {
    const act = (/** @type {"restore" | "void"} */ action) => async () => {
      await connection.request("moderate", { action, player, race });
      close();
      toast(action === "restore" ? t("The result is restored.") : t("The result is void."));
    };
    const replay = `/r/${race}/replay/${player}${location.hash}`;
    return [
      h("p", "", playerName(pace)),
      hint(
        tCount(
          "Compared with the median of {count} other game.",
          "Compared with the median of {count} other games.",
          pace.field.length,
        ),
      ),
      comparison(pace),
      hint(
        t(
          "One pause in ten is shorter than a short one, and one in ten longer than a long one. This is evidence, not a verdict: a strong player is quick too, and a slow connection bunches moves.",
        ),
      ),
      row(
        !pace.voided && linkButton(t("Watch the replay"), replay),
        asModerator && pace.voided && button(t("Restore the result"), act("restore")),
        asModerator && !pace.voided && button(t("Void the result"), act("void"), "danger"),
      ),
    ];
  });
}
