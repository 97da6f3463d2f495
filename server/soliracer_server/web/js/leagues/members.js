/** A private league's links and members, and what its organiser can do about them. */

import { connection } from "../net/connection.js";
import { publicLink } from "../net/links.js";
import { go, reopen } from "../router.js";
import { copyField, localWarning } from "../ui/copy.js";
import { confirmed } from "../ui/dialog.js";
import { every, h, refill } from "../ui/dom.js";
import { isMe, personTag, playerName } from "../ui/people.js";
import { button, hint, panel, row } from "../ui/widgets.js";
import { showLeagueSettings } from "./settings.js";

const REFRESH_MS = 5000;

/** @param {League} league */
const organising = (league) => league.organiser === connection.me.player;

/** @param {League} league */
export const isPrivateMember = (league) => !league.public && league.membership === "member";

/**
 * A button for something that cannot be taken back.
 * @param {string} label @param {import("../ui/dom.js").Child[]} warning @param {() => Promise<unknown>} action
 */
function guarded(label, warning, action) {
  return button(
    label,
    async () => (await confirmed(`${label}?`, warning, label)) && action(),
    "small",
  );
}

/** @param {League} league @param {AbortSignal} signal */
async function leavingWarning({ league, ended, approval }, signal) {
  const { races } = await connection.request("history", {}, signal);
  const playing = races.some((it) => it.league === league && it.own?.status === "playing");
  const wayBack = ended
    ? "This league has ended, so you cannot join it again."
    : `You will need the invitation link${approval ? " and the organiser's approval" : ""} to come back.`;
  return [playing && "Leaving resigns today's attempt, with the score that it has now. ", wayBack];
}

/** @param {League} league */
export function linksPanel(league) {
  /** @param {"invite" | "view"} which @param {string | null} key @param {string} name @param {string} about */
  const link = (which, key, name, about) => {
    if (!key) return null;
    const replace = () =>
      connection.request("replace_link", { league: league.league, which }).then(reopen);
    const label = `Replace the ${name.toLowerCase()}`;
    return h(
      "div",
      "stack tight",
      hint(h("strong", "", name), ` ${about}`),
      copyField(name, publicLink(`/l/${league.league}#${which}=${key}`)),
      organising(league) && row(guarded(label, ["The old link stops working at once."], replace)),
    );
  };
  return panel(
    "Links",
    link("invite", league.invite_link, "Invitation link", "lets people join."),
    link("view", league.view_link, "Read-only link", "lets people watch, and not play."),
    localWarning(publicLink("")),
    hint(
      `Only this browser knows that you are ${organising(league) ? "the organiser" : "a member"}, and a browser can forget. Keep `,
      h("a", { href: "/me" }, "your private link"),
      " somewhere safe.",
    ),
  );
}

/** @param {League} league @param {AbortSignal} signal */
export function membersPanel(league, signal) {
  const list = h("ul", "list members");
  const id = { league: league.league };

  /** @param {Protocol.Member} member */
  const actions = (member) => {
    const { player, membership } = member;
    const set = (/** @type {Protocol.SetMember["membership"]} */ to) =>
      connection.request("set_member", { ...id, player, membership: to }, signal).then(draw);
    if (membership === "removed") return [button("Readmit", () => set("member"), "small")];
    if (membership === "pending") {
      return [
        button("Approve", () => set("member"), "small primary"),
        button("Decline", () => set("removed"), "small"),
      ];
    }
    const handOver = () => connection.request("hand_over", { ...id, player }).then(reopen);
    return [
      guarded("Hand over", [playerName(member), " becomes the organiser in your place."], handOver),
      guarded("Remove", [playerName(member), " can no longer play until you readmit them."], () =>
        set("removed"),
      ),
    ];
  };

  /** @param {Protocol.Members} reply */
  const draw = ({ members }) => {
    const items = members.map((member) => {
      const role =
        member.player === league.organiser
          ? "Organiser"
          : { member: "", pending: "Asks to join", removed: "Removed" }[member.membership];
      const tools = organising(league) && !isMe(member) && row(actions(member));
      return h(
        "li",
        { "data-player": member.player },
        personTag(member, members),
        h("span", "state", role),
        tools,
      );
    });
    refill(list, items);
  };

  const refresh = () => connection.request("members", id, signal).then(draw, reopen);
  every(REFRESH_MS, signal, () => connection.online && !document.hidden && refresh());
  const end = () => connection.request("end_league", id).then(reopen);
  const leave = async () => {
    const warning = await leavingWarning(league, signal);
    if (!(await confirmed("Leave the league?", warning, "Leave the league"))) return;
    await connection.request("leave_league", id);
    go("/leagues");
  };
  const runs = organising(league) && !league.ended;
  const tools = runs
    ? [
        button("Settings", () => showLeagueSettings(league), "small"),
        guarded(
          "End the league",
          ["No more tournaments will open. Today's runs to its close, and the archive stays."],
          end,
        ),
      ]
    : [button("Leave the league", leave, "small")];
  return panel("Members", list, row(tools));
}
