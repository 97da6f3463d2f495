import { confirmed } from "../ui/dialog.js";
import { button } from "../ui/widgets.js";

/**
 * A button for something that cannot simply be taken back.
 * @param {string} label @param {import("../ui/dom.js").Child[]} warning @param {() => Promise<unknown>} action
 */
export function guarded(label, warning, action) {
  return button(
    label,
    async () => (await confirmed(`${label}?`, warning, label)) && action(),
    "small",
  );
}
