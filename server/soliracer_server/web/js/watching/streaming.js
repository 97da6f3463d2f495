/** Giving out the overlay's address. */

import { publicLink } from "../net/links.js";
import { copyField } from "../ui/copy.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { button, hint, row } from "../ui/widgets.js";

/** @param {string} path @param {{viewKey: string | null}} followed */
export function overlayButton(path, followed) {
  const show = () => {
    const key = followed.viewKey;
    const address = publicLink(`/overlay${path}${key ? `#view=${encodeURIComponent(key)}` : ""}`);
    showDialog(t("Stream overlay"), () => [
      h("p", "", t("The clock and the standings on a transparent background. It shows no cards.")),
      copyField(t("Overlay address"), address, { share: false }),
      hint(t("In OBS, add it as a browser source, about 420 wide and 600 high.")),
      key && hint(t("It holds the league's read-only key, so keep it off the screen.")),
    ]);
  };
  return row(button(t("Stream overlay"), show, "small"));
}
