/** Takes an entrant to each round as it opens, from any screen, and back to the cup after it. */

import { connection } from "../net/connection.js";
import { FollowedRace } from "../races/followed.js";
import { go } from "../router.js";
import { byId, h, refill } from "../ui/dom.js";
import { isMe } from "../ui/people.js";
import { isStillIn } from "./followed.js";

const LOOK_AT_RESULTS_MS = 4000;

/** The round under way in each cup, as last heard. @type {Map<string, string | null>} */
const rounds = new Map();

/** @param {string} code */
const isAtRace = (code) => location.pathname.toUpperCase() === `/R/${code}`;

export function startUshering() {
  connection.on("cup", new AbortController().signal, usher);
  connection.addEventListener("online", catchUp);
  catchUp();
}

/** A round may have opened or closed while we were away. */
async function catchUp() {
  const { cups } = await connection.request("cups", {});
  const running = cups.filter(({ entered, state }) => entered && state === "running");
  const inRound = [...rounds].flatMap(([cup, race]) => (race ? [cup] : []));
  for (const cup of new Set([...running.map((it) => it.cup), ...inRound]))
    await connection.request("cup", { cup, limit: 0 }).then(usher, () => rounds.delete(cup));
}

/** @param {Cup} cup */
export function usher(cup) {
  const before = rounds.get(cup.cup);
  if (before === cup.race) return;
  rounds.set(cup.cup, cup.race);
  if (before) leaveRound(before, cup.cup);
  if (cup.race && isStillIn(cup) && !isAtRace(cup.race)) callTo(cup.race, cup.races);
}

/** @param {string} code @param {string} cup */
function leaveRound(code, cup) {
  byId("seat").querySelector(`[href="/r/${code}"]`)?.remove();
  const back = () => isAtRace(code) && go(`/c/${cup}${location.hash}`);
  if (isAtRace(code)) setTimeout(back, LOOK_AT_RESULTS_MS);
}

/** @param {string} code @param {string[]} races The cup's: an earlier one's board may still show. */
async function callTo(code, races) {
  // A latecomer has no place in it, and one who has played it need not go back.
  const race = await connection.request("watch", { race: code });
  const hasToPlay = ["waiting", "playing"].includes(race.standings.find(isMe)?.status ?? "");
  const isInGame = document.querySelector(".stage [role=timer]") && !races.some(isAtRace);
  if (isAtRace(code)) return;
  if (hasToPlay && !isInGame) return go(`/r/${code}`);
  FollowedRace.release(code);
  if (!hasToPlay) return;
  // A game in hand is never taken away.
  const link = { class: "button gold", href: `/r/${code}`, "data-starting": true };
  const onclick = () => setTimeout(() => refill(byId("seat")));
  refill(byId("seat"), h("a", { ...link, onclick }, "Your cup's round is starting: go to it"));
}
