/** Downloading and erasing one's own data. */

import { connection } from "../net/connection.js";
import { forget } from "../net/identity.js";
import { rooted } from "../net/paths.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { button, hint, panel, row } from "../ui/widgets.js";

const SAVING_MS = 60_000;

/** @param {AbortSignal} signal */
async function downloadData(signal) {
  /** @type {Record<string, object[]>} */
  const data = {};
  for (const part of (await connection.request("own_data", {}, signal)).parts) {
    data[part] = [];
    for (let more = true; more; ) {
      const page = await connection.request(
        "own_data",
        { part, offset: data[part].length },
        signal,
      );
      data[part].push(...page.rows);
      more = page.more;
    }
  }
  const file = new Blob([JSON.stringify(data, null, 1)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: `soliracer-${connection.me.player}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

async function erase() {
  const warning = t(
    "Your name, ratings, leagues, passkeys and chat lines go for good, on every device. Your moves stay in other players' races, as “Erased player”. This cannot be undone.",
  );
  if (!(await confirmed(t("Erase yourself?"), warning, t("Erase for good")))) return;
  // If the reply is lost, the next hello says that it was done.
  const refused = new Promise((resolve) => connection.addEventListener("unknown-token", resolve));
  await Promise.race([connection.request("erase_me", { player: connection.me.player }), refused]);
  await forget();
  location.assign(rooted("/"));
}

/** @param {AbortSignal} signal */
export function dataPanel(signal) {
  return panel(
    t("Your data"),
    hint(
      t(
        "The server keeps your name, your games, a week of your chat, and whom you block. Of your address it keeps only a keyed hash, while a rated race or a public daily of yours lasts.",
      ),
    ),
    row(
      button(t("Download my data"), () => downloadData(signal)),
      button(t("Erase me"), erase, "danger"),
    ),
  );
}
