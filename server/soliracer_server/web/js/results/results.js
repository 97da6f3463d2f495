/** A race seen from outside the board: live for spectators and finished players, then final. */

import { serverNow } from "../net/clock.js";
import { withViewKey } from "../net/links.js";
import { fairPlayNotes } from "../races/fair-play.js";
import { fairnessPanel, invitationPanel, raceHeading } from "../races/panels.js";
import { mayEnd, whoEnds } from "../races/presence.js";
import {
  askForRematch,
  awaitRematch,
  goAlongToRematch,
  mayAwaitRematch,
  practiseAgain,
} from "../races/rematch.js";
import { aboveStandings, resultsActions, resultsPanels } from "../slots.js";
import { confirmed } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { clockTime, duration, ordinal, signed } from "../ui/format.js";
import { t, tContext, tCount, tParts } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { playerName } from "../ui/people.js";
import { podium } from "../ui/ranking.js";
import { button, linkButton, row } from "../ui/widgets.js";
import { chartPanel } from "./chart.js";
import { standingsPanel } from "./standings.js";
import { tallyOf } from "./tally.js";

/** @import { FollowedRace } from "../races/followed.js" */

/** @type {Partial<Record<Status, string>>} */
const ENDINGS = {
  won: t("Every card is cleared."),
  stuck: t("No move was left."),
  timeout: t("Time ran out."),
};
const CUT_SHORT = {
  idle: t("Your game was ended, since nobody had moved for two minutes."),
  absent: t("The round went on, since you were not here for the deal."),
  void: t("Your game was stopped while your entry was void."),
};
const ENDED_EARLY = {
  live: t("The race was ended early, since nobody was moving."),
  open: t("The host closed it early, once everyone had played."),
};
const TO_PARENT = { league: t("To the league"), cup: t("To the cup") };

/** @param {number} count */
const cardsText = (count) => tCount("{count} card", "{count} cards", count);

/** @param {FollowedRace} followed */
function racePodium({ rows }) {
  const rating = (/** @type {Standing} */ it) =>
    it.rating !== undefined &&
    h("small", "", it.rating, !it.house_level && ` (${signed(it.rating_change ?? 0)})`);
  return podium(rows, (it) => cardsText(it.score), rating);
}

/** @param {FollowedRace} followed */
function verdict({ race, entry: own, practice }) {
  const finished = race.state === "finished";
  if (race.removed === "voided") return t("Your entry has been voided");
  if (!own && race.relaxed) return t("Relaxed game");
  if (!own) return finished ? t("This race has finished") : t("This race has already started");
  if (!own.rank) return t("Your attempt is over");
  if (practice)
    return own.status === "won"
      ? t("You cleared the board")
      : t("{score} of {cards} cards", { score: own.score, cards: race.cards });
  // Translators: {place} is such as "2nd".
  const place = ordinal(own.rank);
  if (!finished) return t("You are {place} so far", { place });
  const tied = race.standings.filter(({ rank }) => rank === own.rank).length > 1;
  if (tied) return t("You tied for {place}", { place });
  return own.rank === 1 ? t("You won") : t("You came {place}", { place });
}

/** @param {Standing} own @param {FollowedRace} followed */
function ownResult(
  { score, score_ms, moves, status, cut_short, hinted, rank, division_rank },
  { race, rows },
) {
  const isOnlyPerson = race.player_count - rows.filter(({ bot }) => bot).length === 1;
  const [cards, time, won] = [cardsText(score), clockTime(score_ms), status === "won"];
  const isTimed = !race.relaxed;
  return [
    // Translators: {cards} is such as "52 cards".
    won && isTimed
      ? tCount(
          "{cards} in {time}, with {count} move.",
          "{cards} in {time}, with {count} moves.",
          moves,
          { cards, time },
        )
      : tCount("{cards}, with {count} move.", "{cards}, with {count} moves.", moves, { cards }),
    !won && isTimed && score > 0 && t("You reached that score at {time}.", { time }),
    hinted && t("You played with hints."),
    cut_short
      ? CUT_SHORT[cut_short]
      : status === "timeout" && !isTimed
        ? t("No move was made for 30 days.")
        : ENDINGS[status],
    division_rank &&
      division_rank !== rank &&
      !isOnlyPerson &&
      t("Leaving out bots, you are {place}.", { place: ordinal(division_rank) }),
  ];
}

