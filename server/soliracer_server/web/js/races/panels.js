/** What is said of a race both before and after it. */

import { termsList, titleOf } from "../games/words.js";
import { apiLink, publicLink, withViewKey } from "../net/links.js";
import { linkWithQr } from "../ui/copy.js";
import { h, refill } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { chips, download, heading, hint, linkButton, panel, row } from "../ui/widgets.js";

/** @import { FollowedRace } from "./followed.js" */

const PLAYERS_PER_RECORD_PAGE = 1000;

/** @param {FollowedRace} followed */
export function raceHeading({ race, game, parent, kind }) {
  const home = parent && h("a", { href: withViewKey(parent.path) }, h("bdi", "", parent.name));
  const open = race.mode === "open" && race.state !== "finished" && race.closes_at;
  const facts = [
    ...termsList(race),
    race.rated && "Rated",
    race.winnable && "Winnable",
    open && `Until ${moment(open)}`,
  ];
  return heading(
    h("span", "", home, home && " · ", kind),
    titleOf(game),
    chips(facts.map((it) => it || null)),
  );
}

/** @param {FollowedRace} followed */
export function invitationPanel({ race, parent }) {
  if (parent ? !parent.public : race.starts_by_itself) return null;
  const [field, warning, qr] = linkWithQr("Invitation link", publicLink(`/r/${race.race}`));
  const code = h("div", "", hint("Scan this, or enter the code"), h("p", "code", race.race));
  return panel("Invite your friends", field, h("div", "invitation", qr, code), warning);
}

/**
 * A record has only those who started, and they come first in the standings.
 * @param {FollowedRace} followed @param {AbortSignal} signal
 */
async function recordPages(followed, signal) {
  let pages = Math.ceil(followed.race.player_count / PLAYERS_PER_RECORD_PAGE) || 1;
  for (; pages > 1; pages--) {
    const offset = (pages - 1) * PLAYERS_PER_RECORD_PAGE;
    const { standings } = await followed.ask("table", { offset, limit: 1 }, signal);
    if (standings[0] && standings[0].status !== "waiting") break;
  }
  return pages;
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
async function recordLinks(followed, signal) {
  const [pages, { race }] = [await recordPages(followed, signal), followed.race];
  return Array.from({ length: pages }, (_, index) => {
    const page = pages > 1 ? String(index + 1) : null;
    return download(
      page ? `Record, part ${page}` : "Record",
      apiLink(`/races/${race}/record`, { page, link: followed.viewKey }),
      `soliracer-${race}${page ? `-${page}` : ""}.json`,
    );
  });
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function fairnessPanel(followed, signal) {
  const { race } = followed;
  const finished = race.state === "finished";
  const promise = race.seed_public
    ? "This deal's seed is public, so anybody may have seen the cards before."
    : finished
      ? "Here is the seed behind the commitment shown before the race. To check it and every move offline, run “soliracer verify” on the record."
      : `The deal is fixed already: this is its fingerprint. The finish brings the seed behind it${race.winnable ? ", a winning line" : ""} and everyone's replay.`;
  const records = h("div", "contents");
  if (finished) recordLinks(followed, signal).then((links) => refill(records, links));
  const solution = finished && (race.winnable || race.grade);
  return panel(
    "Fair play",
    hint(promise),
    h(
      "dl",
      "facts",
      [h("dt", "", "Commitment"), h("dd", "commitment", race.commitment)],
      race.seed !== null && [
        h("dt", "", "Seed"),
        h("dd", { class: "seed", dir: "auto" }, race.seed),
      ],
    ),
    row(
      solution &&
        linkButton("Watch the winning line", withViewKey(`/r/${race.race}/solution`), "small"),
      records,
    ),
  );
}
