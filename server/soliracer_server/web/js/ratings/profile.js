/** `/p/PLAYER`: what anybody may know of a player. */

import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { outcome } from "../races/lists.js";
import { show } from "../router.js";
import { profileActions } from "../slots.js";
import { h } from "../ui/dom.js";
import { clockTime, moment, numberText } from "../ui/format.js";
import { t, tContext, tCount } from "../ui/i18n.js";
import { isMe, nameOf, playerName } from "../ui/people.js";
import { chips, heading, hint, linkButton, panel, row } from "../ui/widgets.js";
import { ratingChart } from "./chart.js";
import { ladderPath } from "./ladder.js";
import { provisionalNote } from "./panels.js";

/** @param {Protocol.Profile} profile @param {Protocol.GameRating} rating */
function ratingPanel(profile, rating) {
  const figure = `${rating.rating}${rating.provisional ? "?" : ""} `;
  return panel(
    gameOf(rating.game).title,
    h(
      "div",
      "row spaced",
      h(
        "p",
        "rating",
        figure,
        h("small", "", tCount("{count} race", "{count} races", rating.races)),
      ),
      linkButton(t("Ladder"), ladderPath(rating.game, profile.bot), "small"),
    ),
    ratingChart(profile, rating),
    rating.provisional && hint(provisionalNote(rating)),
  );
}

/** @param {string} title @param {RaceSummary[]} races @param {string} player */
function racesPanel(title, races, player) {
  const items = races.map((race) => {
    const about = `${moment(race.created_at)} · ${outcome(race)}`;
    const text = h(
      "span",
      "about",
      h("strong", "", gameOf(race.game).title),
      h("small", "", about),
    );
    return h(
      "li",
      "",
      h("a", { class: "entry", href: `/r/${race.race}` }, text),
      linkButton(tContext("noun", "Replay"), `/r/${race.race}/replay/${player}`, "small"),
    );
  });
  return items.length > 0 && panel(title, h("ul", "list", items));
}

/** @param {Protocol.GameRecord} record */
function gameItem({ game, played, won, best_time_ms, streak, best_streak }) {
  const figures = [
    [tContext("games", "Played"), numberText(played)],
    [tContext("games", "Won"), numberText(won)],
    [t("Best time"), best_time_ms === null ? "–" : clockTime(best_time_ms)],
    [t("Wins in a row"), numberText(streak)],
    [t("Most in a row"), numberText(best_streak)],
  ].map(([label, value]) => h("div", "", h("dt", "", label), h("dd", "", value)));
  return h(
    "div",
    { "data-game": game },
    h("h3", "", gameOf(game).title),
    h("dl", "figures", figures),
  );
}

/** @param {Protocol.GameRecord[]} games */
function gamesPanel(games) {
  const note = hint(
    t("A win clears every card. A best time needs a clock, a secret deal and no hints."),
  );
  return games.length > 0 && panel(t("Games"), games.map(gameItem), note);
}

/** @param {Protocol.HeadToHead} against */
function againstPanel({ won, tied, lost }) {
  const record = t("You have won {won}, tied {tied} and lost {lost}.", { won, tied, lost });
  const text =
    won + tied + lost ? h("p", "", record) : hint(t("You have not raced each other yet."));
  return panel(t("You against them"), text);
}

/** @param {AbortSignal} signal @param {string} id */
export async function profileScreen(signal, id) {
  const profile = await connection.request("profile", { player: id }, signal);
  const { player, ratings, recent, best, streak, best_streak, against } = profile;
  const streaks = chips([
    streak > 0 && tCount("Daily streak: {count} day", "Daily streak: {count} days", streak),
    best_streak > streak &&
      tCount("Best streak: {count} day", "Best streak: {count} days", best_streak),
  ]);
  const unrated = panel(t("Ratings"), hint(t("None yet. One quick race earns a rating.")));
  const privacy = t(
    "Others see a friends' race only if they were in it, and never a private league.",
  );
  const page = h(
    "div",
    "page profile",
    h(
      "div",
      "row spaced",
      heading(
        t("Player #{id}", { id: player.slice(-4) }),
        playerName(profile),
        best_streak > 0 && streaks,
      ),
      row(profileActions.collect(profile, signal)),
    ),
    profile.banned && hint(t("This player is banned, and is on no ladder.")),
    h(
      "div",
      "columns even",
      h(
        "div",
        "stack",
        gamesPanel(profile.games),
        ratings.length ? ratings.map((it) => ratingPanel(profile, it)) : unrated,
      ),
      h(
        "div",
        "stack",
        against && againstPanel(against),
        racesPanel(t("Best results"), best, player),
        racesPanel(t("Recent races"), recent, player),
        isMe(profile) && hint(privacy),
      ),
    ),
  );
  show(nameOf(profile), page);
}
