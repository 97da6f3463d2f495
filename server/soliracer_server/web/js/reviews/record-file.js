/** Replaying a record from a file. The server is sent one game at a time, and verifies it. */

import { connection } from "../net/connection.js";
import { rulesOf } from "../net/games.js";
import { here } from "../net/paths.js";
import { loadReel, Projector } from "../results/projector.js";
import { go, reopen, show, showWaiting } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { messageOf } from "../ui/feedback.js";
import { selectField } from "../ui/forms.js";
import { t } from "../ui/i18n.js";
import { heading, hint, panel } from "../ui/widgets.js";
import { fitsFrame, playFromHere } from "./practice.js";

/** @typedef {{players: any[], [field: string]: any}} Unverified */

const MOST_MB = 50;
const SOLUTION = -1;

/** The file that was opened last, and whose game is shown. @type {{name: string, record: Unverified, row: number} | null} */
let opened = null;

/** Unlike `file.text()`, a reader follows a byte order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** @param {File} file @returns {Promise<Unverified>} */
async function recordIn(file) {
  if (file.size > MOST_MB * 1e6)
    throw new Error(t("It is larger than {size} MB.", { size: MOST_MB }));
  const text = await textOf(file);
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Error(t("It is not valid JSON: it is damaged, or is not a race's record."));
  }
  if (record?.cup_record)
    throw new Error(t("It is a cup's record. Open that of one of its rounds."));
  if (!Array.isArray(record?.players) || !("seed" in record))
    throw new Error(t("It is not a race's record, which has a seed and a list of players."));
  if (!record.players.length && !record.solution) throw new Error(t("Nobody played in that race."));
  return record;
}

/** @param {string} [problem] */
export function recordPanel(problem = "") {
  const input = h("input", { type: "file", accept: ".json,application/json" });
  const error = h("p", { class: "problem", role: "alert" }, problem);
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    try {
      const record = await recordIn(file);
      opened = { name: file.name, record, row: record.players.length ? 0 : SOLUTION };
      go("/record", { replace: here() === "/record" });
    } catch (why) {
      refill(error, t("Cannot open {file}. {why}", { file: file.name, why: messageOf(why) }));
      input.value = "";
    }
  });
  return panel(
    t("Open a record"),
    hint(t("Replay a race from its record: a file from any Soliracer site, or from the arena.")),
    h("label", "field", h("span", "", t("Record file")), input),
    error,
  );
}

/** @param {Unverified} whole @param {number} row @param {AbortSignal} signal */
function reelOf(whole, row, signal) {
  const players = row === SOLUTION ? [] : [whole.players[row]];
  const record = { ...whole, players, offset: (whole.offset ?? 0) + Math.max(row, 0) };
  const player = row === SOLUTION ? undefined : String(players[0]?.player);
  if (!fitsFrame({ record, player }))
    throw new Error(
      t("The game has too many moves for the page. “soliracer verify” can check it."),
    );
  return loadReel((offset) =>
    connection.request("replay_record", { record, player, offset }, signal),
  );
}

/** @param {NonNullable<typeof opened>} file */
function gamePicker(file) {
  /** @type {[number, string][]} */
  const choices = file.record.players.map((it, row) => [row, `${it?.rank}. ${it?.name}`]);
  if (file.record.solution) choices.push([SOLUTION, t("The winning line")]);
  const picker = selectField(t("Game of"), "player", choices, file.row);
  picker.addEventListener("change", ({ target }) => {
    file.row = Number(/** @type {HTMLSelectElement} */ (target).value);
    reopen();
  });
  return picker;
}

/** @param {string} [problem] */
function askForFile(problem) {
  const others = opened && opened.record.players.length > 1 && gamePicker(opened);
  const title = heading(t("History"), t("Replay a record"));
  show(t("Open a record"), h("div", "page narrow", title, recordPanel(problem), others));
}

/** @param {AbortSignal} signal */
export async function recordScreen(signal) {
  if (!opened) return askForFile();
  const { name, record, row } = opened;
  showWaiting(t("Checking the record…"));
  let reel;
  try {
    reel = await reelOf(record, row, signal);
  } catch (why) {
    return askForFile(t("Cannot replay {file}. {why}", { file: name, why: messageOf(why) }));
  }
  const projector = new Projector(rulesOf(/** @type {any} */ (record)), reel, signal);
  const deal = { game: record.game, options: record.options, seed: record.seed };
  const practise = playFromHere(projector, deal, () => projector.reel, signal);
  const more = [h("div", "review", practise)];
  const parts = { subtitle: name, back: "/history", picker: gamePicker(opened), more };
  show(t("Record: {game}", { game: projector.game.title }), projector.onStage(parts));
  projector.stopAt(0);
}
