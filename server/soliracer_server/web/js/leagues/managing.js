/** What an organiser can do about one member. */

import { connection } from "../net/connection.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { form, selectField } from "../ui/forms.js";
import { t, tContext } from "../ui/i18n.js";
import { isMe, nameOf, playerName } from "../ui/people.js";
import { button, hint, row } from "../ui/widgets.js";
import { sendIfAgreed } from "./followed.js";

/** @param {League} league @param {Protocol.Member} member @param {Protocol.Member[]} members */
function showMove({ league }, member, members) {
  const others = members.filter(
    (it) => it !== member && it.membership !== "removed" && it.bot === member.bot && !it.banned,
  );
  /** @type {[string, string][]} */
  const choices = others
    .reverse()
    .map((it) => [it.player, `${nameOf(it)} #${it.player.slice(-4)}`]);
  return showDialog(t("Move to a new identity"), (close) => {
    const move = async (/** @type {import("../ui/forms.js").Values} */ { to }) => {
      const fields = { league, player: member.player, to };
      if (await sendIfAgreed(t("Move their place"), "move_member", fields, playerName(member)))
        close();
    };
    return [
      h("p", "", h("strong", "", playerName(member))),
      hint(
        t(
          "The new identity must first open the invitation link. Make sure that it is the same person.",
        ),
      ),
      choices.length > 0 &&
        form(tContext("button", "Next"), move, selectField(t("New identity"), "to", choices)),
    ];
  });
}

/** @param {League} league @param {Protocol.Member} member @param {Protocol.Member[]} members */
export function showManaging(league, member, members) {
  const about = { league: league.league, player: member.player };
  const organises = league.organisers.includes(member.player);
  const eligible = !organises && !member.banned;
  const setOrganiser = () =>
    connection.request("set_organiser", { ...about, organiser: !organises });
  showDialog(t("Manage a member"), (close) => {
    /** @param {string} label @param {string} effect @param {() => Promise<unknown>} action */
    const choice = (label, effect, action) =>
      h(
        "div",
        "stack tight",
        row(button(label, () => action().then(close), "small")),
        hint(effect),
      );
    return [
      h("p", "", h("strong", "", playerName(member))),
      eligible &&
        choice(
          t("Make an organiser"),
          t("They can then do all that you can, to you too."),
          setOrganiser,
        ),
      eligible &&
        choice(t("Hand over"), t("They become an organiser in your place."), () =>
          connection.request("hand_over", about),
        ),
      organises &&
        league.organisers.length > 1 &&
        choice(
          isMe(member) ? t("Step down") : t("Make an ordinary member"),
          t("The invitation link is still known to a former organiser, until it is replaced."),
          setOrganiser,
        ),
      !member.banned &&
        choice(
          t("Move to a new identity"),
          t("For somebody whose browser has forgotten them."),
          () => showMove(league, member, members),
        ),
      !organises &&
        choice(t("Remove"), t("You can readmit them later."), () =>
          sendIfAgreed(
            t("Remove this member"),
            "set_member",
            { ...about, membership: "removed" },
            playerName(member),
          ),
        ),
    ];
  });
}
