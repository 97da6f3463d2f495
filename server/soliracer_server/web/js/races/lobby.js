/** Before the deal: the lobby of a live race, or of a challenge or a daily. */

import { rulesList } from "../games/words.js";
import { serverNow } from "../net/clock.js";
import { go } from "../router.js";
import { aboveSeats, lobbyPanels, lobbySeats } from "../slots.js";
import { confirmed } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { duration, fromNow } from "../ui/format.js";
import { t, tContext, tCount, tParts } from "../ui/i18n.js";
import { hasName } from "../ui/naming.js";
import { isMe, nameOf, personTag, playerName } from "../ui/people.js";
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
    player.player === host
      ? [tContext("status", "Host"), t("Host, away")]
      : [ready ? tContext("status", "Ready") : t("Not ready"), tContext("status", "Away")];
  const removable = followed.hosting && !isMe(player) && player.player !== founder;
  const kick = async () => {
    const warning = tParts("{name} will not be able to join this race again.", {
      name: playerName(player),
    });
    if (!player.house_level && !(await confirmed(t("Remove this player?"), warning, t("Remove"))))
      return;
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
    removable && iconButton("close", t("Remove {name}", { name: nameOf(player) }), kick),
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
  const sit = async () => (await hasName(t("Take a seat"))) && followed.act("join", {});
  const toggle = () => followed.act("ready", { ready: !own?.ready });
  const ready = own?.ready ? t("Not ready after all") : t("I'm ready");
  return [
    starts && button(t("Start the race"), () => followed.act("start", {}), "primary large"),
    own &&
      own.player !== followed.race.host &&
      !byItself &&
      button(ready, toggle, own.ready || starts ? "large" : "primary large", { "data-key": "r" }),
    !own && !byItself && button(t("Take a seat"), sit, "primary large"),
    own && button(t("Leave"), leave, "quiet"),
  ];
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function countdown(followed, signal) {
  const overlay = h("div", { class: "countdown", hidden: true });
  every(100, signal, () => {
    const { starts_at } = followed.race;
    if (starts_at === null) return;
    const left = String(
      Math.max(0, Math.ceil((starts_at - serverNow()) / 1000)) ||
        tContext("end of a countdown", "Go"),
    );
    if (overlay.hidden) announce(t("The race is about to start."));
    overlay.hidden = false;
    // For whoever is waiting in another tab.
    document.title = `${left} · ${t("Get ready")}`;
    refill(overlay, h("p", "", t("Get ready")), h("strong", "", left));
  });
  return overlay;
}

/** @param {FollowedRace} followed @param {HTMLElement} first @param {AbortSignal} signal */
function beforeTheDeal(followed, first, signal) {
  const rules = panel(t("The rules"), rulesList(followed.game, followed.race));
  const added = lobbyPanels.collect(followed, signal).filter(Boolean);
  const invitation = invitationPanel(followed);
  // The rules go to the side that has room.
  const main = h("div", "stack main", first, ...added, !added.length && rules);
  const lesser = [added.length > 0 && rules, fairnessPanel(followed, signal)];
  const aside = h("div", "stack aside", invitation, lesser);
  // Whoever comes to somebody else's challenge, or to a daily, has come to play.
  const invites = invitation && (followed.race.mode === "live" || followed.hosting);
  const sides = invites ? [aside, main] : [main, aside];
  return [raceHeading(followed), h("div", `columns woven ${invites ? "inviting" : ""}`, sides)];
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function liveLobby(followed, signal) {
  const [title, seats, actions, note] = [h("h2"), h("ul", "list seats"), row(), hint()];
  followed.track(signal, () => {
    const { standings, player_count } = followed.race;
    const unseen = player_count - standings.length;
    refill(title, tCount("{count} player", "{count} players", player_count));
    const taken = standings.map((player) => seat(followed, player));
    refill(seats, taken, unseen > 0 && h("li", "hint", t("and {count} more", { count: unseen })));
    refill(actions, lobbyActions(followed));
    refill(note, whoStarts(followed));
  });
  const players = h(
    "section",
    "panel",
    h("div", "row spaced lobby-head", title, actions),
    aboveSeats.collect(followed, signal),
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
      // Translators: {duration} is such as "10 minutes", and {when} such as "in 3 days".
      t(
        "You have one attempt, and {duration} from the moment you start. The deal stays unseen until then. Entries close {when}.",
        { duration: yours, when: fromNow(Math.max(0, leftS)) },
      ),
    );
  });
  const start = async () => {
    if (!(await hasName(t("Start my attempt")))) return;
    // A twin may have started since this page was opened.
    if (race.kind === "daily") await followed.resume();
    const unranked = followed.race.second_look;
    if (unranked && !(await confirmed(t("Play without a rank?"), SECOND_LOOK, t("Play unranked"))))
      return;
    await followed.act("start", {});
  };
  const attempt = !parent?.whyNoEntry
    ? panel(
        t("Ready when you are"),
        clock,
        fairPlayNotes(followed, signal),
        row(button(t("Start my attempt"), start, "primary large")),
      )
    : panel(t("You are watching"), h("p", "", parent.whyNoEntry));
  return h("div", "page", beforeTheDeal(followed, attempt, signal));
}
