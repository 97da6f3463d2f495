/** Which language the reader wants. Apart from i18n.js, which waits for its words to load. */

import { load } from "./storage.js";

// untranslated
export const LANGUAGES = {
  en: "English",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  "pt-BR": "Português (Brasil)",
  ja: "日本語",
};

function preferredLanguage() {
  const main = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
  const wanted = [
    load("language", { chosen: "" }).chosen,
    ...(globalThis.navigator?.languages ?? []),
  ];
  const known = wanted.map((tag) => Object.keys(LANGUAGES).find((it) => main(it) === main(tag)));
  return known.find(Boolean) ?? "en";
}

export const language = preferredLanguage();
