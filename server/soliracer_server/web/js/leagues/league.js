/** `/l/ID`: today's tournament, the season, the archive and, in a private league, its members. */

import { serverNow } from "../net/clock.js";
import { connection, refusedAs } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { fromFragment, withViewKey } from "../net/links.js";
import { FollowedRace } from "../races/followed.js";
import { pagedRaces } from "../races/lists.js";
import { standingsPanel } from "../results/standings.js";
import { go, reopen, show, showNotice } from "../router.js";
import { leaguePanels } from "../slots.js";
import { every, h, refill } from "../ui/dom.js";
import { messageOf } from "../ui/feedback.js";
import { dayName, duration, ordinal, plural, termsList } from "../ui/format.js";
import { hasName } from "../ui/naming.js";
import { button, chips, heading, linkButton, panel, row } from "../ui/widgets.js";
import { asParent } from "./dailies.js";
import { seasonPanel } from "./season.js";

const APPROVAL_POLL_MS = 3000;

/** @param {League} league */
function leagueHeading(league) {
  const facts = [
    gameOf(league.game).title,
    ...termsList(league),
    league.tiebreak === "moves" && "Ties by moves",
    league.time_zone,
    league.blind && "Blind",
  ];
  const kind = `${league.public ? "Public" : "Private"} league${league.ended ? ", ended" : ""}`;
  return heading(kind, h("bdi", "", league.name), chips(facts));
}

/** @param {League} league @param {string} link @param {AbortSignal} signal */
function invitation(league, link, signal) {
  const verb = league.approval ? "Ask to join" : "Join the league";
  const join = async () => {
    if (!(await hasName(verb))) return;
    await connection.request("join_league", { league: league.league, link }, signal);
    go(`/l/${league.league}`, { replace: true });
  };
  const text = "A new deal every day, one attempt each, and a table for the month.";
  const action = button(verb, join, "gold large");
  const card = h(
    "section",
    "baize verdict",
    h("div", "stack", h("h2", "", "You are invited"), h("p", "", text), row(action)),
  );
  return h("div", "page narrow", leagueHeading(league), card);
}

/** @param {League} league @param {AbortSignal} signal */
function awaitApproval({ league, name }, signal) {
  showNotice("You have asked to join", `This page opens when the organiser of ${name} approves.`);
  every(APPROVAL_POLL_MS, signal, async () => {
    if (!connection.online) return;
    const now = await connection.request("league", { league }, signal).catch(() => null);
    if (now?.membership !== "pending") reopen();
  });
}

/** @param {FollowedRace} followed */
function todaysNews({ race, parent, entry: own }) {
  const closes = `Closes in ${duration(((race.closes_at ?? 0) - serverNow()) / 1000)}.`;
  const place = own?.rank
    ? `You are ${ordinal(own.rank)} of ${race.player_count}, with ${plural(own.score, "card")}.`
    : `${plural(race.player_count, "player")} so far.`;
  const before =
    !parent?.whyNoEntry && race.removed !== "voided" ? "Play today's deal" : "Follow it";
  const label = own ? (own.status === "playing" ? "Resume" : "Your result") : before;
  return [
    h("p", "", `${place} ${closes}`),
    row(linkButton(label, withViewKey(`/r/${race.race}`), "gold large")),
  ];
}

/** @param {League} league @param {HTMLElement} news @param {HTMLElement} table @param {AbortSignal} signal */
async function followToday(league, news, table, signal) {
  try {
    const race = await connection.request(
      "daily",
      { league: league.league, link: fromFragment("view") },
      signal,
      (why) => refill(news, h("p", { role: "status" }, why)),
    );
    const followed = new FollowedRace(race, signal);
    followed.parent = asParent(league);
    const draw = () => refill(news, todaysNews(followed));
    followed.track(signal, draw);
    every(1000, signal, () => (followed.race.state === "finished" ? reopen() : draw()));
    table.replaceWith(standingsPanel(followed, signal));
  } catch (error) {
    refill(news, h("p", "", messageOf(error)));
  }
}

/** @param {League} league @param {AbortSignal} signal */
async function leaguePage(league, signal) {
  const id = { league: league.league, link: fromFragment("view") };
  const [season, archive] = await Promise.all([
    seasonPanel(league, signal),
    pagedRaces(
      (page) => connection.request("archive", { ...id, ...page }, signal),
      "Each day comes here when it closes.",
      true,
    ),
  ]);
  const news = h("div", "stack", h("p", { role: "status" }, "Looking for a deal that can be won…"));
  const table = h("div", "contents");
  followToday(league, news, table, signal);
  const streaks = Object.entries({
    "Day streak": league.streak,
    "Best streak": league.best_streak,
  }).map(([label, days]) => h("p", "", h("strong", "", days), label));
  return h(
    "div",
    "page",
    leagueHeading(league),
    h(
      "section",
      "baize verdict",
      h("div", "stack", h("h2", "", dayName(league.today)), news),
      h("div", "streaks", streaks),
    ),
    h(
      "div",
      "columns",
      h("div", "stack", table, season),
      h("div", "stack", leaguePanels.collect(league, signal), panel("Archive", archive)),
    ),
  );
}

/** @param {AbortSignal} signal @param {string} id */
export async function leagueScreen(signal, id) {
  const [invite, view] = [fromFragment("invite"), fromFragment("view")];
  try {
    const league = await connection.request("league", { league: id, link: invite ?? view }, signal);
    if (league.membership === "pending" && !view) awaitApproval(league, signal);
    else if (invite && league.membership !== "member")
      show(league.name, invitation(league, invite, signal));
    else show(league.name, await leaguePage(league, signal));
  } catch (error) {
    if (!refusedAs(error, "not_found", "not_allowed")) throw error;
    showNotice(
      "This league is not open to you",
      error.message,
      linkButton("See the leagues", "/leagues", "primary"),
    );
  }
}
