/** Takes an entrant to each round as it opens, from any screen, and back to the cup after it. */

import { connection } from "../net/connection.js";
import { here } from "../net/paths.js";
import { FollowedRace } from "../races/followed.js";
import { go } from "../router.js";
import { byId, h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { isMe } from "../ui/people.js";
import { isStillIn } from "./followed.js";

const LOOK_AT_RESULTS_MS = 4000;

/** The round under way in each cup, as last heard. @type {Map<string, string | null>} */
const rounds = new Map();

/** @param {string} code */
const isAtRace = (code) => here().toUpperCase() === `/R/${code}`;

export function startUshering() {
  connection.on("cup", new AbortController().signal, (cup) => usher(cup, true));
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

/** @param {Cup} cup @param {boolean} [isLive] Whether this is an event, and so comes as it happens. */
export async function usher(cup, isLive = false) {
  const [before, code] = [rounds.get(cup.cup), cup.race];
  if (before === code) return;
  rounds.set(cup.cup, code);
  if (before) leaveRound(before, cup.cup);
  if (!code || !isStillIn(cup) || isAtRace(code)) return;
  if (isLive || (await hasYetToPlay(code))) callTo(code, cup.races);
}

/** @param {string} code @param {string} cup */
function leaveRound(code, cup) {
  byId("seat").querySelector(`[href$="/r/${code}"]`)?.remove();
  const back = () => isAtRace(code) && go(`/c/${cup}${location.hash}`);
  if (isAtRace(code)) setTimeout(back, LOOK_AT_RESULTS_MS);
}

/** A latecomer has no place in a round, and one who has played it need not go back. @param {string} code */
async function hasYetToPlay(code) {
  const { standings } = await connection.request("watch", { race: code });
  if (isAtRace(code)) return false;
  FollowedRace.release(code);
  return ["waiting", "playing"].includes(standings.find(isMe)?.status ?? "");
}

/** @param {string} code @param {string[]} races The cup's: an earlier one's board may still show. */
function callTo(code, races) {
  const isInGame = document.querySelector(".stage [role=timer]") && !races.some(isAtRace);
  if (!isInGame) return go(`/r/${code}`);
  // A game on the clock is never taken away. A relaxed one waits.
  const link = { class: "button gold", href: `/r/${code}`, "data-starting": true };
  const onclick = () => setTimeout(() => refill(byId("seat")));
  refill(byId("seat"), h("a", { ...link, onclick }, t("Your cup's round is starting: go to it")));
}
