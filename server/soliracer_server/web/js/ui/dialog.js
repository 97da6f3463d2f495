import { h } from "./dom.js";
import { t, tServer } from "./i18n.js";
import { button, iconButton, row } from "./widgets.js";

/** @import { Child } from "./dom.js" */

/**
 * Show a modal dialog. `closed` aborts when it closes, however that happens.
 * @param {string} title
 * @param {(close: () => void, closed: AbortSignal) => Child | Child[]} content
 * @returns {Promise<void>} Resolves on closing.
 */
export function showDialog(title, content) {
  const life = new AbortController();
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", "dialog-title", h("h2", "", title), iconButton("close", t("Close"), close)),
    content(close, life.signal),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      life.abort();
      resolve();
    });
  });
}

/** One that holds `data-lasting`, such as a half-typed report, outlives its screen. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    if (!dialog.querySelector("[data-lasting]")) dialog.close();
}

/**
 * @param {string} title @param {Child | Child[]} text @param {string} verb
 * @param {import("./i18n.js").Sentence[]} [consequences] What the server says that it would do.
 */
export async function confirmed(title, text, verb, consequences = []) {
  let agreed = false;
  await showDialog(title, (close) => {
    const agree = () => {
      agreed = true;
      close();
    };
    const cancel = button(t("Cancel"), close, "", { autofocus: true });
    const items = consequences.map((it) => h("li", "", tServer(it)));
    const list = items.length > 0 && h("ul", "consequences", items);
    return [text && h("p", "", text), list, row(button(verb, agree, "danger"), cancel)];
  });
  return agreed;
}
