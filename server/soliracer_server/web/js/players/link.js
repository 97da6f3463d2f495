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
 * @returns {Promise<{name?: string, token?: string, hasRaced?: boolean, problem?: string}>}
 */
function ownerOf(token) {
  return new Promise((resolve) => {
    const socket = openSocket();
    const send = (/** @type {object} */ frame) => socket.send(JSON.stringify(frame));
    let owner = {};
    socket.onopen = () => send({ type: "hello", id: 0, protocol: 1, token });
    socket.onclose = () => resolve({ problem: "The server cannot be reached." });
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type === "welcome") {
        owner = { name: reply.name, token: reply.token };
        send({ type: "history", id: 1, limit: 1 });
      } else if (["races", "error"].includes(reply.type)) {
        resolve({ ...owner, hasRaced: reply.races?.length > 0, problem: reply.message });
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

/** Asks only if there is something to lose. @param {string} [name] Who we would become. */
export async function agreesToSwitch(name) {
  const warning = [
    "This browser already has a player, ",
    playerName({ name: identity().name ?? "a guest" }),
    ". Without that player's own private link, their races and leagues will be out of reach. Become ",
    name ? playerName({ name }) : "the link's player",
    "?",
  ];
  return !(await hasSomethingToLose()) || confirmed("Switch player?", warning, "Switch");
}

/** Become the link's player, if that is the address. */
export async function adoptLinkedIdentity() {
  const given = location.pathname.startsWith("/me") && fromFragment("token");
  if (!given) return;
  // Asking whose it is would spend the operator's link.
  const goodOnce = fromFragment("once") !== null;
  history.replaceState(null, "", "/me");
  if (given === identity().token || (goodOnce && !(await agreesToSwitch()))) return;
  const { name, token, problem } = await ownerOf(given);
  if (!name) return toast(`That private link does not work. ${problem}`);
  if (goodOnce || (await agreesToSwitch(name))) remember({ token, name: null });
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
