/** Choosing a game. Close variants fold under their game, and the browser remembers the choice. */

import { families, gameOf, games } from "../net/games.js";
import { h } from "../ui/dom.js";
import { selectField } from "../ui/forms.js";
import { t } from "../ui/i18n.js";
import { prefer, preferences } from "../ui/preferences.js";
import { button, iconButton } from "../ui/widgets.js";

const MOST_LISTED_GAMES = 20;
const BRACKETED = / ?[(（].*[)）]$/;

export function chosenGame() {
  return games.find(({ game }) => game === preferences.game) ?? games[0];
}

/** Variants that all share a name, as "Spider (1 suit)" does, go by that name. @param {Game[]} family */
export function familyTitle(family) {
  const [head] = family;
  const stem = head.title.replace(BRACKETED, "");
  const share = family.every(
    ({ title }) => title !== stem && title.replace(BRACKETED, "") === stem,
  );
  return share ? stem : head.title;
}

/**
 * In a form, the game's id is the value called `name`.
 * @param {{chosen?: string, name?: string, label?: string, remember?: boolean, onchange?: (game: Game) => unknown}} [how]
 */
export function gameChooser({
  chosen = chosenGame().game,
  name = "game",
  label = t("Game"),
  remember = true,
  onchange,
} = {}) {
  const all = families();
  /** @param {string} id */
  const familyOf = (id) => all.find((family) => family.some(({ game }) => game === id)) ?? all[0];
  const options = all.map((family) => {
    const ids = family.map(({ game }) => game);
    const attributes = {
      value: ids[0],
      "data-games": ids.join(" "),
      selected: ids.includes(chosen),
    };
    return h("option", attributes, familyTitle(family));
  });
  const select = h("select", { "aria-label": label }, options);
  const pills = h("div", { class: "variants", role: "radiogroup", "aria-label": t("Variant") });

  /** @param {string} id */
  const showVariants = (id) => {
    const family = familyOf(id);
    pills.hidden = family.length === 1;
    pills.replaceChildren(
      ...family.map(({ game, title }) =>
        h(
          "label",
          "",
          h("input", { type: "radio", name, value: game, checked: game === id }),
          title,
        ),
      ),
    );
  };
  /** @param {{target: HTMLSelectElement | HTMLInputElement}} event */
  const choose = ({ target }) => {
    if (target === select) showVariants(target.value);
    if (remember) prefer({ game: target.value });
    return onchange?.(gameOf(target.value));
  };
  showVariants(chosen);
  const field = h("label", "field", h("span", "", label), select);
  return h("div", { class: "chooser", onchange: choose }, field, pills);
}

/** A game for each round of a cup. Read it by `gamesFrom`. @param {string[]} chosen */
export function gameListField(chosen) {
  const element = h("div", "game-list");
  /** @type {[string, string][]} */
  const titles = families().flatMap((family) => family.map(({ game, title }) => [game, title]));
  const current = () => [...element.querySelectorAll("select")].map(({ value }) => value);

  /** @param {string[]} ids */
  const draw = (ids) => {
    /** @param {string[]} changed */
    const change = (changed) => {
      draw(changed);
      [...element.querySelectorAll("select")].at(-1)?.focus();
    };
    const rows = ids.map((id, index) => {
      const round = index + 1;
      const label = ids.length > 1 ? t("Game of round {round}", { round }) : t("Game");
      const remove = () => change(current().toSpliced(index, 1));
      return h(
        "div",
        "",
        selectField(label, `games.${index}`, titles, id),
        ids.length > 1 &&
          iconButton("close", t("Remove the game of round {round}", { round }), remove),
      );
    });
    const unused = () => titles.find(([id]) => !current().includes(id)) ?? titles[0];
    const add = button(t("Add a game"), () => change([...current(), unused()[0]]), "small");
    add.hidden = ids.length >= MOST_LISTED_GAMES;
    element.replaceChildren(...rows, add);
  };
  draw(chosen);
  return element;
}

/** @param {import("../ui/forms.js").Values} values */
export function gamesFrom(values) {
  // untranslated
  return Object.entries(values).flatMap(([name, id]) => (name.startsWith("games.") ? [id] : []));
}
