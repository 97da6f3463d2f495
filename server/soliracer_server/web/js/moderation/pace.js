/** A result's pace, beside the field's. */

import { connection } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { plural } from "../ui/format.js";
import { playerName } from "../ui/people.js";
import { button, hint, linkButton, row } from "../ui/widgets.js";

/** @type {[keyof Protocol.GamePace, string][]} */
const MEASURES = [
  ["score", "Cards"],
  ["moves", "Moves"],
  ["undos", "Undos"],
  ["first_move_ms", "Before the first move"],
  ["short_pause_ms", "A short pause"],
  ["median_pause_ms", "The usual pause"],
  ["long_pause_ms", "A long pause"],
];

/** A program's pauses may all be under a tenth of a second. @param {number} ms */
function seconds(ms) {
  return `${(ms / 1000).toFixed(ms < 1000 ? 2 : 1)} s`;
}

/** @param {Protocol.Pace} pace */
function comparison({ game, field }) {
  const rows = MEASURES.map(([key, title]) => {
    const text = (/** @type {number | null | undefined} */ value) =>
      value == null ? "–" : key.endsWith("_ms") ? seconds(value) : String(value);
    const values = field.flatMap((it) => it[key] ?? []).sort((a, b) => a - b);
    const range = values.length > 1 ? `${text(values[0])} to ${text(values.at(-1))}` : "–";
    const cells = [text(game[key]), text(values[values.length >> 1]), range];
    return h(
      "tr",
      "",
      h("th", { scope: "row" }, title),
      cells.map((it) => h("td", "", it)),
    );
  });
  const head = ["This game", "The field", "Its range"].map((it) => h("th", { scope: "col" }, it));
  return h("table", "pace", h("thead", "", h("tr", "", h("td"), head)), h("tbody", "", rows));
}

/** @param {string} race @param {string} player @param {boolean} asModerator */
export async function showPace(race, player, asModerator) {
  const pace = await connection.request("pace", { race, player, link: fromFragment("view") });
  return showDialog("Pace of moves", (close) => {
    const act = (/** @type {"restore" | "void"} */ action) => async () => {
      await connection.request("moderate", { action, player, race });
      close();
      toast(action === "restore" ? "The result is restored." : "The result is void.");
    };
    const replay = `/r/${race}/replay/${player}${location.hash}`;
    return [
      h(
        "p",
        "",
        playerName(pace),
        `, beside the median of ${plural(pace.field.length, "other game")}.`,
      ),
      comparison(pace),
      hint(
        "One pause in ten is shorter than a short one, and one in ten longer than a long one. This is evidence, not a verdict: a strong player is quick too, and a slow connection bunches moves.",
      ),
      row(
        !pace.voided && linkButton("Watch the replay", replay),
        asModerator && pace.voided && button("Restore the result", act("restore")),
        asModerator && !pace.voided && button("Void the result", act("void"), "danger"),
      ),
    ];
  });
}
