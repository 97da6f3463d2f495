/** Invitations to the player. They take no focus, and at a board they keep to the rail. */

import { reportNameButton } from "../moderation/reporting.js";
import { connection } from "../net/connection.js";
import { gameOf } from "../net/games.js";
import { block, blocks } from "../players/blocks.js";
import { go } from "../router.js";
import { showDialog } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { nameOf, playerName } from "../ui/people.js";
import { button, row } from "../ui/widgets.js";

const CHECK_MS = 2000;

/** The oldest first. @type {Protocol.Invited[]} */
let waiting = [];
const news = new EventTarget();

/** @param {Protocol.Invited[]} invitations */
function setWaiting(invitations) {
  const [before, here] = [waiting, location.pathname.toUpperCase()];
  waiting = invitations.filter(({ race }) => here !== `/R/${race}`);
  const fresh = waiting.findLast(({ race }) => !before.some((it) => it.race === race));
  if (fresh && document.body.matches(".at-table"))
    toast(`\u2068${nameOf(senderOf(fresh))}\u2069${asks(fresh)}`);
  news.dispatchEvent(new Event("change"));
}

async function read() {
  setWaiting((await connection.request("invitations", {})).invitations);
}

/** @param {Protocol.Invited} invited @returns {Person} */
function senderOf({ by, name, bot }) {
  return { player: by, name, bot };
}

/** @param {Protocol.Invited} invited */
function asks({ rated, game }) {
  return ` invites you to a ${rated ? "rated race" : "race"} of ${gameOf(game).title}.`;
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
    else toast("That invitation has been withdrawn.");
  };
  return [
    h("p", "", playerName(sender), asks(invited)),
    row(
      choice("Join", join, "primary"),
      choice("Decline", () => connection.request("decline", { race })),
      choice("Block", () => block(sender.player, true), "quiet"),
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
    const answer = person.bot ? "cannot play just now" : "has declined your invitation";
    toast(`\u2068${nameOf(person)}\u2069 ${answer}.`);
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
    return newest && showDialog("An invitation", (close) => noticeOf(newest, close));
  };
  const element = button("Invitation", open, "small invitation-beside");
  const draw = () => {
    element.hidden = !waiting.length;
  };
  news.addEventListener("change", draw, { signal });
  draw();
  return element;
}
