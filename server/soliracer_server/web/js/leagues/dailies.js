/** A league's daily, as the front page and the race's own screens show it. */

import { connection, refusedAs } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { outcome } from "../races/lists.js";
import { reopen } from "../router.js";
import { every, h, refill } from "../ui/dom.js";
import { leagueName } from "../ui/format.js";
import { t } from "../ui/i18n.js";
import { hint } from "../ui/widgets.js";
import { keepTrue, organising } from "./followed.js";
import { dailyTile, leagueItem } from "./summaries.js";

/** @import { FollowedRace, Parent } from "../races/followed.js" */

/** On the front page. Those with a streak are chosen first. */
const PUBLIC_SHOWN = 4;

/** @param {League} league @param {string | null} playedAs */
function whyNoEntry({ public: open, membership }, playedAs) {
  if (open) return null;
  if (membership === "pending") return t("You can play once an organiser approves you.");
  if (membership === "removed") return t("You are out of this league, so you can only watch.");
  if (!membership) return t("Only the league's members can play.");
  const moved = playedAs && playedAs !== connection.me.player;
  return moved ? t("You have had today's attempt, under your earlier identity.") : null;
}

/** @param {League} league @param {Race} race @returns {Parent} */
export function asParent(league, race) {
  const today = league.tournament?.race === race.race ? league.tournament : null;
  return {
    kind: "league",
    name: leagueName(league.name),
    path: `/l/${league.league}`,
    organiser: organising(league) ? connection.me.player : league.organiser,
    public: league.public,
    blind: today?.blind ?? league.blind,
    viewKey: league.view_link,
    whyNoEntry: whyNoEntry(league, today?.played_as ?? null),
  };
}

/** @param {string} league @param {AbortSignal} signal */
function leagueCalled(league, signal) {
  return connection.request("league", { league, link: fromFragment("view") }, signal);
}

/** A moderator can open a reported race, and not what it belongs to. @param {unknown} error */
export function unlessClosed(error) {
  if (refusedAs(error, "not_allowed")) return null;
  throw error;
}

/** @param {Race} race @param {AbortSignal} signal */
export async function leagueOfRace(race, signal) {
  if (!race.league || !race.day) return null;
  return leagueCalled(race.league, signal).then((league) => asParent(league, race), unlessClosed);
}

/** A private league can shut us out, or change its links. @param {FollowedRace} followed @param {AbortSignal} signal */
export function followLeagueOfRace(followed, signal) {
  const { league: id, day } = followed.race;
  if (!id || !followed.parent || followed.parent.public) return;
  const load = async () => {
    try {
      const league = await leagueCalled(id, signal);
      const parent = day ? asParent(league, followed.race) : followed.parent;
      if (!parent || JSON.stringify(parent) === JSON.stringify(followed.parent)) return [];
      if (followed.attempt?.board.status === "playing") followed.setParent(parent);
      else reopen();
    } catch (error) {
      if (!refusedAs(error, "not_allowed")) throw error;
      reopen();
    }
    return [];
  };
  keepTrue(signal, (league) => league === id, load);
}

/** @param {FollowedRace} followed */
export function blindNote({ race }) {
  return race.hidden && h("p", "blind", t("Blind: rivals show when you finish."));
}

/** @param {AbortSignal} signal @param {Promise<RaceSummary[]>} history */
export async function dailiesPanel(signal, history) {
  const [body, more] = [h("div"), h("a", { href: "/leagues" })];
  /** @type {[League, string][] | null} */
  let todays = null;
  const draw = () => {
    const all = todays ?? [];
    const open = all.filter(([league]) => league.public);
    const shown = new Set([...open.filter(([it]) => it.streak), ...open].map(([it]) => it.league));
    const chosen = [...shown].slice(0, PUBLIC_SHOWN);
    const tiles = open.filter(([it]) => chosen.includes(it.league)).map((it) => dailyTile(...it));
    const own = all.filter(([league]) => !league.public).map((it) => leagueItem(...it));
    const found = h("a", { href: "/leagues" }, t("Found your own"));
    refill(
      body,
      tiles.length > 0 && h("ul", "dailies", tiles),
      own.length > 0 && h("ul", "list", own),
      !all.length && hint(t("A league has a new deal every day."), " ", found),
    );
    refill(more, open.length > PUBLIC_SHOWN && t("All {count}", { count: open.length }));
    more.hidden = open.length <= PUBLIC_SHOWN;
  };
  const load = async () => {
    const { leagues } = await connection.request("leagues", { last_day: true }, signal);
    const recent = todays ? (await connection.request("history", {}, signal)).races : await history;
    const running = leagues.filter((it) => !it.ended || it.tournament);
    todays = running.map((league) => {
      const played = recent.find((it) => it.race === league.tournament?.race);
      return [
        league,
        played ? outcome(played) : league.voided.includes(league.today) ? t("Voided") : "",
      ];
    });
    draw();
    return running;
  };
  await keepTrue(signal, () => true, load);
  every(1000, signal, draw);
  return h(
    "section",
    "panel",
    h("div", "row spaced", h("h2", "", t("Today's dailies")), more),
    body,
  );
}
