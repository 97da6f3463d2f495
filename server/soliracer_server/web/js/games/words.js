/** A game and its house rules, as people read them. */

import { gameOf, summaryOf, variants } from "../net/games.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/feedback.js";
import { duration, redealsText } from "../ui/format.js";
import { t, tContext, tCount } from "../ui/i18n.js";

/** The options that change more than the stock and undo. */
export const CLUB_KEYS = /** @type {const} */ ([
  "decks",
  "piles",
  "face_up",
  "builds",
  "moves",
  "empty_takes",
  "cells",
]);

const TIES = {
  time: t("A tie goes to whoever reached that score first."),
  moves: t("A tie goes to whoever reached that score in fewer moves."),
};

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The well-known variant that has this layout. @param {string} id @param {Partial<Options>} options */
export function variantOf(id, options) {
  const own = gameOf(id);
  /** @param {Partial<Options>} changes */
  const layout = (changes) => CLUB_KEYS.map((key) => (key in changes ? changes[key] : own[key]));
  return variants.find((it) => it.game === id && same(layout(it.options), layout(options)));
}

/** A well-known variant goes by its own name. @param {Game} game With the house rules. */
export function titleOf(game) {
  return variantOf(game.game, game.options)?.title ?? game.title;
}

/** @type {Record<Level, string>} */
export const GRADE_NAMES = {
  easy: tContext("deal", "Easy"),
  medium: tContext("deal", "Medium"),
  hard: tContext("deal", "Hard"),
};

/** Short facts, for chips. @param {Terms} terms */
export function termsList({ game, options, time_limit_s, relaxed }) {
  const own = gameOf(game);
  const sizes = options.piles ?? own.piles;
  const hasStock = sizes.reduce((sum, size) => sum + size) < 52 * (options.decks ?? own.decks);
  const draws = hasStock && own.family !== "spider";
  const isVariant = CLUB_KEYS.some((key) => key in options);
  return [
    relaxed ? t("No clock") : duration(time_limit_s),
    ...(isVariant ? [variantOf(game, options)?.title ?? t("House rules")] : []),
    ...(draws ? [t("Draw {count}", { count: options.draw }), redealsText(options.redeals)] : []),
    options.undo ? t("Undo allowed") : t("No undo"),
  ];
}

/** @param {string[]} lines */
export function bullets(lines) {
  return h(
    "ul",
    "rules",
    lines.map((line) => h("li", "", line)),
  );
}

/** The whole rules, with those of the house. @param {Game} game @param {Pick<Race, "tiebreak" | "options" | "relaxed">} [race] */
export function rulesList(game, race) {
  const [own, options] = [gameOf(game.game), race?.options ?? game.options];
  const list = bullets([]);
  /** @param {string[]} lines */
  const fill = (lines) =>
    list.replaceChildren(
      ...bullets(race && !race.relaxed ? [...lines, TIES[race.tiebreak]] : lines).children,
    );
  if (same(options, own.options)) fill(own.summary);
  else summaryOf(own.game, options).then(fill, (error) => fill([messageOf(error)]));
  return list;
}

/** @param {Game} game */
export function aboutGame({ decks, piles, places, cells }) {
  const facts = [
    tCount("{count} deck", "{count} decks", decks),
    places.length
      ? tCount("{count} card", "{count} cards", piles.length)
      : tCount("{count} pile", "{count} piles", piles.length),
    cells && tCount("{count} cell", "{count} cells", cells),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** A few cards that show how the game is played. @param {Game} game */
export function emblemOf({ family, builds, decks, wraps, cells, moves }) {
  if (family === "pyramid") return ["8S", "5H"];
  if (family === "golf") return wraps ? ["KC", "AH", "2S"] : ["5D", "6C", "5H"];
  if (family === "spider") return ["??", "KS", "QS"];
  if (cells) return ["4H", "3C"];
  if (moves === "group") return ["9S", "2D", "JC"];
  return (builds === "same-suit" ? ["KS", "QS", "JS"] : ["KH", "QC", "JD"]).slice(0, decks);
}
