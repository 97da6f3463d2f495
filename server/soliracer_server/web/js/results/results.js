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
import { copyField } from "../ui/copy.js";
import { confirmed } from "../ui/dialog.js";
import { every, h, refill, throttled } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { clockTime, duration, ordinal, plural, signed } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { playerName } from "../ui/people.js";
import { podium } from "../ui/ranking.js";
import { button, linkButton, panel, row } from "../ui/widgets.js";
import { chartPanel } from "./chart.js";
import { standingsPanel } from "./standings.js";

/** @import { FollowedRace } from "../races/followed.js" */

const SHARE_REFRESH_MS = 2000;
/** @type {Partial<Record<Status, string>>} */
const ENDINGS = {
  won: "Every card is cleared.",
  stuck: "No move was left.",
  timeout: "Time ran out.",
};
const CUT_SHORT = {
  idle: "Your game was ended, since nobody had moved for two minutes.",
  absent: "The round went on, since you were not here for the deal.",
  void: "Your game was stopped while your entry was void.",
};
const ENDED_EARLY = {
  live: "The race was ended early, since nobody was moving.",
  open: "The host closed it early, once everyone had played.",
};

/** @param {FollowedRace} followed */
function racePodium({ rows }) {
  const rating = (/** @type {Standing} */ it) =>
    it.rating !== undefined &&
    h("small", "", it.rating, !it.house_level && ` (${signed(it.rating_change ?? 0)})`);
  return podium(rows, (it) => plural(it.score, "card"), rating);
}

/** @param {FollowedRace} followed */
function verdict({ race, entry: own, practice }) {
  const finished = race.state === "finished";
  if (race.removed === "voided") return "Your entry has been voided";
  if (!own) return finished ? "This race has finished" : "This race has already started";
  if (!own.rank) return "Your attempt is over";
  if (practice)
    return own.status === "won" ? "You cleared the board" : `${own.score} of ${race.cards} cards`;
  if (!finished) return `You are ${ordinal(own.rank)} so far`;
  const tied = race.standings.filter(({ rank }) => rank === own.rank).length > 1;
  if (tied) return `You tied for ${ordinal(own.rank)}`;
  return own.rank === 1 ? "You won" : `You came ${ordinal(own.rank)}`;
}

/** @param {Standing} own @param {FollowedRace} followed */
function ownResult(
  { score, score_ms, moves, status, cut_short, hinted, rank, division_rank },
  { race, rows },
) {
  const isOnlyPerson = race.player_count - rows.filter(({ bot }) => bot).length === 1;
  const [cards, time, won] = [plural(score, "card"), clockTime(score_ms), status === "won"];
  return [
    `${cards}${won ? ` in ${time}` : ""}, with ${plural(moves, "move")}.`,
    !won && score > 0 && `You reached that score at ${time}.`,
    hinted && "You played with hints.",
    cut_short ? CUT_SHORT[cut_short] : ENDINGS[status],
    division_rank &&
      division_rank !== rank &&
      !isOnlyPerson &&
      `Leaving out bots, you are ${ordinal(division_rank)}.`,
  ];
}

/** @param {FollowedRace} followed */
function outlook(followed) {
  const { race, rows, entry } = followed;
  const leftMs = (race.closes_at ?? 0) - serverNow();
  if (race.state === "finished")
    return race.ended_by === "host" && !entry?.cut_short && ENDED_EARLY[race.mode];
  if (race.mode === "open") return `Others can play for another ${duration(leftMs / 1000)}.`;
  const hurrying = rows.every(({ house_level, status }) => house_level || status !== "playing");
  return hurrying && rows.some(({ house_level }) => house_level)
    ? "The bots are playing out their games at speed."
    : `The race goes on. Time left: ${clockTime(leftMs + 999)}. ${whoEnds(followed)}`;
}

/** @param {FollowedRace} followed */
function whoWaits({ race, awaitsRematch, rematchIsRated }) {
  if (race.rematch) return [];
  if (awaitsRematch)
    return [
      `Stay here: you will be ${rematchIsRated ? "offered" : "given"} a seat in the rematch.`,
    ];
  const names = race.awaiting_rematch.flatMap((it, index) => [index ? ", " : "", playerName(it)]);
  return names.length ? ["Waiting to play in the rematch: ", ...names] : [];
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
    const label = joins ? "Join the rated rematch" : "Go to the rematch";
    return linkButton(label, `/r/${race.race}/latest${location.hash}`, "gold large");
  }
  const again = () =>
    practice ? practiseAgain(race, "new", signal) : askForRematch(followed, signal);
  if (race.starts_by_itself) return own && button("Rematch", again, "glass");
  return own && button([icon("again"), practice ? "New deal" : "Rematch"], again, "gold large");
}

/** @param {FollowedRace} followed */
function endButton(followed) {
  const end = () => followed.act("end", {});
  if (followed.race.mode === "live") return button("End the race: nobody is moving", end, "gold");
  const warning = "Everyone who has entered has played. Nobody else will be able to.";
  const close = async () => (await confirmed("Close the challenge?", warning, "Close it")) && end();
  return button("Close the challenge now", close, "glass");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function nextSteps(followed, signal) {
  const { race, own, parent } = followed;
  const finished = race.state === "finished";
  const retry =
    finished && button("Practise this deal", () => practiseAgain(race, "same", signal), "glass");
  if (parent) return [linkButton(`To the ${parent.kind}`, withViewKey(parent.path), "gold"), retry];
  const home = linkButton(own ? "Home" : "Start a race of your own", "/", "glass");
  const wait =
    mayAwaitRematch(followed) &&
    button("Play in the rematch", () => awaitRematch(followed), "gold");
  if (finished) return [playAgain(followed, signal), wait, retry, home];
  return [mayEnd(followed) && endButton(followed), wait, home];
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function sharePanel(followed, signal) {
  if (!followed.entry) return null;
  const body = h("div");
  let described = "";
  const refresh = throttled(SHARE_REFRESH_MS, signal, async () => {
    if (!followed.entry) return;
    refill(body, copyField("Your result", (await followed.ask("share", {}, signal)).text));
  });
  followed.track(signal, () => {
    const place = `${followed.entry?.rank} of ${followed.race.player_count}`;
    if (place !== described) refresh();
    described = place;
  });
  return panel("Share your result", body);
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function results(followed, signal) {
  const [title, text, waiting] = [h("h2"), h("p"), h("p", "awaiting")];
  const [actions, stand, notes] = [row(), h("div"), fairPlayNotes(followed, signal)];
  const finished = followed.race.state === "finished";
  const draw = () => {
    refill(title, verdict(followed));
    refill(text, detail(followed));
    refill(waiting, whoWaits(followed));
    refill(actions, resultsActions.collect(followed, signal), nextSteps(followed, signal));
    refill(stand, finished && !followed.practice && racePodium(followed));
  };
  goAlongToRematch(followed, signal);
  followed.track(signal, draw);
  every(500, signal, draw);
  announce(verdict(followed));
  const invite = !finished && followed.race.mode === "open" && invitationPanel(followed);
  return h(
    "div",
    "page results",
    raceHeading(followed),
    h("section", "baize verdict", h("div", "stack", title, text, notes, waiting, actions), stand),
    aboveStandings.collect(followed, signal),
    h(
      "div",
      "columns",
      h("div", "stack", standingsPanel(followed, signal), chartPanel(followed, signal)),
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
