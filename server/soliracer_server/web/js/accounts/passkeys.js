/** Passkeys on `/me`, and the offer of one after a race. */

import { connection } from "../net/connection.js";
import { identity, remember } from "../net/identity.js";
import { isLoopback } from "../net/links.js";
import { replaceAddress } from "../net/paths.js";
import { agreesToSwitch, privateLinkForm } from "../players/link.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { moment } from "../ui/format.js";
import { form, textField } from "../ui/forms.js";
import { t } from "../ui/i18n.js";
import { takeWayBack } from "../ui/naming.js";
import { load, save } from "../ui/storage.js";
import { button, hint, linkButton, panel, row } from "../ui/widgets.js";
import { addPasskey, signInByPasskey, whyNoPasskeys } from "./authenticator.js";

const RACES_WORTH_KEEPING = 3;
const ADDED = t("Your passkey is added.");

async function signIn() {
  const { player, name, token } = await signInByPasskey();
  if (player === connection.me.player) return toast(t("You are signed in already."));
  if (!(await agreesToSwitch({ player, name }))) return;
  remember({ token, name: null });
  replaceAddress(takeWayBack());
  location.reload();
}

/** @param {Protocol.Passkey} passkey @param {(news: Protocol.Passkeys) => void} draw */
function passkeyItem({ passkey, name, created_at, used_at }, draw) {
  const rename = () =>
    showDialog(t("Name this passkey"), (close) =>
      form(
        t("Save"),
        async (values) => {
          draw(await connection.request("rename_passkey", { passkey, name: values.name }));
          close();
        },
        textField(t("Name"), "name", { value: name, required: true, autofocus: true }),
      ),
    );
  const remove = async () => {
    const text = t("It will no longer sign you in. Devices that have used it stay signed in.");
    if (await confirmed(t("Remove this passkey?"), text, t("Remove")))
      draw(await connection.request("remove_passkey", { passkey }));
  };
  const added = moment(created_at);
  const use = used_at
    ? t("Added {added}, last used {used}", { added, used: moment(used_at) })
    : t("Added {added}, not used yet", { added });
  return h(
    "li",
    { class: "row spaced", "data-passkey": passkey },
    h("div", "", h("strong", { dir: "auto" }, name), hint(use)),
    row(button(t("Rename"), rename, "small quiet"), button(t("Remove"), remove, "small")),
  );
}

/** To a browser that is another site, so the player is carried over. */
function localhostButton() {
  if (!isLoopback(location.origin) || location.hostname.endsWith("localhost")) return null;
  const { token, name } = identity();
  const there = Object.assign(new URL(location.href), { hostname: "localhost" });
  if (name) there.hash = `token=${token}`;
  return row(button(t("Go on at localhost"), () => location.assign(there)));
}

/** @param {AbortSignal} signal */
export function passkeysPanel(signal) {
  const obstacle = whyNoPasskeys();
  const list = h("div");
  const draw = (/** @type {Protocol.Passkeys} */ { passkeys }) => {
    const items = passkeys.map((it) => passkeyItem(it, draw));
    refill(list, items.length > 0 && h("ul", "list", items));
  };
  connection.request("passkeys", {}, signal).then(draw);
  const isNew = !identity().name;
  const title = isNew ? t("Played here before?") : t("Passkeys");
  const linkForm = isNew && privateLinkForm();
  if (obstacle) {
    const instead = isNew
      ? t("Use your private link instead.")
      : t("Keep your private link instead.");
    return panel(title, hint(`${obstacle} ${instead}`), list, localhostButton(), linkForm);
  }
  const add = async () => {
    draw(await addPasskey((await connection.request("passkeys", {})).passkeys));
    toast(ADDED);
  };
  return panel(
    title,
    hint(
      t("A passkey brings back your races, ratings and leagues on any device, with no password."),
    ),
    list,
    row(
      !isNew && button(t("Add a passkey"), add),
      button(t("Sign in with a passkey"), signIn, isNew ? "primary" : ""),
    ),
    linkForm,
  );
}

/** A few races, a rating, or a place in a league or a cup. @param {Race} race @param {AbortSignal} signal */
async function isWorthKeeping({ rated, league, cup }, signal) {
  if (rated || league || cup) return true;
  const { races } = await connection.request("history", { limit: RACES_WORTH_KEEPING }, signal);
  return races.length === RACES_WORTH_KEEPING;
}

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function passkeyOffer({ race, own }, signal) {
  const { player } = connection.me;
  const answered = load("passkey-offer", { player: "" }).player === player;
  if (answered || !own || !identity().name) return null;
  const place = h("div", { hidden: true });
  const dismiss = () => {
    save("passkey-offer", { player });
    place.remove();
  };
  const add = async () => {
    await addPasskey([]);
    dismiss();
    toast(ADDED);
  };
  const offer = async () => {
    if (!(await isWorthKeeping(race, signal))) return;
    const { passkeys } = await connection.request("passkeys", {}, signal);
    if (passkeys.length) return dismiss();
    const obstacle = whyNoPasskeys();
    const keep = obstacle
      ? linkButton(t("Get my private link"), "/me")
      : button(t("Add a passkey"), add);
    const risk = `${t("Only this browser remembers you.")} ${obstacle ?? t("A passkey brings you back anywhere.")}`;
    place.append(
      panel(t("Keep your place"), hint(risk), row(keep, button(t("No thanks"), dismiss))),
    );
    place.hidden = false;
  };
  offer();
  return place;
}