/** @param {FollowedRace} followed */
function outlook(followed) {
  const { race, rows, entry } = followed;
  const leftMs = (race.closes_at ?? 0) - serverNow();
  if (race.state === "finished")
    return race.ended_by === "host" && !entry?.cut_short && ENDED_EARLY[race.mode];
  if (race.relaxed) return !entry && t("Nobody can join a relaxed game.");
  if (race.mode === "open")
    return t("Others can play for another {duration}.", { duration: duration(leftMs / 1000) });
  const hurrying = rows.every(({ house_level, status }) => house_level || status !== "playing");
  return hurrying && rows.some(({ house_level }) => house_level)
    ? t("The bots are playing out their games at speed.")
    : `${t("The race goes on. Time left: {time}.", { time: clockTime(leftMs + 999) })} ${whoEnds(followed)}`;
}

/** @param {FollowedRace} followed */
function whoWaits({ race, awaitsRematch, rematchIsRated }) {
  if (race.rematch) return [];
  if (awaitsRematch)
    return [
      rematchIsRated
        ? t("Stay here: you will be offered a seat in the rematch.")
        : t("Stay here: you will be given a seat in the rematch."),
    ];
  const names = race.awaiting_rematch.flatMap((it, index) => [index ? ", " : "", playerName(it)]);
  return names.length
    ? tParts("Waiting to play in the rematch: {names}", { names: h("span", "", names) })
    : [];
}

/** @param {FollowedRace} followed */
function detail(followed) {
  const sentences = [
    ...(followed.entry ? ownResult(followed.entry, followed) : []),
    outlook(followed),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function playAgain(followed, signal) {
  const { race, own } = followed;
  const practice = followed.practice && !race.awaiting_rematch.length;
  if (race.rematch) {
    const joins = followed.rematchIsRated && !location.hash;
    const label = joins ? t("Join the rated rematch") : t("Go to the rematch");
    return linkButton(label, `/r/${race.race}/latest${location.hash}`, "gold large");
  }
  const again = () =>
    practice ? practiseAgain(race, "new", signal) : askForRematch(followed, signal);
  if (race.starts_by_itself) return own && button(t("Rematch"), again, "glass");
  return (
    own && button([icon("again"), practice ? t("New deal") : t("Rematch")], again, "gold large")
  );
}

/** @param {FollowedRace} followed */
function endButton(followed) {
  const end = () => followed.act("end", {});
  if (followed.race.mode === "live")
    return button(t("End the race: nobody is moving"), end, "gold");
  const warning = t("Everyone who has entered has played. Nobody else will be able to.");
  const close = async () =>
    (await confirmed(t("Close the challenge?"), warning, t("Close it"))) && end();
  return button(t("Close the challenge now"), close, "glass");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function nextSteps(followed, signal) {
  const { race, own, parent } = followed;
  const finished = race.state === "finished";
  const retry =
    finished &&
    button(
      race.relaxed ? t("Play this deal again") : t("Practise this deal"),
      () => practiseAgain(race, "same", signal),
      "glass",
    );
  if (parent) return [linkButton(TO_PARENT[parent.kind], withViewKey(parent.path), "gold"), retry];
  const home = linkButton(
    own ? tContext("front page", "Home") : t("Start a race of your own"),
    "/",
    "glass",
  );
  const wait =
    mayAwaitRematch(followed) &&
    button(t("Play in the rematch"), () => awaitRematch(followed), "gold");
  const profile = race.relaxed && own && linkButton(t("Your profile"), `/p/${own.player}`, "glass");
  if (finished) return [playAgain(followed, signal), wait, retry, profile, home];
  return [mayEnd(followed) && endButton(followed), wait, home];
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function results(followed, signal) {
  const [title, text, waiting] = [h("h2"), h("p"), h("p", "awaiting")];
  const [actions, steps, notes] = [row(), h("div"), fairPlayNotes(followed, signal)];
  const finished = followed.race.state === "finished";
  const draw = () => {
    refill(title, verdict(followed));
    refill(text, detail(followed));
    refill(waiting, whoWaits(followed));
    refill(actions, resultsActions.collect(followed, signal), nextSteps(followed, signal));
    refill(steps, finished && !followed.practice && racePodium(followed));
  };
  goAlongToRematch(followed, signal);
  followed.track(signal, draw);
  every(500, signal, draw);
  announce(verdict(followed));
  const tally = finished && !followed.practice && tallyOf(followed, signal, 2);
  const invite = !finished && followed.race.mode === "open" && invitationPanel(followed);
  return h(
    "div",
    "page results",
    raceHeading(followed),
    h(
      "section",
      "baize verdict",
      h("div", "stack", title, text, tally, notes, waiting, actions),
      steps,
    ),
    aboveStandings.collect(followed, signal),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        standingsPanel(followed, signal),
        !followed.race.relaxed && chartPanel(followed, signal),
      ),
      h(
        "div",
        "stack",
        resultsPanels.collect(followed, signal),
        invite,
        fairnessPanel(followed, signal),
      ),
    ),
  );
}
