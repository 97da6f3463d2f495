/** How this browser shows the board. The window hears `preferences` when they change. */

import { h } from "./dom.js";
import { checkField, selectField } from "./forms.js";
import { t, tContext } from "./i18n.js";
import { load, save } from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  largePrint: false,
  fourColours: false,
  leftHanded: false,
  stockLow: true,
  oneTap: true,
  safeCards: false,
  sounds: true,
  vibration: true,
  game: "",
  practice: /** @type {"relaxed" | "timed"} */ ("relaxed"),
  gamesPlayed: /** @type {string[]} */ ([]),
};
const handheld = matchMedia("(pointer: coarse), (max-width: 560px)");

export const preferences = { ...load("preferences", DEFAULTS) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  // Another tab may have saved since this one last read.
  save("preferences", { ...load("preferences", DEFAULTS), ...changes });
  applyPreferences();
}

addEventListener("storage", ({ key }) => key?.endsWith(".preferences") && applyPreferences());

export function applyPreferences() {
  Object.assign(preferences, load("preferences", DEFAULTS));
  const { dataset, classList } = document.documentElement;
  dataset.theme = preferences.theme;
  classList.toggle("large-print", preferences.largePrint);
  classList.toggle("four-colours", preferences.fourColours);
  classList.toggle("left-handed", preferences.leftHanded);
  dispatchEvent(new Event("preferences"));
}

/** In the hand, the stock lies by the thumb. @returns {import("../board/layout.js").Comfort} */
export function comfortOfLayout() {
  const { largePrint, leftHanded, stockLow } = preferences;
  return handheld.matches ? { largePrint, stockLow, stockRight: !leftHanded } : { largePrint };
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
  /** @param {keyof typeof DEFAULTS} name @param {string} label */
  const toggle = (name, label) => checkField(label, name, Boolean(preferences[name]));
  return h(
    "form",
    { class: "form", onchange },
    toggle("sounds", t("Sounds")),
    handheld.matches && "vibrate" in navigator && toggle("vibration", t("Vibration")),
    toggle("largePrint", t("Large print")),
    toggle("fourColours", t("Four-colour cards")),
    toggle("leftHanded", t("Left-handed")),
    handheld.matches && toggle("stockLow", t("Stock at the bottom, by the thumb")),
    toggle("oneTap", t("One tap moves a card that has one place to go")),
    toggle("safeCards", t("Safe cards go to the foundations by themselves")),
    selectField(t("Theme"), "theme", themes, preferences.theme),
  );
}
