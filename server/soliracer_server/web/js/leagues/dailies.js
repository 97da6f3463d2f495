/** A league's daily tournament, as the front page and the race's own screens show it. */

import { connection, refusedAs } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { FollowedRace } from "../races/followed.js";
import { outcome } from "../races/lists.js";
import { h } from "../ui/dom.js";
import { hint, panel } from "../ui/widgets.js";
import { leagueItem } from "./item.js";

/** Each costs a request, and the list has the most recently joined first. */
const MOST_ENDED_CHECKED = 5;

/** @param {League} league @returns {import("../races/followed.js").Parent} */
export function asParent(league) {
  const mayPlay = league.public || league.membership === "member";
  return {
    kind: "league",
    name: league.name,
    path: `/l/${league.league}`,
    organiser: league.organiser,
    public: league.public,
    blind: league.blind,
    viewKey: league.view_link,
    whyNoEntry: mayPlay ? null : "Only the league's members can play.",
  };
}

/** @param {Race} race @param {AbortSignal} signal */
export async function leagueOfRace({ league }, signal) {
  const link = fromFragment("view");
  return league ? asParent(await connection.request("league", { league, link }, signal)) : null;
}

/** @param {FollowedRace} followed */
export function blindNote({ race }) {
  return race.hidden && h("p", "blind", "Blind: rivals show when you finish.");
}

/** Whether an ended league's last tournament is today's. @param {League} league @param {AbortSignal} signal */
async function isOnLastDay({ league }, signal) {
  try {
    FollowedRace.release((await connection.request("daily", { league }, signal)).race);
    return true;
  } catch (error) {
    if (refusedAs(error, "not_found", "not_allowed", "full")) return false;
    throw error;
  }
}

/** @param {AbortSignal} signal @param {Promise<RaceSummary[]>} history */
export async function dailiesPanel(signal, history) {
  const { leagues } = await connection.request("leagues", {}, signal);
  const ended = leagues.filter((it) => it.ended).slice(0, MOST_ENDED_CHECKED);
  const lastDay = await Promise.all(ended.map((it) => isOnLastDay(it, signal)));
  const recent = await history;
  const items = leagues
    .filter((league) => !league.ended || lastDay[ended.indexOf(league)])
    .map((league) => {
      const played = recent.find((it) => it.league === league.league && it.day === league.today);
      return leagueItem(league, played ? outcome(played) : "");
    });
  const found = h("a", { href: "/leagues" }, "Found your own");
  const none = hint("A league deals one tournament a day. ", found, ".");
  return panel("Today's tournaments", items.length ? h("ul", "list", items) : none);
}
