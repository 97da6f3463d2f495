import { h } from "./dom.js";
import { switchLanguage, t } from "./i18n.js";
import { LANGUAGES, language } from "./reader.js";

/** Each language is in its own words, for a reader who understands nothing else on the page. */
export function languageSwitch() {
  const options = Object.entries(LANGUAGES).map(([tag, name]) =>
    h("option", { value: tag, lang: tag, selected: tag === language }, name),
  );
  const onchange = (/** @type {Event} */ event) =>
    switchLanguage(/** @type {HTMLSelectElement} */ (event.currentTarget).value);
  return h("select", { class: "language", "aria-label": t("Language"), onchange }, options);
}
