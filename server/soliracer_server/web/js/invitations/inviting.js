/** Asking a standing bot, or the player of a profile, into a lobby. */

import { chosenGame } from "../games/chooser.js";
import { connection, requestKey } from "../net/connection.js";
import { createWinnable } from "../races/winnable.js";
import { go } from "../router.js";
import { every, h, refill } from "../ui/dom.js";
import { messageOf, toast } from "../ui/feedback.js";
import { t, tContext } from "../ui/i18n.js";
import { hasName } from "../ui/naming.js";
import { isMe, nameOf, personTag } from "../ui/people.js";
import { button } from "../ui/widgets.js";

const REFRESH_MS = 5000;
const CHALLENGE_CLOCK_S = 300;

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function standingBots(followed, signal) {
  const element = h("div", "contents");
  /** @type {Person[]} */
  let bots = [];
  const draw = () => {
    const free = bots.filter((bot) => !followed.rows.some(({ player }) => player === bot.player));
    const items = free.map((bot) => {
      const invite = async () => {
        await followed.ask("invite", { player: bot.player }, signal);
        followed.dispatchEvent(new Event("invited"));
      };
      const ask = button(tContext("verb", "Invite"), invite, "small", {
        "aria-label": t("Invite {name}", { name: nameOf(bot) }),
      });
      return h("li", { "data-player": bot.player }, personTag(bot, free), ask);
    });
    const list = [h("h3", "", t("Bots that take invitations")), h("ul", "list", items)];
    refill(element, followed.hosting && free.length > 0 && list);
  };
  every(REFRESH_MS, signal, async () => {
    if (!followed.hosting || document.hidden || !connection.online) return;
    const reply = await connection.request("bots", { game: followed.race.game }, signal);
    bots = reply.bots.map((it) => ({ ...it, bot: true }));
    draw();
  });
  followed.track(signal, draw);
  return element;
}

/** @param {Protocol.Invitee} invitee */
function stateOf({ declined, playing, bot }) {
  if (declined) return bot ? t("Busy") : t("Declined");
  return playing && !bot ? t("In a game") : t("Invited");
}

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function invitees(followed, signal) {
  const element = h("div", "contents");
  /** @type {Protocol.Invitee[]} */
  let asked = [];
  const draw = () => {
    const absent = asked.filter((it) => !followed.rows.some(({ player }) => player === it.player));
    const items = absent.map((it) => {
      const withdraw = () => followed.ask("uninvite", { player: it.player }, signal).then(read);
      return h(
        "li",
        { "data-invitee": it.player },
        personTag(it, absent),
        h("span", "state", stateOf(it)),
        !it.declined && button(t("Withdraw"), withdraw, "small quiet"),
      );
    });
    const list = [h("h3", "", t("Asked to come")), h("ul", "list", items)];
    refill(element, followed.hosting && items.length > 0 && list);
  };
  const read = async () => {
    if (!followed.hosting || !connection.online) return;
    asked = (await followed.ask("invitees", {}, signal)).invitees;
    draw();
  };
  every(REFRESH_MS, signal, () => asked.length && !document.hidden && read());
  connection.on("declined", signal, read);
  connection.addEventListener("online", read, { signal });
  followed.addEventListener("invited", read, { signal });
  followed.track(signal, draw);
  read();
  return element;
}

/** Our own if they play it, and else the one that they race most. @param {Protocol.Profile} profile */
function gameAgainst({ ratings }) {
  const own = chosenGame().game;
  return ratings.some(({ game }) => game === own) ? own : (ratings[0]?.game ?? own);
}

/** @param {Protocol.Profile} profile @param {AbortSignal} signal */
export function challengeButton(profile, signal) {
  const challenge = async () => {
    if (!(await hasName(t("Send the challenge")))) return;
    const game = gameAgainst(profile);
    const terms = { game, time_limit_s: CHALLENGE_CLOCK_S, rated: true, key: requestKey() };
    const created = await createWinnable(() => terms, signal);
    if (!created) return;
    const { race } = created;
    const note = await connection.request("invite", { race, player: profile.player }, signal).then(
      () => t("Your invitation is on its way."),
      (error) => `${messageOf(error)} ${t("You can send them the link.")}`,
    );
    go(`/r/${race}`);
    toast(note);
  };
  return (
    !isMe(profile) && !profile.banned && button(tContext("verb", "Challenge"), challenge, "primary")
  );
}
