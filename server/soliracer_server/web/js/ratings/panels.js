/** Ratings on other features' screens. */

import { connection } from "../net/connection.js";
import { h, refill } from "../ui/dom.js";
import { signed } from "../ui/format.js";
import { checkField } from "../ui/forms.js";
import { t, tCount } from "../ui/i18n.js";
import { hint, linkButton, panel, row } from "../ui/widgets.js";

/** @returns {import("../slots.js").RaceField} */
export function ratedField() {
  const field = checkField(t("Rated: it moves everyone's rating"), "rated");
  return { field, read: ({ rated }) => ({ rated: Boolean(rated) }) };
}

/** @param {Protocol.GameRating} rating */
export function provisionalNote({ provisional, tests_left }) {
  return (
    provisional &&
    tCount(
      "Provisional: a rank takes {count} more race against house bots or regulars.",
      "Provisional: a rank takes {count} more races against house bots or regulars.",
      tests_left,
    )
  );
}

/** @param {string} ladder Its path. */
function ways(ladder) {
  return row(
    linkButton(t("Ladder"), ladder, "small"),
    linkButton(t("Your profile"), `/p/${connection.me.player}`, "small"),
  );
}

/** @param {import("../races/followed.js").FollowedRace} followed @param {AbortSignal} signal */
export function ownRatingPanel({ own, race }, signal) {
  if (own?.rating === undefined) return null;
  const note = hint();
  connection.request("profile", {}, signal).then(({ ratings }) => {
    const rating = ratings.find(({ game }) => game === race.game);
    refill(
      note,
      rating ? provisionalNote(rating) : t("A race counts once two have seen its deal."),
    );
  });
  const change = h("small", "", signed(own.rating_change ?? 0));
  const figure = h("p", "rating", own.rating, " ", change);
  return panel(t("Your rating"), figure, note, ways(`/ladder/${race.game}`));
}

/**
 * Only for those who race for a rating, to keep a newcomer's front page plain.
 * @param {AbortSignal} _signal @param {Promise<RaceSummary[]>} history
 */
export async function ladderLine(_signal, history) {
  if (!(await history).some(({ rated }) => rated)) return null;
  const ladder = h("a", { href: "/ladder" }, t("Ladder"));
  const profile = h("a", { href: `/p/${connection.me.player}` }, t("Your profile"));
  return h("p", "ladder-line", ladder, " · ", profile);
}

export function standingPanel() {
  return panel(t("Your standing"), ways("/ladder"));
}
