/** How this browser shows the table. */

import { h } from "./dom.js";
import { checkField, selectField, valuesOf } from "./forms.js";
import { load, save } from "./storage.js";

const DEFAULTS = { theme: "auto", fourColours: false, oneTap: true, game: "" };

export const preferences = load("preferences", DEFAULTS);

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  save("preferences", Object.assign(preferences, changes));
  applyPreferences();
}

export function applyPreferences() {
  document.documentElement.dataset.theme = preferences.theme;
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
}

export function preferencesForm() {
  const onchange = () => {
    const { theme, fourColours, oneTap } = valuesOf(element);
    prefer({ theme, fourColours: Boolean(fourColours), oneTap: Boolean(oneTap) });
  };
  const themes = Object.entries({ auto: "As this device", light: "Light", dark: "Dark" });
  const element = h(
    "form",
    { class: "form", onchange },
    selectField("Theme", "theme", themes, preferences.theme),
    checkField("Four-colour cards", "fourColours", preferences.fourColours),
    checkField("One tap moves a card that has one place to go", "oneTap", preferences.oneTap),
  );
  return element;
}
