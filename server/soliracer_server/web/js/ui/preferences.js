/** How this browser shows the board. */

import { h } from "./dom.js";
import { checkField, selectField } from "./forms.js";
import { t, tContext } from "./i18n.js";
import { load, save } from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  fourColours: false,
  oneTap: true,
  game: "",
  hasPlayed: false,
  gamesPlayed: /** @type {string[]} */ ([]),
};

export const preferences = { ...load("preferences", DEFAULTS) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  // Another tab may have saved since this one last read.
  save("preferences", { ...load("preferences", DEFAULTS), ...changes });
  applyPreferences();
}

addEventListener("storage", applyPreferences);

export function applyPreferences() {
  Object.assign(preferences, load("preferences", DEFAULTS));
  document.documentElement.dataset.theme = preferences.theme;
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
}

export function preferencesForm() {
  /** Only the field that changed: the others may be older than what is saved. @param {Event} event */
  const onchange = ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    prefer({ [name]: type === "checkbox" ? checked : value });
  };
  const themes = Object.entries({
    auto: t("As this device"),
    light: tContext("theme", "Light"),
    dark: tContext("theme", "Dark"),
  });
  return h(
    "form",
    { class: "form", onchange },
    selectField(t("Theme"), "theme", themes, preferences.theme),
    checkField(t("Four-colour cards"), "fourColours", preferences.fourColours),
    checkField(t("One tap moves a card that has one place to go"), "oneTap", preferences.oneTap),
  );
}
