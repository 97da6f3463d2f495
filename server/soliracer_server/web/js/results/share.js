/** A result as a few lines for a chat, in the sharer's language. They tell nothing of the cards. */

import { marksOf } from "../races/fair-play.js";
import { copyField } from "../ui/copy.js";
import { h, refill, throttled } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { t } from "../ui/i18n.js";
import { panel } from "../ui/widgets.js";

/** @import { FollowedRace } from "../races/followed.js" */

const REFRESH_MS = 2000;
const BAR_LENGTH = 10;

/** Any card shows, and only a win fills it. @param {number} score @param {number} cards */
function bar(score, cards) {
  const filled = Math.max(Math.floor((score * BAR_LENGTH) / cards), Math.min(score, 1));
  return "🟩".repeat(filled) + "⬜".repeat(BAR_LENGTH - filled) + (score === cards ? " 🏆" : "");
}

/** @param {FollowedRace} followed @param {Standing} own @param {Protocol.Share} share */
function textOf({ race, game, parent, kind }, own, { ranked, url }) {
  const title = parent ? [parent.name, race.day ?? parent.label] : [game.title];
  const values = { score: own.score, cards: race.cards, time: clockTime(own.score_ms) };
  const facts = [
    race.relaxed
      ? t("{score} of {cards} cards", values)
      : t("{score}/{cards} cards in {time}", values),
    (race.relaxed || race.from_move) && kind,
    marksOf(own),
    own.rank &&
      (race.rated || race.mode === "open" || race.player_count > 1) &&
      t("rank {rank} of {count}", { rank: own.rank, count: ranked }),
  ];
  const line = (/** @type {unknown[]} */ parts) => parts.filter(Boolean).join(" · ");
  const heading = line(["Soliracer", ...title]); // untranslated
  return [heading, bar(own.score, race.cards), line(facts), url].filter(Boolean).join("\n");
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function sharePanel(followed, signal) {
  if (!followed.entry) return null;
  const body = h("div");
  let described = "";
  const refresh = throttled(REFRESH_MS, signal, async () => {
    const share = followed.entry && (await followed.ask("share", {}, signal));
    if (share && followed.entry)
      refill(body, copyField(t("Your result"), textOf(followed, followed.entry, share)));
  });
  followed.track(signal, () => {
    const { entry, race } = followed;
    const standing = JSON.stringify([
      entry?.rank,
      entry?.score,
      entry?.score_ms,
      race.player_count,
    ]);
    if (standing !== described) refresh();
    described = standing;
  });
  return panel(t("Share your result"), body);
}
