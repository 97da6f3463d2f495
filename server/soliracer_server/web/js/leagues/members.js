/** A private league's members, and the way out of it. */

import { connection } from "../net/connection.js";
import { go } from "../router.js";
import { confirmed } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { personTag } from "../ui/people.js";
import { button, panel, row } from "../ui/widgets.js";
import { organising } from "./changes.js";
import { guarded } from "./guarded.js";
import { showManaging } from "./managing.js";
import { showLeagueSettings } from "./settings.js";

/** @import { FollowedLeague } from "./changes.js" */

const PLACES = {
  member: "",
  pending: "Asks to join",
  declined: "Declined",
  removed: "Removed",
  moved: "Moved",
};

/** @param {League} league @param {AbortSignal} signal */
async function leavingWarning({ league, ended, approval }, signal) {
  const { races } = await connection.request("history", {}, signal);
  const playing = races.some((it) => it.league === league && it.own?.status === "playing");
  const wayBack = ended
    ? "This league has ended, so you cannot join it again."
    : `You will need the invitation link${approval ? " and an organiser's approval" : ""} to come back.`;
  return [playing && "Leaving resigns today's attempt, with the score that it has now. ", wayBack];
}

/** @param {FollowedLeague} current @param {AbortSignal} signal */
function tools(current, signal) {
  const { league } = current;
  const id = { league: league.league };
  const leave = async () => {
    const warning = await leavingWarning(current.league, signal);
    if (!(await confirmed("Leave the league?", warning, "Leave the league"))) return;
    await connection.request("leave_league", id);
    go("/leagues");
  };
  const runs = organising(league) && !league.ended;
  const ending = "No more tournaments will open. Today's runs to its close, and the archive stays.";
  return [
    runs && button("Settings", () => showLeagueSettings(current.league), "small"),
    runs && guarded("End the league", [ending], () => connection.request("end_league", id)),
    (!runs || league.organisers.length > 1) && button("Leave the league", leave, "small"),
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
    const back = why_out === "declined" ? "Admit" : "Readmit";
    if (membership === "removed") return [!banned && button(back, () => set("member"), "small")];
    if (membership === "pending") {
      return [
        button("Approve", () => set("member"), "small primary"),
        button("Decline", () => set("removed"), "small"),
      ];
    }
    const manage = () => {
      const member = members.find((it) => it.player === player);
      if (member) showManaging(current.league, member, members);
    };
    return [button("Manage", manage, "small", { "aria-label": `Manage ${name}` })];
  };

  /** @param {Protocol.Members} reply */
  const draw = (reply) => {
    const { league } = current;
    members = reply.members;
    const items = members.map((member) => {
      const role = league.organisers.includes(member.player)
        ? "Organiser"
        : PLACES[member.why_out ?? member.membership];
      return h(
        "li",
        { "data-player": member.player },
        personTag(member, members),
        h("span", "state", member.banned ? "Banned" : role),
        organising(league) && row(actions(member)),
      );
    });
    refill(list, items);
  };

  current.track(signal, () => {
    refill(foot, tools(current, signal));
    return connection.request("members", id, signal).then(draw);
  });
  return panel("Members", list, foot);
}
