/**
 * Whoever wanders off from a lobby, to read the rules or to practise, is called back to start.
 * The lobby's code is saved, so that this outlasts a reload.
 */

import { connection } from "../net/connection.js";
import { here } from "../net/paths.js";
import { go } from "../router.js";
import { byId, h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { load, save } from "../ui/storage.js";
import { FollowedRace } from "./followed.js";

let away = { code: "", following: new AbortController() };

const savedSeat = () => load("seat", { code: "" }).code;

/** @param {FollowedRace} followed */
const isWaiting = ({ race, own }) => own && race.state === "waiting" && race.starts_at === null;

/** @param {string} code */
function unsave(code) {
  if (savedSeat() === code) save("seat", { code: "" });
}

/** Keep our seat in the race that is on the screen. @param {FollowedRace} followed @param {AbortSignal} signal */
export function keepSeat(followed, signal) {
  // A quick race is not kept waiting: leaving its screen gives up the seat.
  if (followed.race.kind === "quick") return;
  const code = followed.race.race;
  stopCalling(code);
  followed.track(signal, () => (isWaiting(followed) ? save("seat", { code }) : unsave(code)));
  followed.addEventListener("unfollow", () => isWaiting(followed) && callBack(followed.race));
}

export async function restoreSeat() {
  const code = savedSeat();
  if (!code || here().toUpperCase().startsWith(`/R/${code}`)) return;
  await connection.request("watch", { race: code }).then(callBack, () => unsave(code));
}

/** @param {Race} race */
function callBack(race) {
  stopCalling(away.code);
  away = { code: race.race, following: new AbortController() };
  const [path, { signal }] = [`/r/${race.race}`, away.following];
  const followed = new FollowedRace(race, signal);
  followed.track(signal, () => {
    const starting = followed.race.starts_at !== null;
    const inIt = ["waiting", "playing"].includes(followed.own?.status ?? "");
    if (!inIt || followed.race.state === "finished") {
      unsave(race.race);
      stopCalling(race.race);
    } else if (starting && !document.querySelector("[role=timer]")) {
      stopCalling(race.race);
      go(path);
    } else {
      // A game on the clock is never taken away. A relaxed one waits.
      const text = starting ? t("Your race is starting: go to it") : t("Back to your lobby");
      const link = { class: "button gold", href: path, "data-starting": starting };
      refill(byId("seat"), h("a", link, text));
    }
  });
}

/** @param {string} code */
function stopCalling(code) {
  if (code !== away.code) return;
  away.following.abort();
  refill(byId("seat"));
}
