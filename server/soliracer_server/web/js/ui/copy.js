/** Copying, sharing and QR codes. The Clipboard API is missing over plain http, so a selection is copied. */

import { isLoopback } from "../net/links.js";
import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { announce } from "./feedback.js";
import { t, tContext } from "./i18n.js";
import { icon } from "./icons.js";
import { button, hint, row } from "./widgets.js";

const CONFIRM_MS = 2000;

/** The device's own sheet, where it has one. @param {string} text */
function shareButton(text) {
  const data = /^https?:\/\/\S+$/.test(text) ? { url: text } : { text };
  // It rejects when the sheet is closed with nothing chosen.
  const share = () => navigator.share(data).catch(() => {});
  const face = [icon("share"), tContext("verb", "Share")];
  return navigator.canShare?.(data) && button(face, share, "primary");
}

/** @param {string} label @param {string} text @param {{share?: boolean}} [options] */
export function copyField(label, text, { share = true } = {}) {
  const rows = text.split("\n").length;
  const onfocus = (/** @type {Event} */ { target }) =>
    /** @type {HTMLInputElement} */ (target).select();
  const common = { readonly: true, "aria-label": label, onfocus };
  const field =
    rows > 1 ? h("textarea", { ...common, rows }, text) : h("input", { ...common, value: text });
  const copy = (/** @type {HTMLElement} */ pressed) => {
    const shown = /** @type {HTMLInputElement} */ (pressed.closest(".copy")?.firstElementChild);
    const caption = /** @type {HTMLElement} */ (pressed.lastElementChild);
    shown.focus();
    shown.setSelectionRange(0, text.length);
    caption.textContent = document.execCommand("copy") ? t("Copied") : t("Selected");
    pressed.focus();
    announce(`${label}: ${caption.textContent}`);
    setTimeout(() => caption.replaceChildren(t("Copy")), CONFIRM_MS);
  };
  const face = [icon("copy"), h("span", "", t("Copy"))];
  const copying = button(face, copy, "", { title: t("Copy: {label}", { label }) });
  const sharing = share && shareButton(text);
  return h(
    "div",
    sharing ? "copy stacked" : "copy",
    field,
    sharing ? row(sharing, copying) : copying,
  );
}

/** @param {string} url */
export function qrCode(url) {
  const src = `/api/qr.svg?${new URLSearchParams({ text: url })}`;
  return h("img", { class: "qr", src, alt: t("QR code of the link"), width: 148, height: 148 });
}

/** @param {string} text */
function command(text) {
  const field = copyField(t("Command"), text, { share: false });
  field.classList.add("stacked");
  return field;
}

function showWaysIn() {
  // untranslated
  const tunnel = `tailscale funnel --bg ${location.port || 80}`;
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
    command(tunnel),
    hint(t("Players belong to the address that they use, so choose one that lasts.")),
    h("p", "", t("For friends on your own network, start the server like this.")),
    command(serve),
  ]);
}

/** @param {string} url */
export function localWarning(url) {
  const help = button(t("Let others in"), showWaysIn, "small");
  return isLoopback(url) && row(hint(t("This link opens only on this computer.")), help);
}

/** @param {string} label @param {string} url @param {{share?: boolean}} [options] */
export function linkWithQr(label, url, options) {
  return [copyField(label, url, options), localWarning(url), qrCode(url)];
}
