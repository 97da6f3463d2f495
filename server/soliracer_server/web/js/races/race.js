/** `/r/CODE`: gets the visitor into a race, and shows whichever part of it is theirs to see. */

import { connection, refusedAs } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { fromFragment } from "../net/links.js";
import { show, showNotice, showWaiting } from "../router.js";
import { expiredActions, raceRefused, raceResults, whileAtRace } from "../slots.js";
import { closeDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t, tParts } from "../ui/i18n.js";
import { hasName } from "../ui/naming.js";
import { playerName } from "../ui/people.js";
import { button, linkButton } from "../ui/widgets.js";
import { codeForm } from "./code.js";
import { tellOfFairPlay } from "./fair-play.js";
import { FollowedRace } from "./followed.js";
import { liveLobby, openLobby } from "./lobby.js";
import { play } from "./play.js";
import { askForRematch, awaitRematch, mayAwaitRematch } from "./rematch.js";
import { keepSeat } from "./seat.js";

const LAST_LOOK_MS = 1800;

/** @param {FollowedRace} followed */
function phaseOf({ race, own, attempt }) {
  if (race.removed === "kicked") return "kicked";
  if (race.ended_by === "expiry") return "expired";
  if (race.state === "finished") return "finished";
  if (race.removed === "voided") return "watching";
  if (attempt) return attempt.board.status === "playing" ? "playing" : "watching";
  if (race.state === "waiting") return "lobby";
  if (race.mode === "open" && (!own || own.status === "waiting")) return "entry";
  return own && ["waiting", "playing"].includes(own.status) ? "dealing" : "watching";
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function showExpired(followed, signal) {
  const { starts_by_itself, rematch, race } = followed.race;
  const why = starts_by_itself
    ? t("Nobody was here for the deal, so no rating has changed.")
    : t("Nobody started it in time.");
  const reopen = async () =>
    (await hasName(t("Open a new lobby"))) && askForRematch(followed, signal);
  const next = rematch
    ? linkButton(t("Go to the new lobby"), `/r/${race}/latest`, "primary")
    : !starts_by_itself && button(t("Open a new lobby"), reopen, "primary");
  showNotice(t("This race has expired"), why, next, ...expiredActions.collect(followed, signal));
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function showPhase(followed, signal) {
  const { game, attempt } = followed;
  const phase = phaseOf(followed);
  if (phase === "kicked") showNotice(t("You are out of this race"), t("The host has removed you."));
  else if (phase === "expired") showExpired(followed, signal);
  else if (phase === "dealing") showWaiting(t("Dealing…"));
  else if (phase === "lobby")
    show(t("Lobby: {game}", { game: game.title }), liveLobby(followed, signal));
  else if (phase === "entry") show(followed.kind, openLobby(followed, signal));
  else if (phase === "playing" && attempt) {
    show(game.title, play(followed, attempt, signal));
    tellOfFairPlay(followed, signal);
  } else
    show(
      t("Results: {game}", { game: game.title }),
      h("div", "", raceResults.collect(followed, signal)),
    );
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function followPhases(followed, signal) {
  let [shown, lingering, screen] = ["", false, new AbortController()];
  signal.addEventListener("abort", () => screen.abort());
  const turn = () => {
    if (signal.aborted) return;
    [shown, lingering] = [phaseOf(followed), false];
    screen.abort();
    screen = new AbortController();
    closeDialogs();
    showPhase(followed, screen.signal);
  };
  followed.track(signal, () => {
    if (lingering || phaseOf(followed) === shown) return;
    lingering = shown === "playing" && followed.attempt?.board.status !== "resigned";
    if (lingering) setTimeout(turn, LAST_LOOK_MS);
    else turn();
  });
}

/** @param {FollowedRace} followed */
async function enter(followed) {
  const { race, own } = followed;
  if (own) return;
  // Whoever has left, and comes here again by Back, must ask for a seat.
  if (race.removed || race.starts_by_itself || fromFragment("watch") !== null) return;
  if (race.state === "waiting") {
    showWaiting(t("Finding you a seat…"));
    const host = race.standings.find(({ player }) => player === race.host);
    const game = followed.game.title;
    const reason = host
      ? tParts("{name} invites you to a race of {game}.", { name: playerName(host), game })
      : [t("You are invited to a race of {game}.", { game })];
    if (!(await hasName(t("Join the race"), reason))) return;
    await followed.act("join", {}).catch((error) => {
      // It may have started while the name was being typed.
      if (!refusedAs(error, "not_allowed")) throw error;
    });
  }
  // One who has yet to give a name is offered a button, since they may only want to watch.
  const cameToPlay = followed.race.state === "running" && identity().name;
  if (cameToPlay && mayAwaitRematch(followed)) await awaitRematch(followed);
}

/** @param {AbortSignal} signal @param {string} typed */
export async function raceScreen(signal, typed) {
  // A link that ends a sentence often comes with the full stop.
  const code = typed.replace(/[.,;:!)'"]+$/, "");
  try {
    const followed = await FollowedRace.watch(code, signal);
    keepSeat(followed, signal);
    whileAtRace.collect(followed, signal);
    await enter(followed);
    if (signal.aborted) return;
    if (followed.race.state !== "finished") connection.meetAt(followed.race.race);
    followPhases(followed, signal);
  } catch (error) {
    if (refusedAs(error, "full")) {
      const watch = linkButton(t("Watch it"), `/r/${code}#watch`, "primary");
      showNotice(t("This race is full"), error.message, watch);
    } else if (refusedAs(error, "not_found")) {
      showNotice(t("No such race"), error.message, codeForm());
    } else if (refusedAs(error, "not_allowed")) {
      const explained = await Promise.all(raceRefused.collect(code, signal));
      if (!explained.includes(true)) showNotice(t("This race is private"), error.message);
    } else throw error;
  }
}
