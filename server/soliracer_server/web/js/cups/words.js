/** What a cup's banner says. */

import { serverNow } from "../net/clock.js";
import { gameOf } from "../net/games.js";
import { clockTime, duration, moment, ordinal, plural } from "../ui/format.js";
import { playerName } from "../ui/people.js";

/** @import { FollowedCup } from "./followed.js" */

const HOUR_MS = 3_600_000;

export const FORMATS = { points: "Points", knockout: "Knockout" };
export const REPEATS = { daily: "Every day", weekly: "Every week", monthly: "Every month" };
const WHY_CANCELLED = {
  organiser: "An organiser called it off.",
  no_entrants: "Nobody had entered by its start.",
  series_stopped: "An organiser stopped its series.",
  league_ended: "Its league has ended.",
  organiser_gone: "Its organiser is no longer on this site.",
};

/** @param {Pick<Cup, "games" | "rounds">} cup */
export const gamesPlayed = ({ games, rounds }) => [...new Set(games.slice(0, rounds))];

/** @param {Pick<Cup, "games" | "rounds">} cup */
export function gamesText(cup) {
  const titles = gamesPlayed(cup).map((game) => gameOf(game).title);
  return titles.length > 3 ? `${titles.length} games` : titles.join(", ");
}

/** @type {Record<string, string>} */
export const UNRATED = {
  house_rules: "Its rounds are not rated, since they have house rules.",
  boards: "Its rounds are not rated, since boards are shown before the clock has run out.",
};

/** @param {number} points */
export const pointsText = (points) => points.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {string} what @param {number} at */
function countdown(what, at) {
  const leftMs = at - serverNow();
  if (leftMs <= 0) return `${what} is about to start`;
  return `${what} starts in ${leftMs < HOUR_MS ? clockTime(leftMs + 999) : duration(leftMs / 1000)}`;
}

/** @param {Cup} cup */
export function winnersOf({ standings, winners }) {
  return standings.filter((it) => winners.includes(it.player));
}

/** @param {FollowedCup} followed */
export function headline({ cup, own }) {
  if (cup.state === "cancelled") return ["This cup was cancelled"];
  if (cup.state === "waiting") return [countdown("The cup", cup.starts_at)];
  if (cup.race) return [`Round ${cup.races.length} is under way`];
  if (cup.paused) return ["The organiser has paused the cup"];
  if (cup.next_round_at) return [countdown(`Round ${cup.races.length + 1}`, cup.next_round_at)];
  const winners = winnersOf(cup);
  if (own && winners.includes(own))
    return [winners.length > 1 ? "You share the cup" : "You won the cup"];
  if (winners.length === 1) return [playerName(winners[0]), " wins the cup"];
  return [winners.length ? "The cup is shared" : "The cup has no winner"];
}

/** @param {FollowedCup} followed */
export function whyNoEntry({ cup, league }) {
  if (cup.entry === "removed") return "The organiser has removed you from this cup.";
  if (league && league.membership !== "member") return "Only the league's members can enter.";
  if (cup.state === "running" && (cup.format === "knockout" || cup.races.length === cup.rounds))
    return "Entries have closed.";
  return null;
}

/** @param {FollowedCup} followed */
function ownPlace(followed) {
  const { cup, own } = followed;
  if (cup.state === "cancelled") return cup.why_cancelled && WHY_CANCELLED[cup.why_cancelled];
  if (cup.entry === "removed") return whyNoEntry(followed);
  if (own && cup.state === "finished")
    return `You came ${ordinal(own.rank)} of ${cup.player_count}.`;
  if (cup.state === "finished") return null;
  if (own?.left) return "You have left this cup.";
  if (own?.out) return `You went out in round ${own.out}.`;
  if (!own)
    return whyNoEntry(followed) ?? (cup.races.length > 0 && "You can join from the next round.");
  const hasPlayed = cup.format === "points" && own.round_points.some((it) => it !== null);
  const place = hasPlayed ? `You are ${ordinal(own.rank)} of ${cup.player_count}.` : "You are in.";
  return `${place} Keep this page open, and it takes you to each round.`;
}

/** @param {FollowedCup} followed */
export function detail(followed) {
  const { state, starts_at, places, paused, race, races, games, player_count } = followed.cup;
  const next =
    state === "running" && !race && games.length > 1 && games[races.length % games.length];
  const sentences = [
    state === "waiting" && `${moment(starts_at)}, with ${plural(player_count, "entrant")} so far.`,
    next && `Next is ${gameOf(next).title}.`,
    ownPlace(followed),
    state === "running" &&
      places &&
      (places > 1 ? `The best ${places} go through.` : "The round's winner takes the cup."),
    paused && race && "The cup pauses after this round.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Cup} cup */
export function howItIsWon({ format }) {
  return format === "points"
    ? "Each round gives 0 to 100 points: the share of the others whom you beat, so every deal and game weighs the same. The highest sum wins."
    : "Each round puts out its lowest ranked, until one is left. Players tied at the cut all stay.";
}
