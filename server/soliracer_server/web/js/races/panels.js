/** What is said of a race both before and after it. */

import { apiLink, isLoopback, publicLink, withViewKey } from "../net/links.js";
import { copyField, qrCode } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { moment, termsList } from "../ui/format.js";
import { chips, download, heading, hint, linkButton, panel, row } from "../ui/widgets.js";

/** @import { FollowedRace } from "./followed.js" */

const PLAYERS_PER_RECORD_PAGE = 1000;

/** @param {FollowedRace} followed */
export function raceHeading({ race, game, league, kind }) {
  const home =
    league && h("a", { href: withViewKey(`/l/${league.league}`) }, h("bdi", "", league.name));
  const open = race.mode === "open" && race.state !== "finished" && race.closes_at;
  const facts = [...termsList(race), race.winnable && "Winnable", open && `Until ${moment(open)}`];
  return heading(
    h("span", "", home, home && " · ", kind),
    game.title,
    chips(facts.map((it) => it || null)),
  );
}

/** @param {Game} game @param {Pick<Race, "tiebreak" | "options">} [race] */
export function rulesList(game, race) {
  const changed =
    race &&
    termsList({ ...game, options: race.options }).filter((term) => !termsList(game).includes(term));
  const tie = race?.tiebreak === "moves" ? "in fewer moves" : "first";
  const lines = [
    ...game.summary,
    changed?.length ? `House rules: ${changed.join(", ").toLowerCase()}.` : null,
    race && `Most cards on the foundations wins. A tie goes to whoever got there ${tie}.`,
  ];
  return h(
    "ul",
    "rules",
    lines.map((line) => line && h("li", "", line)),
  );
}

/** @param {string} url */
export function localWarning(url) {
  const flag = h("code", "", "--host 0.0.0.0");
  const text = ["This link opens only on this computer. Serve with ", flag, " to let others in."];
  return isLoopback(url) && hint(text);
}

/** @param {string} label @param {string} url */
export function linkWithQr(label, url) {
  return [copyField(label, url), localWarning(url), qrCode(url)];
}

/** @param {FollowedRace} followed */
export function invitationPanel({ race, league }) {
  if (league && !league.public) return null;
  const [field, warning, qr] = linkWithQr("Invitation link", publicLink(`/r/${race.race}`));
  const code = h("div", "", hint("Scan this, or enter the code"), h("p", "code", race.race));
  return panel("Invite your friends", field, h("div", "invitation", qr, code), warning);
}

/** @param {Race} race @param {string | null} link */
function recordLinks({ race, player_count }, link) {
  const pages = Math.ceil(player_count / PLAYERS_PER_RECORD_PAGE) || 1;
  return Array.from({ length: pages }, (_, index) => {
    const page = pages > 1 ? String(index + 1) : null;
    const href = apiLink(`/races/${race}/record`, { page, link });
    return {
      label: page ? `Record, part ${page}` : "Record",
      href,
      name: `${race}${page ? `-${page}` : ""}.json`,
    };
  });
}

/** @param {FollowedRace} followed */
export function fairnessPanel({ race, viewKey }) {
  const finished = race.state === "finished";
  const promise = race.seed_public
    ? "This deal's seed is public, so anybody may have seen the cards before."
    : finished
      ? "Here is the seed behind the commitment shown before the race. To check it and every move offline, run “soliracer verify” on the record."
      : `The deal is fixed already: this is its fingerprint. The finish brings the seed behind it${race.winnable ? ", a winning line" : ""} and everyone's replay.`;
  const records = finished ? recordLinks(race, viewKey) : [];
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
      records.map(({ label, href, name }) => download(label, href, `soliracer-${name}`)),
    ),
  );
}
