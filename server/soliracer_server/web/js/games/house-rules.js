/** The fields of a game's house rules, with its layout and its rules in words as they change. */

import { FACE_DOWN } from "../board/cards.js";
import { layOut } from "../board/layout.js";
import { gameOf, rulesOf, summaryOf, variants } from "../net/games.js";
import { h, svg } from "../ui/dom.js";
import { messageOf } from "../ui/feedback.js";
import { redealsText } from "../ui/format.js";
import { checkField, selectField, textField } from "../ui/forms.js";
import { t, tContext, tCount } from "../ui/i18n.js";
import { bullets, CLUB_KEYS, same, variantOf } from "./words.js";

/** @import { Values } from "../ui/forms.js" */

const PICTURE = { width: 480, height: 250 };
const TYPING_MS = 200;
const BUILDS = {
  "same-suit": t("In the same suit"),
  "alternate-colours": t("In alternate colours"),
  "same-colour": t("In the same colour"),
  "any-suit": t("In any suit"),
};
const MOVES = {
  card: t("One card"),
  run: t("A run"),
  "suit-run": t("A run of one suit"),
  room: t("A run, as cells allow"),
  group: t("Any face-up cards"),
};
const EMPTY_TAKES = { any: t("Any card"), king: t("A King"), none: t("Nothing") };

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/**
 * A value that was set by other means than this form stays among the choices.
 * @template {number | null} T
 * @param {string} label @param {string} name @param {T[]} numbers @param {T} chosen @param {(value: T) => string} text
 */
function numberField(label, name, numbers, chosen, text) {
  const choices = [...new Set([...numbers, chosen])];
  return selectField(
    label,
    name,
    choices.map((it) => [it, text(it)]),
    chosen,
  );
}

/** @param {Game} game */
function stockFields({ options: { draw, redeals } }) {
  return [
    numberField(tContext("how many cards a draw takes", "Draw"), "draw", [1, 3], draw, (count) =>
      tCount("{count} card", "{count} cards", count),
    ),
    numberField(t("Redeals"), "redeals", [0, 1, 2, 3, null], redeals, redealsText),
  ];
}

/** @param {Game} game */
function layoutFields(game) {
  /** @param {number | null} count */
  const faceUp = (count) =>
    count === null ? tContext("cards", "All") : tCount("Top {count}", "Top {count}", count);
  return [
    textField(t("Cards in each pile"), "piles", { value: game.piles.join(" ") }),
    numberField(t("Decks"), "decks", range(1, 4), game.decks, String),
    numberField(t("Free cells"), "cells", range(0, 8), game.cells, String),
    numberField(t("Dealt face up"), "face_up", [null, ...range(1, 7)], game.face_up, faceUp),
    selectField(
      t("An empty pile takes"),
      "empty_takes",
      Object.entries(EMPTY_TAKES),
      game.empty_takes,
    ),
    selectField(t("Build down"), "builds", Object.entries(BUILDS), game.builds),
    selectField(t("What moves"), "moves", Object.entries(MOVES), game.moves),
  ];
}

/** @param {string} text */
function sizesFrom(text) {
  const sizes = text.normalize("NFKC").match(/[^\s,;、]+/g) ?? [];
  if (sizes.length && sizes.every((size) => /^\d+$/.test(size))) return sizes.map(Number);
  throw new Error(t("Give the number of cards in each pile, such as 1 2 3 4 5 6 7."));
}

/** What the fields change of a game. @param {string} id @param {Values} values @returns {Partial<Options>} */
export function optionsFrom(id, values) {
  const game = gameOf(id);
  /** @type {Record<string, unknown>} */
  const own = { ...game, ...game.options };
  /** @type {Record<string, unknown>} */
  const read = { undo: Boolean(values.undo) };
  for (const key of ["draw", "redeals", ...CLUB_KEYS].filter((it) => it in values)) {
    if (key === "piles") read[key] = sizesFrom(values[key]);
    else read[key] = typeof own[key] === "string" ? values[key] : JSON.parse(values[key]);
  }
  return Object.fromEntries(Object.entries(read).filter(([key, value]) => !same(value, own[key])));
}

