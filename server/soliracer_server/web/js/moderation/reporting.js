/** The ways in from other screens: to report, and for those who may, to act. */

import { connection } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { blockButton } from "../players/blocks.js";
import { reopen } from "../router.js";
import { showDialog } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { form, selectField, textField } from "../ui/forms.js";
import { t, tContext } from "../ui/i18n.js";
import { isMe, nameOf, playerName } from "../ui/people.js";
import { button, hint } from "../ui/widgets.js";
import { showConduct } from "./conduct.js";
import { showPace } from "./pace.js";
import { own } from "./reports.js";

/** @import { Child } from "../ui/dom.js" */

const REASON_LENGTH = 200;

/** @param {string} title @param {Child | Child[]} about @param {Protocol.Report} subject */
function askToReport(title, about, subject) {
  return showDialog(title, (close) =>
    form(
      t("Send the report"),
      async ({ reason }) => {
        await connection.request("report", { ...subject, reason, link: fromFragment("view") });
        close();
        toast(t("The moderators will see your report."));
      },
      h("p", { "data-lasting": true }, about),
      textField(t("What is wrong? (optional)"), "reason", { maxlength: REASON_LENGTH }),
      hint(t("The player is not told who reported them.")),
    ),
  );
}

/** @param {Person} person */
function reportButton(person) {
  const report = () =>
    askToReport(t("Report this name?"), playerName(person), { player: person.player });
  return button(tContext("verb", "Report"), report, "small quiet");
}

/** It shows only on a site that has a moderator. @param {Person} person */
export function reportNameButton(person) {
  const element = Object.assign(reportButton(person), { hidden: true });
  connection.request("powers", {}).then(({ moderated }) => {
    element.hidden = !moderated;
  });
  return element;
}

/** @param {Protocol.Profile} profile @param {AbortSignal} signal */
export function profileButtons(profile, signal) {
  if (isMe(profile)) return null;
  const { player } = profile;
  const moderate = async () => {
    await showConduct(player);
    if (!signal.aborted) await reopen();
  };
  const place = h("div", "row", blockButton(profile, signal));
  connection.request("powers", {}, signal).then(({ moderated, moderator }) => {
    if (moderator) place.append(button(t("Moderate"), moderate, "small"));
    else if (moderated && !profile.banned) place.append(reportButton(profile));
  });
  return place;
}

/** @param {Protocol.Said} said @param {() => void} close @param {AbortSignal} closed */
export function lineButtons(said, close, closed) {
  const { player, line, text } = said;
  const about = [playerName(said), ": ", h("bdi", "words", text)];
  const choice = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, () => {
      close();
      return action();
    });
  const report = () => askToReport(t("Report this line?"), about, { player, line });
  const remove = () => connection.request("moderate", { action: "delete_line", player, line });
  const place = h("div", { class: "row", hidden: true });
  connection.request("powers", {}, closed).then(({ moderated, moderator }) => {
    const powers = [
      choice(t("Delete the line"), remove),
      choice(t("Moderate"), () => showConduct(player)),
    ];
    refill(place, moderator ? powers : choice(tContext("verb", "Report"), report));
    place.hidden = !moderated;
  });
  return place;
}

/** @param {Standing} entry */
function hasResult({ house_level, status }) {
  return !house_level && status !== "waiting";
}

/** @param {Standing[]} entries @param {(entry: Standing) => unknown} choose */
function pickResult(entries, choose) {
  /** @type {[string, string][]} */
  const choices = entries.map((it) => [it.player, `${it.rank ?? "–"}. ${nameOf(it)}`]);
  return showDialog(t("Whose result?"), (close) =>
    form(
      t("Next"),
      ({ player }) => {
        close();
        for (const entry of entries) if (entry.player === player) choose(entry);
      },
      selectField(t("Player"), "player", choices),
    ),
  );
}

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function resultButtons(followed, signal) {
  const { race, state, player_count } = followed.race;
  if (state !== "finished" || player_count < 2) return null;
  const place = h("div", { class: "row", hidden: true });
  const report = (/** @type {Standing} */ entry) =>
    askToReport(t("Report this result?"), playerName(entry), { player: entry.player, race });
  followed.ask("powers", {}, signal).then(({ moderated, moderator, pace }) => {
    const inspect = (/** @type {Standing} */ { player }) => showPace(race, player, moderator);
    const [label, choose] = pace
      ? [t("See a result's pace"), inspect]
      : [t("Report a result"), report];
    const results = () => followed.rows.filter((it) => hasResult(it) && (pace || !isMe(it)));
    place.hidden = !(pace || moderated) || !results().length;
    refill(
      place,
      button(label, () => pickResult(results(), choose), "small quiet"),
    );
  });
  return place;
}

/** A daily runs all day, so this does not wait for its close. @param {import("../races/followed.js").FollowedRace} followed @param {Standing} entry */
export function restoreRankButton(followed, entry) {
  if (!entry.second_look || isMe(entry) || !own.isModerator) return null;
  const restore = async () => {
    const { race } = followed.race;
    await connection.request("moderate", { action: "restore", player: entry.player, race });
    toast(t("The rank is restored."));
  };
  return button(t("Restore the rank"), restore, "small");
}
