/** What a cup's banner says. */

import { serverNow } from "../net/clock.js";
import { gameOf } from "../net/games.js";
import { clockTime, fromNow, moment, numberText, ordinal } from "../ui/format.js";
import { t, tCount, tParts } from "../ui/i18n.js";
import { playerName } from "../ui/people.js";

/** @import { FollowedCup } from "./followed.js" */

const HOUR_MS = 3_600_000;

export const FORMATS = { points: t("Points"), knockout: t("Knockout") };
export const REPEATS = {
  daily: t("Every day"),
  weekly: t("Every week"),
  monthly: t("Every month"),
};
const WHY_CANCELLED = {
  organiser: t("An organiser called it off."),
  no_entrants: t("Nobody had entered by its start."),
  series_stopped: t("An organiser stopped its series."),
  league_ended: t("Its league has ended."),
  organiser_gone: t("Its organiser is no longer on this site."),
};

/** @param {Pick<Cup, "games" | "rounds">} cup */
export const gamesPlayed = ({ games, rounds }) => [...new Set(games.slice(0, rounds))];

/** @param {Pick<Cup, "games" | "rounds">} cup */
export function gamesText(cup) {
  const titles = gamesPlayed(cup).map((game) => gameOf(game).title);
  return titles.length > 3
    ? tCount("{count} game", "{count} games", titles.length)
    : titles.join(", ");
}

/** @type {Record<string, string>} */
export const UNRATED = {
  house_rules: t("Its rounds are not rated, since they have house rules."),
  boards: t("Its rounds are not rated, since boards are shown before the clock has run out."),
};

/** @param {number} points */
export const pointsText = (points) => numberText(points, { maximumFractionDigits: 2 });

/** @param {number} at @param {number} [number] The round's, unless it is the first. */
function countdown(at, number) {
  const leftMs = at - serverNow();
  if (leftMs <= 0)
    return number
      ? t("Round {number} is about to start", { number })
      : t("The cup is about to start");
  const when =
    leftMs < HOUR_MS ? t("in {clock}", { clock: clockTime(leftMs + 999) }) : fromNow(leftMs / 1000);
  return number
    ? t("Round {number} starts {when}", { number, when })
    : t("The cup starts {when}", { when });
}

/** @param {Cup} cup */
export function winnersOf({ standings, winners }) {
  return standings.filter((it) => winners.includes(it.player));
}

/** @param {FollowedCup} followed */
export function headline({ cup, own }) {
  if (cup.state === "cancelled") return [t("This cup was cancelled")];
  if (cup.state === "waiting") return [countdown(cup.starts_at)];
  if (cup.race) return [t("Round {number} is under way", { number: cup.races.length })];
  if (cup.paused) return [t("The organiser has paused the cup")];
  if (cup.next_round_at) return [countdown(cup.next_round_at, cup.races.length + 1)];
  const winners = winnersOf(cup);
  if (own && winners.includes(own))
    return [winners.length > 1 ? t("You share the cup") : t("You won the cup")];
  if (winners.length === 1) return tParts("{name} wins the cup", { name: playerName(winners[0]) });
  return [winners.length ? t("The cup is shared") : t("The cup has no winner")];
}

/** @param {FollowedCup} followed */
export function whyNoEntry({ cup, league }) {
  if (cup.entry === "removed") return t("The organiser has removed you from this cup.");
  if (league && league.membership !== "member") return t("Only the league's members can enter.");
  if (cup.state === "running" && (cup.format === "knockout" || cup.races.length === cup.rounds))
    return t("Entries have closed.");
  return null;
}

/** @param {FollowedCup} followed */
function ownPlace(followed) {
  const { cup, own } = followed;
  if (cup.state === "cancelled") return cup.why_cancelled && WHY_CANCELLED[cup.why_cancelled];
  if (cup.entry === "removed") return whyNoEntry(followed);
  if (own && cup.state === "finished")
    return t("You came {place} of {players}.", {
      place: ordinal(own.rank),
      players: cup.player_count,
    });
  if (cup.state === "finished") return null;
  if (own?.left) return t("You have left this cup.");
  if (own?.out) return t("You went out in round {number}.", { number: own.out });
  if (!own)
    return whyNoEntry(followed) ?? (cup.races.length > 0 && t("You can join from the next round."));
  const hasPlayed = cup.format === "points" && own.round_points.some((it) => it !== null);
  const place = hasPlayed
    ? t("You are {place} of {players}.", { place: ordinal(own.rank), players: cup.player_count })
    : t("You are in.");
  return `${place} ${t("Keep this page open, and it takes you to each round.")}`;
}

/** @param {FollowedCup} followed */
export function detail(followed) {
  const { state, starts_at, places, paused, race, races, games, player_count } = followed.cup;
  const next =
    state === "running" && !race && games.length > 1 && games[races.length % games.length];
  const sentences = [
    state === "waiting" &&
      tCount(
        "{when}, with {count} entrant so far.",
        "{when}, with {count} entrants so far.",
        player_count,
        { when: moment(starts_at) },
      ),
    next && t("Next is {game}.", { game: gameOf(next).title }),
    ownPlace(followed),
    state === "running" &&
      places &&
      (places > 1
        ? t("The best {places} go through.", { places })
        : t("The round's winner takes the cup.")),
    paused && race && t("The cup pauses after this round."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Cup} cup */
export function howItIsWon({ format }) {
  return format === "points"
    ? t(
        "Each round gives 0 to 100 points: the share of the others whom you beat, so every deal and game weighs the same. The highest sum wins.",
      )
    : t(
        "Each round puts out its lowest ranked, until one is left. Players tied at the cut all stay.",
      );
}
