/** Telling a player which rule of fair play touches them, and why. The server applies them. */

import { h, refill } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { duration } from "../ui/format.js";
import { t, tContext } from "../ui/i18n.js";

/** @import { FollowedRace } from "./followed.js" */

export const SECOND_LOOK = t(
  "Somebody new has already opened today's deal on your network, in a browser like yours. The site cannot tell that from a second look at the cards, so your result today has no rank. Your streak still counts, and a moderator can restore the rank.",
);
const TWIN = t(
  "Another player here is on your network, in a browser like yours. The site cannot tell that from one person with two looks at the cards, so this race cannot raise your rating.",
);
const OTHER_TWINS = t(
  "Players marked as unrated share a network and a browser. Losing to them costs you no rating.",
);
const MACHINE_PACE = t(
  "Your moves came faster than a hand makes them, so in this race you rank among the bots, and your rating cannot rise.",
);
const CAME_LATE = t(
  "You came after the start, when others had begun, so this race cannot raise your rating.",
);
const UNRATED = {
  house_rules: t("This race is not rated, since it has house rules."),
  boards: t("This race is not rated, since spectators can see the boards while it is played."),
  outage: t("This race is not rated, since the site was away for more than a minute of it."),
};

/** @param {Standing} row */
export function marksOf({ twin, machine_pace, second_look, hinted }) {
  const marks = [
    twin && tContext("mark", "unrated"),
    machine_pace && tContext("mark", "a machine's pace"),
    second_look && tContext("mark", "second look"),
    hinted && tContext("mark", "with hints"),
  ];
  return marks.filter(Boolean).join(", ");
}

/** @param {FollowedRace} followed */
function notes({ race, rows, own }) {
  const all = [
    race.unrated_by && UNRATED[race.unrated_by],
    race.rated && (own?.twin ? TWIN : own && rows.some(({ twin }) => twin) && OTHER_TWINS),
    race.second_look && SECOND_LOOK,
    own?.came_late && CAME_LATE,
    own?.machine_pace && MACHINE_PACE,
    race.outage_ms > 0 &&
      t("The clock stood still for {duration} while the site was away.", {
        duration: duration(Math.ceil(race.outage_ms / 1000)),
      }),
  ];
  return all.filter((note) => typeof note === "string");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function fairPlayNotes(followed, signal) {
  const element = h("div", { class: "contents fair-play", role: "status" });
  followed.track(signal, () =>
    refill(
      element,
      notes(followed).map((note) => h("p", "", note)),
    ),
  );
  return element;
}

/** Beside the board there is room only for news. @param {FollowedRace} followed @param {AbortSignal} signal */
export function tellOfFairPlay(followed, signal) {
  let told = notes(followed);
  followed.track(signal, () => {
    const now = notes(followed);
    for (const note of now) if (!told.includes(note)) toast(note);
    told = now;
  });
}
