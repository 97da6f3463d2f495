/** The private link, `/me#token=…`, which carries an identity to another device. */

import { connection } from "../net/connection.js";
import { GUEST, identity, recallToken, remember } from "../net/identity.js";
import { fromFragment, openPrivateLink, publicLink } from "../net/links.js";
import { here, openSocket, replaceAddress } from "../net/paths.js";
import { linkWithQr } from "../ui/copy.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { form, textField } from "../ui/forms.js";
import { t, tParts, tServer } from "../ui/i18n.js";
import { takeWayBack } from "../ui/naming.js";
import { playerName } from "../ui/people.js";
import { button, hint, panel, row } from "../ui/widgets.js";

/**
 * Ask about a token on a socket of its own, so that a broken link cannot cost the present identity.
 * @param {string} token
 * @returns {Promise<{player?: string, name?: string, token?: string, hasRaced?: boolean, problem?: string, code?: string}>}
 */
function ownerOf(token) {
  return new Promise((resolve) => {
    const socket = openSocket();
    const send = (/** @type {object} */ frame) => socket.send(JSON.stringify(frame));
    let owner = {};
    socket.onopen = () => send({ type: "hello", id: 0, protocol: 1, token });
    socket.onclose = () => resolve({ problem: t("The server cannot be reached.") });
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type === "welcome") {
        owner = { player: reply.player, name: reply.name, token: reply.token };
        send({ type: "history", id: 1, limit: 1 });
      } else if (["races", "error"].includes(reply.type)) {
        resolve({
          ...owner,
          hasRaced: reply.races?.length > 0,
          problem: reply.type === "error" ? tServer(reply) : undefined,
          code: reply.code,
        });
        socket.close();
      }
    };
  });
}

/** Asks only if there is something to lose. @param {{player?: string, name?: string}} next Who we would become. */
export async function agreesToSwitch(next) {
  const token = await recallToken().catch(() => null);
  if (!token) return true;
  const { player, name, hasRaced, problem, code } = await ownerOf(token);
  const hasOnlyLooked = name === GUEST && !identity().name && !hasRaced && !problem;
  if (code === "bad_token" || hasOnlyLooked || (player && player === next.player)) return true;
  const present = playerName({ name: identity().name ?? name ?? GUEST });
  const warning = [
    ...tParts(
      "This browser already has a player, {name}. Without that player's own private link, their races and leagues will be out of reach.",
      { name: present },
    ),
    " ",
    ...(next.name ? tParts("Become {name}?", { name: playerName({ name: next.name }) }) : []),
  ];
  return confirmed(t("Switch player?"), warning, t("Switch"));
}

/** Become the link's player, if that is the address. */
export async function adoptLinkedIdentity() {
  // Pasting the link on this very page changes only the fragment, and loads nothing.
  addEventListener("hashchange", () => fromFragment("token") && location.reload());
  const given = here().startsWith("/me") && fromFragment("token");
  if (!given) return;
  // Asking whose it is would spend the operator's link.
  const goodOnce = fromFragment("once") !== null;
  replaceAddress("/me");
  if (given === identity().token || (goodOnce && !(await agreesToSwitch({})))) return;
  const owner = await ownerOf(given);
  if (!owner.name) return toast(`${t("That private link does not work.")} ${owner.problem}`);
  if (!goodOnce && !(await agreesToSwitch(owner))) return;
  remember({ token: owner.token, name: null });
  replaceAddress(takeWayBack());
}

export function privateLinkForm() {
  const open = (/** @type {import("../ui/forms.js").Values} */ { link }) => {
    if (!openPrivateLink(link)) throw new Error(t("A private link ends in /me#token= and a key."));
  };
  const field = textField(t("Or paste your link here"), "link", { spellcheck: "false" });
  const element = form(t("Sign in"), open, field);
  element.classList.add("inline");
  return element;
}

export function privateLinkPanel() {
  const reveal = () => {
    const url = publicLink(`/me#token=${encodeURIComponent(connection.me.token)}`);
    secret.replaceWith(h("div", "stack", linkWithQr(t("Private link"), url, { share: false })));
  };
  const secret = row(button(t("Show my private link"), reveal));
  return panel(
    t("Play on another device"),
    hint(
      t(
        "Open your private link there to carry on as yourself. Whoever has it can play as you, so do not share it.",
      ),
    ),
    hint(t("Keep a copy too: it brings you back if this browser's data is cleared.")),
    secret,
  );
}
