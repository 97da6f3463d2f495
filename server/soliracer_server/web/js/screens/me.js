/** `/me`: name, settings, and the private link that carries an identity to another device. */

import { cardElement } from "../board/art.js";
import { connection, openSocket } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { fromFragment, publicLink } from "../net/links.js";
import { linkWithQr } from "../races/panels.js";
import { show } from "../router.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { form } from "../ui/forms.js";
import { nameField, rename } from "../ui/naming.js";
import { preferencesForm } from "../ui/preferences.js";
import { button, heading, hint, panel, row } from "../ui/widgets.js";

/**
 * Try a token on a socket of its own, so that a broken link cannot cost the present identity.
 * @param {string} token
 * @returns {Promise<{name?: string, message?: string}>}
 */
function ownerOf(token) {
  return new Promise((resolve) => {
    const socket = openSocket();
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, token }));
    socket.onclose = () => resolve({ message: "The server cannot be reached." });
    socket.onmessage = ({ data }) => {
      resolve(JSON.parse(data));
      socket.close();
    };
  });
}

/** Become the player of `/me#token=…`, if that is the address. */
export async function adoptLinkedIdentity() {
  const token = location.pathname.startsWith("/me") && fromFragment("token");
  if (!token) return;
  history.replaceState(null, "", "/me");
  if (token === identity().token) return;
  const { name, message } = await ownerOf(token);
  if (!name) return toast(`That private link does not work. ${message}`);
  const warning = [
    "This browser already has a player, ",
    h("bdi", "", identity().name ?? "a guest"),
    ". Without that player's own private link, their races and leagues will be out of reach. Become ",
    h("bdi", "", name),
    "?",
  ];
  if (!identity().token || (await confirmed("Switch player?", warning, "Switch")))
    remember({ token, name: null });
}

export function meScreen() {
  // Only the fragment changed, so the page has not started afresh.
  if (fromFragment("token")) return location.reload();
  const saveName = (/** @type {import("../ui/forms.js").Values} */ { player }) =>
    rename(player).then(() => toast("Your name is saved."));
  const naming = form("Save", saveName, nameField());
  naming.classList.add("inline");
  const reveal = () => {
    const url = publicLink(`/me#token=${encodeURIComponent(connection.me.token)}`);
    secret.replaceWith(h("div", "stack", linkWithQr("Private link", url)));
  };
  const secret = row(button("Show my private link", reveal));
  const samples = h("div", "spread", ["AS", "KH", "QC", "JD", "TH", "??"].map(cardElement));
  const page = h(
    "div",
    "page narrow",
    heading(`Player #${connection.me.player.slice(-4)}`, "You"),
    panel("Name", naming),
    panel("Table", preferencesForm(), samples),
    panel(
      "Play on another device",
      hint(
        "Open your private link there to carry on as yourself. Whoever has it can play as you, so do not share it.",
      ),
      secret,
    ),
  );
  show("You", page);
}
