/** Whoever wanders off from a lobby, to read the rules or to practise, is called back to start. */

import { go } from "../router.js";
import { byId, h, refill } from "../ui/dom.js";
import { FollowedRace } from "./followed.js";

let kept = { code: "", life: new AbortController() };

/** Go on following a race whose page is being left, if we wait in its lobby. @param {FollowedRace} left */
export function keepSeat({ race, own }) {
  if (!own || race.state !== "waiting" || race.starts_at !== null) return;
  forgetSeat(kept.code);
  kept = { code: race.race, life: new AbortController() };
  const [path, { signal }] = [`/r/${race.race}`, kept.life];
  const followed = new FollowedRace(race, signal);
  followed.track(signal, () => {
    const starting = followed.race.starts_at !== null;
    if (!followed.own || followed.race.state === "finished") forgetSeat(race.race);
    else if (starting && !document.querySelector("[role=timer]")) {
      forgetSeat(race.race);
      go(path);
    } else {
      // A game in hand is never taken away.
      const text = starting ? "Your race is starting: go to it" : "Back to your lobby";
      const link = { class: "button gold", href: path, "data-starting": starting };
      refill(byId("seat"), h("a", link, text));
    }
  });
}

/** @param {string} code */
export function forgetSeat(code) {
  if (code !== kept.code) return;
  kept.life.abort();
  refill(byId("seat"));
}