/** The table as it is dealt, with blank faces. @param {Game} game */
function pictureOf(game) {
  /** @param {number} size @param {number} pile */
  const dealt = (size, pile) => {
    const covered = game.face_up !== null && game.places[pile]?.covered_by.length;
    const down = covered ? size : size - (game.face_up ?? size);
    return range(1, size).map((place) => (place <= down ? FACE_DOWN : "AS"));
  };
  const runs = Array((4 * game.decks) / game.suits.length).fill(0);
  const suits = game.family === "foundations" || game.family === "spider" ? [...game.suits] : [];
  const view = {
    tableau: game.piles.map(dealt),
    waste: [],
    stock: game.stock,
    redeals: 0,
    foundations: Object.fromEntries(suits.map((suit) => [suit, runs])),
    cells: Array(game.cells).fill(null),
    score: 0,
    undo: false,
  };
  const { piles } = layOut(game, view, PICTURE.width, PICTURE.height);
  const shapes = [...piles].flatMap(([pile, { slot, cards }]) => {
    if (pile[0] !== "t") return svg("rect", { ...slot, class: pile === "s" ? "down" : "place" });
    const faces = view.tableau[Number(pile.slice(1)) - 1];
    return cards.map((box, index) =>
      svg("rect", { ...box, class: faces[index] === FACE_DOWN ? "down" : "up" }),
    );
  });
  const viewBox = `0 0 ${PICTURE.width} ${PICTURE.height}`;
  return svg(
    "svg",
    { class: "layout", viewBox, role: "img", "aria-label": t("The layout") },
    shapes,
  );
}

/**
 * Read the fields by `optionsFrom`.
 * @param {Game} own @param {Partial<Options>} [options] Those that stand so far.
 * @param {(variant: Variant) => void} [changeGame] With it, other games' variants are offered too.
 */
export function houseRules(own, options = {}, changeGame = undefined) {
  const [stock, layout] = [h("div", "contents"), h("div", "fields layout-fields")];
  const undo = checkField(t("Allow undo"), "undo", options.undo ?? own.options.undo);
  const problem = h("p", { class: "problem", role: "status" });
  const [picture, words] = [h("div"), h("div")];
  const named = variants.filter(({ game }) => changeGame || game === own.game);
  /** @type {[number | string, string][]} */
  const names = named.map(({ title }, index) => [index, title]);
  const picker = selectField(t("Rules"), "variant", [
    ["own", own.title],
    ...names,
    ["club", t("Our own")],
  ]);
  const select = /** @type {HTMLSelectElement} */ (picker.querySelector("select"));
  const takesLayout = own.family === "foundations";
  let [timer, asked] = [0, 0];

  const read = () => {
    const inputs = /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll("[name]")]);
    const given = inputs.filter((it) => it.type !== "checkbox" || it.checked);
    return optionsFrom(own.game, Object.fromEntries(given.map((it) => [it.name, it.value])));
  };

  /** @param {Game} game @param {string[]} summary */
  const show = (game, summary) => {
    problem.textContent = "";
    stock.hidden = !game.stock;
    picture.replaceChildren(pictureOf(game));
    words.replaceChildren(bullets(summary));
  };

  const check = async () => {
    const turn = ++asked;
    try {
      const changes = read();
      const isOwn = CLUB_KEYS.every((key) => !(key in changes));
      const variant = variantOf(own.game, changes);
      if (!isOwn) select.value = variant ? String(named.indexOf(variant)) : "club";
      else if (select.value !== "club") select.value = "own";
      layout.hidden = select.value === "own";
      const summary = same(changes, {}) ? own.summary : await summaryOf(own.game, changes);
      if (turn === asked) show(rulesOf({ game: own.game, options: changes }), summary);
    } catch (error) {
      if (turn !== asked) return;
      problem.textContent = messageOf(error);
      stock.hidden = false;
      picture.replaceChildren();
      words.replaceChildren();
    }
  };

  /** @param {Partial<Options>} changes */
  const fill = (changes) => {
    const game = rulesOf({ game: own.game, options: changes });
    if (own.family !== "spider") stock.replaceChildren(...stockFields(game));
    if (takesLayout) layout.replaceChildren(...layoutFields(game));
  };

  /** @param {Event} event */
  const oninput = ({ target }) => {
    if (target === select && select.value !== "club") {
      const variant = named[Number(select.value)];
      if (variant && variant.game !== own.game) return changeGame?.(variant);
      fill(variant?.options ?? {});
    }
    clearTimeout(timer);
    timer = setTimeout(check, target instanceof HTMLSelectElement ? 0 : TYPING_MS);
  };

  const element = h(
    "div",
    { class: "house-rules", oninput },
    h("div", "fields", takesLayout && picker, stock, undo),
    layout,
    problem,
    picture,
    words,
  );
  fill(options);
  check();
  return element;
}
