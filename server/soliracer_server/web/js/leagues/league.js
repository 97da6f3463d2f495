/** `/l/ID`: today's daily, the season, the archive and, in a private league, its members. */

import { connection, refusedAs } from "../net/connection.js";
import { fromFragment } from "../net/links.js";
import { pagedRaces } from "../races/lists.js";
import { show } from "../router.js";
import { leaguePanels } from "../slots.js";
import { h, refill } from "../ui/dom.js";
import { leagueName } from "../ui/format.js";
import { t } from "../ui/i18n.js";
import { panel } from "../ui/widgets.js";
import { FollowedLeague, keepTrue, organising } from "./followed.js";
import { linksPanel } from "./links.js";
import { membersPanel } from "./members.js";
import { closedNotice, invitation, placeIn, placeNotice } from "./outside.js";
import { seasonPanel } from "./season.js";
import { leagueHeading } from "./summaries.js";
import { todayParts } from "./today.js";

/** @param {FollowedLeague} current @param {AbortSignal} signal */
async function leaguePage(current, signal) {
  const { league } = current;
  const id = { league: league.league, link: fromFragment("view") };
  const [season, archive] = await Promise.all([
    seasonPanel(current, signal),
    pagedRaces(
      (page) => connection.request("archive", { ...id, ...page }, signal),
      t("Each day comes here when it closes."),
      true,
      (reload) => current.onChange(signal, reload),
    ),
  ]);
  const head = h("div");
  current.track(signal, () => refill(head, leagueHeading(current.league)));
  const [card, table] = todayParts(current, signal);
  const inside = league.membership === "member";
  const side = [
    inside && linksPanel(current, signal),
    inside && membersPanel(current, signal),
    ...leaguePanels.collect(league, signal),
    panel(t("Archive"), archive),
  ];
  // A founder's next step is the invitation, which on a phone would lie under the empty season.
  const layout = organising(league) && !league.best_streak ? "columns woven" : "columns";
  const columns = h("div", layout, h("div", "stack", table, season), h("div", "stack", side));
  return h("div", "page", head, card, columns);
}

/** What the page is built anew for. Its parts follow all other changes. @param {League} league */
function shapeOf(league) {
  return JSON.stringify([league.today, league.ended, league.view_link, organising(league)]);
}

/**
 * The league if we may see it, and what stands in the place of its page if we may not see that.
 * @param {string} id @param {AbortSignal} signal
 * @returns {Promise<{league: League, instead: null} | {league: League | null, instead: HTMLElement}>}
 */
async function approach(id, signal) {
  const [invite, view] = [fromFragment("invite"), fromFragment("view")];
  try {
    const league = await connection.request("league", { league: id, link: invite ?? view }, signal);
    const { membership } = league;
    if (league.public || membership === "member" || (view && !invite))
      return { league, instead: null };
    const place = membership && (await placeIn({ league: id }, signal));
    return {
      league,
      instead: place ? placeNotice(place) : invitation(league, invite ?? "", signal),
    };
  } catch (error) {
    if (!refusedAs(error, "not_found", "not_allowed")) throw error;
    const place = await placeIn({ league: id }, signal);
    if (place && place.place !== "member") return { league: null, instead: placeNotice(place) };
    const stale = invite
      ? t(
          "This invitation link was replaced, or is incomplete. Ask an organiser for the present one.",
        )
      : t(
          "This read-only link was replaced, or is incomplete. Ask an organiser for the present one.",
        );
    const why = (invite || view) && error.code === "not_allowed" ? stale : error.message;
    return { league: null, instead: closedNotice(why) };
  }
}

/** @param {AbortSignal} signal @param {string} id */
export function leagueScreen(signal, id) {
  const root = h("div", "contents");
  /** @type {FollowedLeague | null} */
  let current = null;
  let parts = new AbortController();
  signal.addEventListener("abort", () => parts.abort());

  const load = async () => {
    const { league, instead } = await approach(id, signal);
    if (!instead && current && shapeOf(current.league) === shapeOf(league)) current.update(league);
    else {
      parts.abort();
      [parts, current] = [new AbortController(), null];
      if (instead) root.replaceChildren(instead);
      else {
        const fresh = new FollowedLeague(league);
        root.replaceChildren(await leaguePage(fresh, parts.signal));
        current = fresh;
      }
    }
    const title = league ? leagueName(league.name) : t("League");
    if (root.isConnected) document.title = `${title} · Soliracer`;
    else show(title, root);
    return league ? [league] : [];
  };
  return keepTrue(signal, (league) => league === id.trim().toLowerCase(), load);
}
