/** Copying and QR codes. The Clipboard API is missing over plain http, so a selection is copied. */

import { isLoopback } from "../net/links.js";
import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { announce } from "./feedback.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { button, hint } from "./widgets.js";

const CONFIRM_MS = 2000;

/** @param {string} label @param {string} text */
export function copyField(label, text) {
  const rows = text.split("\n").length;
  const onfocus = (/** @type {Event} */ { target }) =>
    /** @type {HTMLInputElement} */ (target).select();
  const common = { readonly: true, "aria-label": label, onfocus };
  const field =
    rows > 1 ? h("textarea", { ...common, rows }, text) : h("input", { ...common, value: text });
  const copy = (/** @type {HTMLElement} */ pressed) => {
    const shown = /** @type {HTMLInputElement} */ (pressed.previousElementSibling);
    const caption = /** @type {HTMLElement} */ (pressed.lastElementChild);
    shown.focus();
    shown.setSelectionRange(0, text.length);
    caption.textContent = document.execCommand("copy") ? t("Copied") : t("Selected");
    pressed.focus();
    announce(`${label}: ${caption.textContent}`);
    setTimeout(() => caption.replaceChildren(t("Copy")), CONFIRM_MS);
  };
  const face = [icon("copy"), h("span", "", t("Copy"))];
  return h("div", "copy", field, button(face, copy, "", { title: t("Copy: {label}", { label }) }));
}

/** @param {string} url */
export function qrCode(url) {
  const src = `/api/qr.svg?${new URLSearchParams({ text: url })}`;
  return h("img", { class: "qr", src, alt: t("QR code of the link"), width: 148, height: 148 });
}

function showWaysIn() {
  // untranslated
  const tunnel = `tailscale funnel --bg ${location.port}`;
  // untranslated
  const serve = "soliracer serve --host 0.0.0.0";
  return showDialog(t("Let others in"), () => [
    h(
      "p",
      "",
      t(
        "For friends in another town, install Tailscale and run this. Then open the address that it prints, and invite them from there.",
      ),
    ),
    copyField(t("Command"), tunnel),
    hint(t("Players belong to the address that they use, so choose one that lasts.")),
    h("p", "", t("For friends on your own network, start the server like this.")),
    copyField(t("Command"), serve),
  ]);
}

/** @param {string} url */
export function localWarning(url) {
  const help = button(t("Let others in"), showWaysIn, "quiet small");
  return isLoopback(url) && hint(t("This link opens only on this computer."), " ", help);
}

/** @param {string} label @param {string} url */
export function linkWithQr(label, url) {
  return [copyField(label, url), localWarning(url), qrCode(url)];
}
