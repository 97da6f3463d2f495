/** `/p/PLAYER`: what anybody may know of a player. */

import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { outcome } from "../races/lists.js";
import { show } from "../router.js";
import { profileActions } from "../slots.js";
import { h } from "../ui/dom.js";
import { moment, plural } from "../ui/format.js";
import { isMe, playerName } from "../ui/people.js";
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
      h("p", "rating", figure, h("small", "", plural(rating.races, "race"))),
      linkButton("Ladder", ladderPath(rating.game, profile.bot), "small"),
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
      linkButton("Replay", `/r/${race.race}/replay/${player}`, "small"),
    );
  });
  return items.length > 0 && panel(title, h("ul", "list", items));
}

/** @param {Protocol.HeadToHead} against */
function againstPanel({ won, tied, lost }) {
  const record = `You have won ${won}, tied ${tied} and lost ${lost}.`;
  const text = won + tied + lost ? h("p", "", record) : hint("You have not raced each other yet.");
  return panel("You against them", text);
}

/** @param {AbortSignal} signal @param {string} id */
export async function profileScreen(signal, id) {
  const profile = await connection.request("profile", { player: id }, signal);
  const { player, ratings, recent, best, streak, best_streak, against } = profile;
  const streaks = chips([
    streak > 0 && `Daily streak: ${plural(streak, "day")}`,
    best_streak > streak && `Best streak: ${plural(best_streak, "day")}`,
  ]);
  const unrated = panel("Ratings", hint("None yet. One quick race earns a rating."));
  const privacy = "Others see a friends' race only if they were in it, and never a private league.";
  const page = h(
    "div",
    "page profile",
    h(
      "div",
      "row spaced",
      heading(`Player #${player.slice(-4)}`, playerName(profile), best_streak > 0 && streaks),
      row(profileActions.collect(profile, signal)),
    ),
    profile.banned && hint("This player is banned, and is on no ladder."),
    h(
      "div",
      "columns even",
      h("div", "stack", ratings.length ? ratings.map((it) => ratingPanel(profile, it)) : unrated),
      h(
        "div",
        "stack",
        against && againstPanel(against),
        racesPanel("Best results", best, player),
        racesPanel("Recent races", recent, player),
        isMe(profile) && hint(privacy),
      ),
    ),
  );
  show(profile.name, page);
}
