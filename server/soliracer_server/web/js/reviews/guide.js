/** In practice, points out the next move of a known win. The browser keeps the latest one. */

import { awaitsCard } from "../board/rules.js";
import { connection, requestKey } from "../net/connection.js";
import { go } from "../router.js";
import { h, refill } from "../ui/dom.js";
import { messageOf, toast } from "../ui/feedback.js";
import { t, tParts } from "../ui/i18n.js";
import { load, save } from "../ui/storage.js";
import { button } from "../ui/widgets.js";
import { nameMove } from "./words.js";

/** @import { AtPlay } from "../slots.js" */
/** @typedef {Omit<Protocol.Practise, "type" | "moves">} Terms */
/**
 * `line` wins from the deal, and `places` says how far along it each position is. `reached` is the
 * last of them that the player was at.
 * @typedef {{race: string, terms: Terms, line: string[], places: Record<string, number | undefined>, reached: number}} Guide
 */

const STORED_AS = "winning line"; // untranslated

/** A relaxed game's undos are not all legal in practice. @param {string[]} moves */
export function withoutUndos(moves) {
  const standing = [];
  for (const move of moves) {
    if (move === "u") standing.pop();
    else standing.push(move);
  }
  return standing;
}

/** @param {View} view */
function cardsOf({ tableau, cells, waste, stock, redeals }) {
  return [...tableau, cells, waste, stock, redeals].join(";");
}

/** @param {string} race @param {Terms} terms @param {Protocol.Frame[]} frames From the deal to the win. @param {number} reached */
export function keepGuide(race, terms, frames, reached) {
  // Of two visits to one position the later counts, which cuts out detours.
  const places = Object.fromEntries(frames.map(({ view }, seq) => [cardsOf(view), seq]));
  const line = frames.slice(1).map(({ move }) => move);
  save(STORED_AS, { race, terms, line, places, reached });
}

/** @param {string} race */
function guideOf(race) {
  const kept = load(STORED_AS, /** @type {Guide} */ ({ race: "" }));
  return kept.race === race ? kept : null;
}

/** The next move of the win, while the player is on its line. @param {string} race @param {View} view */
export function guidedMove(race, view) {
  const kept = guideOf(race);
  return kept?.line[kept.places[cardsOf(view)] ?? -1];
}

/** @param {AtPlay} atPlay @param {AbortSignal} signal */
export function guide({ followed, attempt, felt }, signal) {
  const kept = guideOf(followed.race.race);
  if (!kept) return {};
  const place = () => kept.places[cardsOf(attempt.view)];
  const isKnown = (/** @type {View} */ view) => !awaitsCard(attempt.game, view);

  const playNext = () => {
    const move = kept.line[place() ?? -1];
    if (move) attempt.play([move]);
  };

  /** A card that has been shown cannot be taken back, so the way back is a new game. */
  const beginAgain = async () => {
    const moves = withoutUndos(kept.line.slice(0, kept.reached));
    const fields = { ...kept.terms, moves, key: requestKey() };
    const { race } = await connection.request("practise", fields, signal, toast);
    save(STORED_AS, { ...kept, race });
    go(`/r/${race}`, { replace: true });
    await connection.request("resign", { race: kept.race });
  };

  const stepBack = () => {
    if (place() !== undefined) return;
    if (attempt.view.undo) return attempt.play(["u"]) ?? "again";
    beginAgain().catch((error) => toast(messageOf(error)));
  };

  const [text, action] = [h("p"), h("div", "contents")];
  const play = button(t("Play it"), () => attempt.inTurn(playNext, isKnown), "small gold");
  const back = button(t("Back to the line"), () => attempt.inTurn(stepBack, isKnown), "small gold");
  const draw = () => {
    if (!isKnown(attempt.view) || !attempt.playing) return;
    const reached = place();
    refill(action, reached === undefined ? back : play);
    if (reached === undefined) return refill(text, t("You have left the winning line."));
    const move = kept.line[reached];
    if (!move) return;
    if (reached !== kept.reached) save(STORED_AS, Object.assign(kept, { reached }));
    const named = h("b", "", nameMove(attempt.game, attempt.view, move));
    refill(text, tParts("To win: {move}.", { move: named }));
    if (move !== "u") felt.hint(attempt.game, move);
  };
  // After the felt has shown the new view, which clears its marks.
  followed.track(signal, () => queueMicrotask(draw));
  return { note: h("div", "guide", text, action), leads: true };
}
