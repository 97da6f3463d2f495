/** A private league's members, and the way out of it. */

import { connection } from "../net/connection.js";
import { go } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { nameOf, personTag } from "../ui/people.js";
import { button, panel, row } from "../ui/widgets.js";
import { organising, sendIfAgreed } from "./followed.js";
import { showManaging } from "./managing.js";
import { showLeagueSettings } from "./settings.js";

/** @import { FollowedLeague } from "./followed.js" */

const PLACES = {
  member: "",
  pending: t("Asks to join"),
  declined: t("Declined"),
  removed: t("Removed"),
  moved: t("Moved"),
};

/** @param {FollowedLeague} current */
function tools(current) {
  const { league } = current;
  const id = { league: league.league };
  const end = () => sendIfAgreed(t("End the league"), "end_league", id);
  const leave = async () =>
    (await sendIfAgreed(t("Leave the league"), "leave_league", id)) && go("/leagues");
  const runs = organising(league) && !league.ended;
  return [
    runs && button(t("Settings"), () => showLeagueSettings(current.league), "small"),
    runs && button(t("End the league"), end, "small"),
    (!runs || league.organisers.length > 1) && button(t("Leave the league"), leave, "small"),
  ];
}

/** @param {FollowedLeague} current @param {AbortSignal} signal */
export function membersPanel(current, signal) {
  const [list, foot] = [h("ul", "list members"), row()];
  const id = { league: current.league.league };
  /** @type {Protocol.Member[]} */
  let members = [];

  /** @param {Protocol.Member} member */
  const actions = ({ player, name, membership, why_out, banned }) => {
    const set = (/** @type {Protocol.SetMember["membership"]} */ to) =>
      connection.request("set_member", { ...id, player, membership: to }, signal).then(draw);
    const back = why_out === "declined" ? t("Admit") : t("Readmit");
    if (membership === "removed") return [!banned && button(back, () => set("member"), "small")];
    if (membership === "pending") {
      return [
        button(t("Approve"), () => set("member"), "small primary"),
        button(t("Decline"), () => set("removed"), "small"),
      ];
    }
    const manage = () => {
      const member = members.find((it) => it.player === player);
      if (member) showManaging(current.league, member, members);
    };
    return [
      button(t("Manage"), manage, "small", {
        "aria-label": t("Manage {name}", { name: nameOf({ name, player }) }),
      }),
    ];
  };

  /** @param {Protocol.Members} reply */
  const draw = (reply) => {
    const { league } = current;
    members = reply.members;
    const items = members.map((member) => {
      const role = league.organisers.includes(member.player)
        ? t("Organiser")
        : PLACES[member.why_out ?? member.membership];
      return h(
        "li",
        { "data-player": member.player },
        personTag(member, members),
        h("span", "state", member.banned ? t("Banned") : role),
        organising(league) && row(actions(member)),
      );
    });
    refill(list, items);
  };

  current.track(signal, () => {
    refill(foot, tools(current));
    return connection.request("members", id, signal).then(draw);
  });
  return panel(t("Members"), list, foot);
}
