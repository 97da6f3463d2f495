/** Today's daily, on its league's page. */

import { serverNow } from "../net/clock.js";
import { connection } from "../net/connection.js";
import { fromFragment, withViewKey } from "../net/links.js";
import { SECOND_LOOK } from "../races/fair-play.js";
import { FollowedRace } from "../races/followed.js";
import { standingsPanel } from "../results/standings.js";
import { every, h, refill } from "../ui/dom.js";
import { messageOf } from "../ui/feedback.js";
import { dayName, fromNow, listText, ordinal } from "../ui/format.js";
import { t, tCount } from "../ui/i18n.js";
import { linkButton, row } from "../ui/widgets.js";
import { asParent } from "./dailies.js";
import { organising } from "./followed.js";

/** @import { FollowedLeague } from "./followed.js" */

const VOIDS_SHOWN = 3;

/** @param {FollowedRace} followed @param {boolean} last Whether the league has ended. */
function todaysNews({ race, parent, entry: own }, last) {
  const when = fromNow(Math.max(0, (race.closes_at ?? 0) - serverNow()) / 1000);
  const open = last ? t("The last day closes {when}.", { when }) : t("Closes {when}.", { when });
  const closes = race.state === "finished" ? t("It has closed.") : open;
  const place = own?.rank
    ? tCount(
        "You are {place} of {players}, with {count} card.",
        "You are {place} of {players}, with {count} cards.",
        own.score,
        { place: ordinal(own.rank), players: race.player_count },
      )
    : tCount("{count} player so far.", "{count} players so far.", race.player_count);
  const hasNoRank = own ? own.second_look : race.second_look;
  const before =
    !parent?.whyNoEntry && race.removed !== "voided" ? t("Play today's deal") : t("Follow it");
  const label = own ? (own.status === "playing" ? t("Resume") : t("Your result")) : before;
  return [
    h("p", "", `${place} ${closes} ${parent?.whyNoEntry ?? ""}`),
    hasNoRank && h("p", "", SECOND_LOOK),
    row(linkButton(label, withViewKey(`/r/${race.race}`), "gold large")),
  ];
}

/** @param {FollowedLeague} current @param {HTMLElement} news @param {HTMLElement} table @param {AbortSignal} signal */
async function followToday(current, news, table, signal) {
  try {
    const race = await connection.request(
      "daily",
      { league: current.league.league, link: fromFragment("view") },
      signal,
      (why) => refill(news, h("p", { role: "status" }, why)),
    );
    const followed = new FollowedRace(race, signal);
    const draw = () => refill(news, todaysNews(followed, current.league.ended));
    current.track(signal, () => followed.setParent(asParent(current.league, race)));
    followed.track(signal, draw);
    every(1000, signal, draw);
    table.replaceWith(standingsPanel(followed, signal));
  } catch (error) {
    refill(news, h("p", "", messageOf(error)));
  }
}

/** @param {League} league */
function notes(league) {
  const days = listText(league.voided.slice(-VOIDS_SHOWN).map(dayName));
  const ask = league.public || organising(league) ? "" : t("An organiser can restore it.");
  return [
    days &&
      `${t("Your entry of {days} was voided: it is not in the table, the season or your streak.", { days })} ${ask}`,
    league.waiting > 0 &&
      tCount(
        "{count} player waiting to join: see Members.",
        "{count} players waiting to join: see Members.",
        league.waiting,
      ),
  ].map((text) => text && h("p", { role: "status" }, text));
}

/** The card at the head of the page, and the standings. @param {FollowedLeague} current @param {AbortSignal} signal */
export function todayParts(current, signal) {
  const news = h(
    "div",
    "stack",
    h("p", { role: "status" }, t("Looking for a deal that can be won…")),
  );
  const [table, told, streaks] = [h("div", "contents"), h("div", "contents"), h("div", "streaks")];
  followToday(current, news, table, signal);
  current.track(signal, () => {
    const { streak, best_streak } = current.league;
    const runs = [
      [t("Day streak"), streak],
      [t("Best streak"), best_streak],
    ];
    refill(streaks, ...runs.map(([label, days]) => h("p", "", h("strong", "", days), label)));
    refill(told, notes(current.league));
  });
  const text = h("div", "stack", h("h2", "", dayName(current.league.today)), told, news);
  return [h("section", "baize verdict", text, streaks), table];
}
