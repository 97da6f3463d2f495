/** What somebody sees who is not in a private league: not yet, or no longer. */

import { connection, refusedAs } from "../net/connection.js";
import { go, reopen, show } from "../router.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { hasName } from "../ui/naming.js";
import { button, linkButton, notice, row } from "../ui/widgets.js";
import { keepTrue } from "./followed.js";
import { leagueHeading } from "./summaries.js";

/** @param {Protocol.GetLeaguePlace} where @param {AbortSignal} signal */
export function placeIn(where, signal) {
  return connection.request("league_place", where, signal).catch((error) => {
    if (refusedAs(error, "not_found")) return null;
    throw error;
  });
}

/** @param {Protocol.LeaguePlace} standing @returns {[string, string]} */
function wordsFor({ place, name, ended }) {
  if (place === "pending")
    return ended
      ? [t("This league has ended"), t("{name} ended before your request was answered.", { name })]
      : [
          t("You have asked to join"),
          t("This page opens when an organiser of {name} approves.", { name }),
        ];
  if (place === "declined")
    return [
      t("Your request was declined"),
      t("Only an organiser of {name} can still let you in.", { name }),
    ];
  if (place === "moved")
    return [
      t("Your place has moved"),
      t(
        "An organiser of {name} gave your place and season to another identity. If that is not you, tell them.",
        { name },
      ),
    ];
  const gamesStay = t(
    "Your own results stay in your history, but its tables and replays are closed.",
  );
  if (place === "left") {
    const wayBack = ended ? t("It has ended.") : t("Its invitation link is the way back.");
    return [
      t("You have left this league"),
      `${t("You were in {name}.", { name })} ${gamesStay} ${wayBack}`,
    ];
  }
  const removed = t("An organiser of {name} removed you, which ends any attempt under way.", {
    name,
  });
  return [
    t("You were removed from this league"),
    `${removed} ${gamesStay} ${t("Only an organiser can readmit you.")}`,
  ];
}

/** @param {Protocol.LeaguePlace} standing */
export function placeNotice(standing) {
  const withdraw = async () => {
    await connection.request("leave_league", { league: standing.league });
    go("/leagues");
  };
  if (standing.place === "pending")
    return notice(...wordsFor(standing), button(t("Withdraw my request"), withdraw));
  const history = standing.place !== "declined" && linkButton(t("Your races"), "/history");
  return notice(
    ...wordsFor(standing),
    linkButton(t("See the leagues"), "/leagues", "primary"),
    history,
  );
}

/** @param {string} why */
export function closedNotice(why) {
  return notice(
    t("This league is not open to you"),
    why,
    linkButton(t("See the leagues"), "/leagues"),
  );
}

/** @param {League} league @param {string} link @param {AbortSignal} signal */
export function invitation(league, link, signal) {
  if (league.ended)
    return notice(
      t("This league has ended"),
      t("{name} takes no new members.", { name: league.name }),
    );
  const verb = league.approval ? t("Ask to join") : t("Join the league");
  const join = async () => {
    if (!(await hasName(verb))) return;
    await connection.request("join_league", { league: league.league, link }, signal);
    go(`/l/${league.league}`, { replace: true });
  };
  const text = t("A new deal every day, one attempt each, and a table for the month.");
  const action = button(verb, join, "gold large");
  const card = h(
    "section",
    "baize verdict",
    h("div", "stack", h("h2", "", t("You are invited")), h("p", "", text), row(action)),
  );
  return h("div", "page narrow", leagueHeading(league), card);
}

/** Says why a league's race is closed to us, until that changes. @param {string} race @param {AbortSignal} signal */
export async function explainRefusal(race, signal) {
  const first = await placeIn({ race }, signal);
  if (!first || first.place === "member") return false;
  show(first.name, placeNotice(first));
  keepTrue(
    signal,
    (league) => league === first.league,
    async () => {
      if ((await placeIn({ race }, signal))?.place !== first.place) reopen();
      return [];
    },
  );
  return true;
}
