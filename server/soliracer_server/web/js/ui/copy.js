/** Copying and QR codes. The Clipboard API is missing over plain http, so a selection is copied. */

import { isLoopback } from "../net/links.js";
import { h } from "./dom.js";
import { announce } from "./feedback.js";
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
    caption.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    pressed.focus();
    announce(`${label}: ${caption.textContent}`);
    setTimeout(() => caption.replaceChildren("Copy"), CONFIRM_MS);
  };
  const face = [icon("copy"), h("span", "", "Copy")];
  return h("div", "copy", field, button(face, copy, "", { title: `Copy: ${label}` }));
}

/** @param {string} url */
export function qrCode(url) {
  const src = `/api/qr.svg?${new URLSearchParams({ text: url })}`;
  return h("img", { class: "qr", src, alt: "QR code of the link", width: 148, height: 148 });
}

/** @param {string} url */
export function localWarning(url) {
  const flag = h("code", "", "--host 0.0.0.0");
  const text = ["This link opens only on this computer. Serve with ", flag, " to let others in."];
  return isLoopback(url) && hint(text);
}

/** @param {string} label @param {string} url */
export function linkWithQr(label, url) {
  return [copyField(label, url), localWarning(url), qrCode(url)];
}
