/** Before the deal: the lobby of a live race, or of a challenge or a daily. */

import { rulesList } from "../games/words.js";
import { serverNow } from "../net/clock.js";
import { go } from "../router.js";
import { lobbyPanels, lobbySeats } from "../slots.js";
import { confirmed } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { duration, plural } from "../ui/format.js";
import { hasName } from "../ui/naming.js";
import { isMe, personTag, playerName } from "../ui/people.js";
import { button, hint, iconButton, panel, row } from "../ui/widgets.js";
import { fairPlayNotes, marksOf, SECOND_LOOK } from "./fair-play.js";
import { fairnessPanel, invitationPanel, raceHeading } from "./panels.js";
import { isAway, mayStart, whoStarts } from "./presence.js";

/** @import { FollowedRace } from "./followed.js" */

/** @param {FollowedRace} followed @param {Standing} player */
function seat(followed, player) {
  const { host, founder, standings } = followed.race;
  const away = isAway(player);
  const ready = !away && (player.ready || Boolean(player.house_level));
  const [present, absent] =
    player.player === host ? ["Host", "Host, away"] : [ready ? "Ready" : "Not ready", "Away"];
  const removable = followed.hosting && !isMe(player) && player.player !== founder;
  const kick = async () => {
    const warning = [playerName(player), " will not be able to join this race again."];
    if (!player.house_level && !(await confirmed("Remove this player?", warning, "Remove"))) return;
    await followed.act("kick", { player: player.player });
  };
  return h(
    "li",
    { class: away && "away", "data-player": player.player },
    personTag(player, standings),
    h(
      "span",
      `state ${ready ? "ready" : ""}`,
      away ? absent : present,
      player.twin && `, ${marksOf(player)}`,
    ),
    removable && iconButton("close", `Remove ${player.name}`, kick),
  );
}

/** @param {FollowedRace} followed */
function lobbyActions(followed) {
  const [{ own }, starts] = [followed, mayStart(followed)];
  const byItself = followed.race.starts_by_itself;
  const leave = async () => {
    await followed.act("leave", {});
    go("/");
  };
  const sit = async () => (await hasName("Take a seat")) && followed.act("join", {});
  const toggle = () => followed.act("ready", { ready: !own?.ready });
  const ready = own?.ready ? "Not ready after all" : "I'm ready";
  return [
    starts && button("Start the race", () => followed.act("start", {}), "primary large"),
    own &&
      own.player !== followed.race.host &&
      !byItself &&
      button(ready, toggle, own.ready || starts ? "large" : "primary large", { "data-key": "r" }),
    !own && !byItself && button("Take a seat", sit, "primary large"),
    own && button("Leave", leave, "quiet"),
  ];
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function countdown(followed, signal) {
  const overlay = h("div", { class: "countdown", hidden: true });
  every(100, signal, () => {
    const { starts_at } = followed.race;
    if (starts_at === null) return;
    const left = String(Math.max(0, Math.ceil((starts_at - serverNow()) / 1000)) || "Go");
    if (overlay.hidden) announce("The race is about to start.");
    overlay.hidden = false;
    // For whoever is waiting in another tab.
    document.title = `${left} · Get ready`;
    refill(overlay, h("p", "", "Get ready"), h("strong", "", left));
  });
  return overlay;
}

/** @param {FollowedRace} followed @param {HTMLElement} first @param {AbortSignal} signal */
function beforeTheDeal(followed, first, signal) {
  const rules = panel("The rules", rulesList(followed.game, followed.race));
  const added = lobbyPanels.collect(followed, signal).filter(Boolean);
  // The rules go to the side that has room.
  const main = [first, ...added, !added.length && rules];
  const aside = [
    invitationPanel(followed),
    added.length > 0 && rules,
    fairnessPanel(followed, signal),
  ];
  return [
    raceHeading(followed),
    h("div", "columns woven", h("div", "stack", main), h("div", "stack", aside)),
  ];
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function liveLobby(followed, signal) {
  const [title, seats, actions, note] = [h("h2"), h("ul", "list seats"), row(), hint()];
  followed.track(signal, () => {
    const { standings, player_count } = followed.race;
    const unseen = player_count - standings.length;
    refill(title, plural(player_count, "player"));
    const taken = standings.map((player) => seat(followed, player));
    refill(seats, taken, unseen > 0 && h("li", "hint", `and ${unseen} more`));
    refill(actions, lobbyActions(followed));
    refill(note, whoStarts(followed));
  });
  const players = h(
    "section",
    "panel",
    h("div", "row spaced", title, actions),
    note,
    fairPlayNotes(followed, signal),
    seats,
    lobbySeats.collect(followed, signal),
  );
  return h(
    "div",
    "page lobby",
    beforeTheDeal(followed, players, signal),
    countdown(followed, signal),
  );
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function openLobby(followed, signal) {
  const { race, parent } = followed;
  const clock = h("p");
  every(1000, signal, () => {
    const leftS = ((race.closes_at ?? 0) - serverNow()) / 1000;
    const yours = duration(Math.min(leftS, race.time_limit_s));
    refill(
      clock,
      `You have one attempt, and ${yours} from the moment you start. `,
      `The deal stays unseen until then. Entries close in ${duration(leftS)}.`,
    );
  });
  const start = async () => {
    if (!(await hasName("Start my attempt"))) return;
    // A twin may have started since this page was opened.
    if (race.kind === "daily") await followed.resume();
    const unranked = followed.race.second_look;
    if (unranked && !(await confirmed("Play without a rank?", SECOND_LOOK, "Play unranked")))
      return;
    await followed.act("start", {});
  };
  const attempt = !parent?.whyNoEntry
    ? panel(
        "Ready when you are",
        clock,
        fairPlayNotes(followed, signal),
        row(button("Start my attempt", start, "primary large")),
      )
    : panel("You are watching", h("p", "", parent.whyNoEntry));
  return h("div", "page", beforeTheDeal(followed, attempt, signal));
}
