/** `/moderation`: the open reports, and the log. */

import { connection } from "../net/connection.js";
import { show } from "../router.js";
import { byId, h, refill } from "../ui/dom.js";
import { duration, moment } from "../ui/format.js";
import { t, tContext, tCount, tParts } from "../ui/i18n.js";
import { playerName } from "../ui/people.js";
import { button, heading, hint, linkButton, pager, panel, row } from "../ui/widgets.js";
import { showConduct } from "./conduct.js";
import { showPace } from "./pace.js";

/** @import { Child } from "../ui/dom.js" */
/** @typedef {() => Promise<unknown>} Redraw */

const PAGE_ROWS = 50;

/** As the server last said. */
export const own = { isModerator: false };

/** @type {Record<Protocol.LoggedAction["action"], (names: {by: Node, name: Node}) => Child[]>} */
const DONE = {
  rename: (names) => tParts("{by} renamed {name}", names),
  mute: (names) => tParts("{by} muted {name}", names),
  unmute: (names) => tParts("{by} unmuted {name}", names),
  ban: (names) => tParts("{by} banned {name}", names),
  unban: (names) => tParts("{by} lifted the ban on {name}", names),
  unlist: (names) => tParts("{by} unlisted a race or cup of {name}", names),
  void: (names) => tParts("{by} voided a result of {name}", names),
  restore: (names) => tParts("{by} restored a result of {name}", names),
  delete_line: (names) => tParts("{by} deleted a line of {name}", names),
  dismiss: (names) => tParts("{by} closed a report about {name}", names),
};

/** @param {Protocol.OpenReport} open @param {Redraw} redraw */
function reportItem(open, redraw) {
  const { report, player, name, quote, line, line_deleted, race, cup, reason, by_name, at } = open;
  const isResult = race && !line;
  const act = (/** @type {"dismiss" | "delete_line"} */ action) => () =>
    connection.request("moderate", { action, player, report, line }).then(redraw);
  const who = { name: playerName({ name }) };
  const what = line
    ? tParts("A line of {name}", who)
    : race
      ? tParts("A result of {name}", who)
      : tParts("The name of {name}", who);
  return h(
    "li",
    { class: "case", "data-report": report },
    h("strong", "", what),
    !isResult && h("blockquote", { dir: "auto" }, line_deleted ? h("del", "", quote) : quote),
    line_deleted && hint(t("The line has been deleted.")),
    race && h("a", { href: `/r/${race}` }, t("Race {code}", { code: race })),
    cup && h("a", { href: `/c/${cup}` }, t("Its cup")),
    hint(
      tParts("{time}, from {name}", { time: moment(at), name: playerName({ name: by_name }) }),
      reason && [": ", h("bdi", "", reason)],
    ),
    row(
      button(t("Moderate"), () => showConduct(player).then(redraw), "small"),
      line && !line_deleted && button(t("Delete the line"), act("delete_line"), "small"),
      isResult &&
        button(t("See the pace"), () => showPace(race, player, true).then(redraw), "small"),
      button(t("Close the report"), act("dismiss"), "small"),
    ),
  );
}

/** @param {Protocol.LoggedAction} logged @param {Redraw} redraw */
function logItem({ at, action, player, name, detail, by_name }, redraw) {
  const more = action === "mute" ? duration(Number(detail)) : detail;
  const note = h("bdi", "", more);
  const review = () => (action === "void" ? showPace(detail, player, true) : showConduct(player));
  return h(
    "li",
    { class: "logged", "data-player": player },
    h(
      "div",
      "",
      h("p", "", DONE[action]({ by: playerName({ name: by_name }), name: playerName({ name }) })),
      hint(
        moment(at),
        more && [" · ", ...(action === "rename" ? tParts("was {name}", { name: note }) : [note])],
      ),
    ),
    button(tContext("a moderator's action", "Review"), () => review().then(redraw), "small quiet"),
  );
}

/** @param {AbortSignal} signal */
export async function moderationScreen(signal) {
  const parts = { reports: h("div"), log: h("div") };
  const offsets = { reports: 0, log: 0 };
  /** @param {"reports" | "log"} part @param {Node[]} items @param {boolean} more */
  const fill = (part, items, more) => {
    const turn = (/** @type {number} */ offset) => {
      offsets[part] = offset;
      return redraw();
    };
    const list = items.length ? h("ul", "list", items) : hint(t("Nothing is here."));
    refill(parts[part], list, pager(offsets[part], PAGE_ROWS, more, turn));
  };
  /** @type {Redraw} */
  const redraw = async () => {
    const open = await connection.request("reports", { offset: offsets.reports }, signal);
    const log = await connection.request("moderation_log", { offset: offsets.log }, signal);
    const reports = open.reports.map((it) => reportItem(it, redraw));
    const actions = log.actions.map((it) => logItem(it, redraw));
    fill("reports", reports, open.more);
    fill("log", actions, log.more);
  };
  await redraw();
  connection.on("reports_changed", signal, redraw);
  const page = h(
    "div",
    "page narrow",
    heading(t("Every action is logged"), t("Moderation")),
    panel(t("Reports"), parts.reports),
    panel(t("Log"), parts.log),
  );
  show(t("Moderation"), page);
}

/** @param {AbortSignal} signal */
export function moderatorPanel(signal) {
  const place = h("div", { hidden: true });
  connection.request("powers", {}, signal).then(({ moderator }) => {
    if (!moderator) return;
    place.append(
      panel(t("You are a moderator"), row(linkButton(t("See the reports"), "/moderation"))),
    );
    place.hidden = false;
  });
  return place;
}

/** A link in the corner of every screen but the board, for a moderator, while reports wait. */
export function showWaitingReports() {
  const link = h("a", {
    href: "/moderation",
    class: "button primary small reports-waiting",
    hidden: true,
  });
  byId("me").before(link);
  const draw = (/** @type {{reports: number}} */ { reports }) => {
    link.hidden = !reports;
    refill(link, tCount("{count} report waiting", "{count} reports waiting", reports));
  };
  const read = async () => {
    const powers = await connection.request("powers", {});
    own.isModerator = powers.moderator;
    draw(powers);
  };
  connection.on("reports_changed", new AbortController().signal, draw);
  connection.addEventListener("online", read);
  read();
}
