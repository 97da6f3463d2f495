/** Invitations to the player. They take no focus, and at a board they keep to the rail. */

import { reportNameButton } from "../moderation/reporting.js";
import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { here } from "../net/paths.js";
import { block, blocks } from "../players/blocks.js";
import { go } from "../router.js";
import { showDialog } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { t, tContext, tParts } from "../ui/i18n.js";
import { nameOf, playerName } from "../ui/people.js";
import { button, row } from "../ui/widgets.js";

const CHECK_MS = 2000;

/** The oldest first. @type {Protocol.Invited[]} */
let waiting = [];
const news = new EventTarget();

/** @param {Protocol.Invited[]} invitations */
function setWaiting(invitations) {
  const [before, path] = [waiting, here().toUpperCase()];
  waiting = invitations.filter(({ race }) => path !== `/R/${race}`);
  const fresh = waiting.findLast(({ race }) => !before.some((it) => it.race === race));
  if (fresh && document.body.matches(".at-table"))
    toast(asks(fresh, isolated(senderOf(fresh))).join(""));
  news.dispatchEvent(new Event("change"));
}

async function read() {
  setWaiting((await connection.request("invitations", {})).invitations);
}

/** @param {Protocol.Invited} invited @returns {Person} */
function senderOf({ by, name, bot }) {
  return { player: by, name, bot };
}

/** So that a right-to-left name does not reorder the words around it. @param {Person} person */
function isolated(person) {
  return `\u2068${nameOf(person)}\u2069`;
}

/** @param {Protocol.Invited} invited @param {import("../ui/dom.js").Child} name */
function asks({ rated, game }, name) {
  const parts = { name, game: gameOf(game).title };
  return rated
    ? tParts("{name} invites you to a rated race of {game}.", parts)
    : tParts("{name} invites you to a race of {game}.", parts);
}

/** @param {Protocol.Invited} invited @param {() => void} [close] */
function noticeOf(invited, close = undefined) {
  const [{ race }, sender] = [invited, senderOf(invited)];
  const choice = (/** @type {string} */ label, /** @type {() => unknown} */ act, style = "") => {
    const choose = async () => {
      close?.();
      await act();
      setWaiting(waiting.filter((it) => it.race !== race));
    };
    return button(label, choose, `small ${style}`);
  };
  const join = async () => {
    await read();
    if (waiting.some((it) => it.race === race)) go(`/r/${race}`);
    else toast(t("That invitation has been withdrawn."));
  };
  return [
    h("p", "", asks(invited, playerName(sender))),
    row(
      choice(tContext("verb", "Join"), join, "primary"),
      choice(t("Decline"), () => connection.request("decline", { race })),
      choice(tContext("verb", "Block"), () => block(sender.player, true), "quiet"),
      reportNameButton(sender),
    ),
  ];
}

export function listenForInvitations() {
  const holder = h("div", { id: "invitation", role: "status" });
  const always = new AbortController().signal;
  document.body.append(holder);
  let drawn = "";
  news.addEventListener("change", () => {
    const newest = waiting.at(-1);
    if (drawn === JSON.stringify(newest ?? "")) return;
    drawn = JSON.stringify(newest ?? "");
    refill(holder, newest && h("div", "panel", noticeOf(newest)));
  });
  const without = (/** @type {{race: string}} */ { race }) =>
    waiting.filter((it) => it.race !== race);
  connection.on("invited", always, (invited) => setWaiting([...without(invited), invited]));
  connection.on("uninvited", always, (news) => setWaiting(without(news)));
  connection.on("declined", always, (person) => {
    const name = isolated(person);
    toast(
      person.bot
        ? t("{name} cannot play just now.", { name })
        : t("{name} has declined your invitation.", { name }),
    );
  });
  // Its sender may simply close the page, and no event tells of that.
  every(CHECK_MS, always, () => waiting.length && connection.online && !document.hidden && read());
  // The blocks are read at each connection, so this is also the first reading.
  blocks.addEventListener("change", read);
}

/** @param {unknown} _followed @param {AbortSignal} signal */
export function invitationBeside(_followed, signal) {
  const open = () => {
    const newest = waiting.at(-1);
    return newest && showDialog(t("An invitation"), (close) => noticeOf(newest, close));
  };
  const element = button(t("Invitation"), open, "small invitation-beside");
  const draw = () => {
    element.hidden = !waiting.length;
  };
  news.addEventListener("change", draw, { signal });
  draw();
  return element;
}
