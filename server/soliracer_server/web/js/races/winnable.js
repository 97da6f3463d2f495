/** Waiting for a winnable deal, with the offer of an unfiltered one. */

import { connection } from "../net/connection.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { button, hint, row } from "../ui/widgets.js";

/** @import { Refusal } from "../net/connection.js" */

const PATIENCE_MS = 1500;

/**
 * Every try has the same `key`, so one race comes of them, whichever is answered first.
 * @param {() => Protocol.Create} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Race | null>} Null if the player gives up.
 */
export function createWinnable(fields, signal) {
  const status = h(
    "p",
    { role: "status" },
    t("One is being looked for. Your game opens when it is found."),
  );
  let [asking, withdrawOffer] = [new AbortController(), () => {}];
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    asking.abort();
    withdrawOffer();
  };
  signal.addEventListener("abort", stop);

  /** @type {Promise<Race | null>} */
  const outcome = new Promise((resolve, reject) => {
    /** @param {boolean} winnable */
    const ask = (winnable) => {
      asking.abort();
      asking = new AbortController();
      /** @param {string} why @param {Refusal} refusal */
      const tell = (why, { reason }) => {
        status.replaceChildren(why);
        // Under these rules, asking again would only get the same answer.
        if (reason === "no_winnable_deal") asking.abort();
      };
      const send = async () =>
        connection.request("create", { ...fields(), winnable }, asking.signal, tell);
      return send().then(resolve, reject);
    };
    const offer = async () => {
      await showDialog(t("No winnable deal is ready"), (close) => {
        withdrawOffer = close;
        const take = button(t("Take an unfiltered deal"), () => ask(false), "primary");
        return [
          status,
          hint(t("An unfiltered deal is a plain shuffle, which may have no win.")),
          row(take),
        ];
      });
      resolve(null);
    };
    timer = setTimeout(offer, PATIENCE_MS);
    ask(true);
  });
  return outcome.finally(stop);
}
