/** What is said of a race both before and after it. */

import { termsList, titleOf } from "../games/words.js";
import { apiLink, publicLink, withViewKey } from "../net/links.js";
import { raceExtras } from "../slots.js";
import { linkWithQr } from "../ui/copy.js";
import { h, refill } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { t, tContext } from "../ui/i18n.js";
import { chips, download, heading, hint, panel, row } from "../ui/widgets.js";

/** @import { FollowedRace } from "./followed.js" */

const PLAYERS_PER_RECORD_PAGE = 1000;
const ONE_COLUMN = "(max-width: 800px)";

/** @param {FollowedRace} followed */
export function raceHeading({ race, game, parent, kind }) {
  const home = parent && h("a", { href: withViewKey(parent.path) }, h("bdi", "", parent.name));
  const open = race.mode === "open" && race.state !== "finished" && race.closes_at;
  const facts = [
    ...termsList(race),
    race.rated && tContext("race", "Rated"),
    race.winnable && tContext("deal", "Winnable"),
    open && t("Until {time}", { time: moment(open) }),
  ];
  return heading(
    h("span", "", home, home && " · ", kind),
    titleOf(game),
    chips(facts.map((it) => it || null)),
  );
}

/** @param {FollowedRace} followed */
export function invitationPanel({ race, parent, hosting }) {
  if (parent ? !parent.public : race.starts_by_itself) return null;
  const [field, warning, qr] = linkWithQr(t("Invitation link"), publicLink(`/r/${race.race}`));
  const code = h("div", "", hint(t("Scan this, or enter the code")), h("p", "code", race.race));
  const scan = h("div", "invitation", qr, code);
  // In one column it pushes the way to start off the screen, which only a first host can afford.
  const isWanted = (hosting && !race.founder) || !matchMedia(ONE_COLUMN).matches;
  const shown = isWanted ? scan : h("details", "", h("summary", "", t("QR code")), scan);
  return panel(t("Invite your friends"), field, shown, warning);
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
      // Translators: The file that holds every move of a race.
      page ? t("Record, part {page}", { page }) : tContext("file", "Record"),
      apiLink(`/races/${race}/record`, { page, link: followed.viewKey }),
      `soliracer-${race}${page ? `-${page}` : ""}.json`,
    );
  });
}

/** @param {string} title @param {...import("../ui/dom.js").Child} children */
function folded(title, ...children) {
  return h("details", "panel folded", h("summary", "", title), h("div", "stack", children));
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function fairnessPanel(followed, signal) {
  const { race } = followed;
  const finished = race.state === "finished";
  const promise = race.seed_public
    ? t("This deal's seed is public, so anybody may have seen the cards before.")
    : finished
      ? t(
          "Here is the seed behind the commitment shown before the race. To check it and every move offline, run “soliracer verify” on the record.",
        )
      : race.winnable
        ? t(
            "The deal is fixed already: this is its fingerprint. The finish brings the seed behind it, a winning line and everyone's replay.",
          )
        : t(
            "The deal is fixed already: this is its fingerprint. The finish brings the seed behind it and everyone's replay.",
          );
  const records = h("div", "contents");
  if (finished) recordLinks(followed, signal).then((links) => refill(records, links));
  return folded(
    t("Fair play and more"),
    hint(promise),
    h(
      "dl",
      "facts",
      [h("dt", "", t("Commitment")), h("dd", "commitment", race.commitment)],
      race.seed !== null && [
        h("dt", "", t("Seed")),
        h("dd", { class: "seed", dir: "auto" }, race.seed),
      ],
    ),
    row(records, raceExtras.collect(followed, signal)),
  );
}
