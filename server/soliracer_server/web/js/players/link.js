/** The private link, `/me#token=…`, which carries an identity to another device. */

import { connection, openSocket } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { fromFragment, publicLink } from "../net/links.js";
import { linkWithQr } from "../ui/copy.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { playerName } from "../ui/people.js";
import { button, hint, panel, row } from "../ui/widgets.js";

/**
 * Ask about a token on a socket of its own, so that a broken link cannot cost the present identity.
 * @param {string} token
 * @returns {Promise<{name?: string, hasRaced?: boolean, problem?: string}>}
 */
function ownerOf(token) {
  return new Promise((resolve) => {
    const socket = openSocket();
    const send = (/** @type {object} */ frame) => socket.send(JSON.stringify(frame));
    /** @type {string | undefined} */
    let name;
    socket.onopen = () => send({ type: "hello", id: 0, protocol: 1, token });
    socket.onclose = () => resolve({ problem: "The server cannot be reached." });
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type === "welcome") {
        name = reply.name;
        send({ type: "history", id: 1, limit: 1 });
      } else if (["races", "error"].includes(reply.type)) {
        resolve({ name, hasRaced: reply.races?.length > 0, problem: reply.message });
        socket.close();
      }
    };
  });
}

/** A guest who has only looked around has nothing to lose. */
async function hasSomethingToLose() {
  const { token, name } = identity();
  if (!token || name) return Boolean(token);
  const { hasRaced, problem } = await ownerOf(token);
  return hasRaced || Boolean(problem);
}

/** Become the link's player, if that is the address. */
export async function adoptLinkedIdentity() {
  const token = location.pathname.startsWith("/me") && fromFragment("token");
  if (!token) return;
  history.replaceState(null, "", "/me");
  if (token === identity().token) return;
  const { name, problem } = await ownerOf(token);
  if (!name) return toast(`That private link does not work. ${problem}`);
  const warning = [
    "This browser already has a player, ",
    playerName({ name: identity().name ?? "a guest" }),
    ". Without that player's own private link, their races and leagues will be out of reach. Become ",
    playerName({ name }),
    "?",
  ];
  if (!(await hasSomethingToLose()) || (await confirmed("Switch player?", warning, "Switch")))
    remember({ token, name: null });
}

export function privateLinkPanel() {
  const reveal = () => {
    const url = publicLink(`/me#token=${encodeURIComponent(connection.me.token)}`);
    secret.replaceWith(h("div", "stack", linkWithQr("Private link", url)));
  };
  const secret = row(button("Show my private link", reveal));
  return panel(
    "Play on another device",
    hint(
      "Open your private link there to carry on as yourself. Whoever has it can play as you, so do not share it.",
    ),
    hint(
      "Keep a copy too: it brings you back if this browser forgets you. Safari does that after seven days of browsing without a visit here.",
    ),
    secret,
  );
}
