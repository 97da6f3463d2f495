/** An organiser's panel for the league's webhook. It stays hidden where webhooks are off. */

import { organising } from "../leagues/followed.js";
import { connection } from "../net/connection.js";
import { leaguePanels } from "../slots.js";
import { confirmed } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { moment, plural } from "../ui/format.js";
import { form, selectField, textField } from "../ui/forms.js";
import { button, hint, panel, row } from "../ui/widgets.js";

/** @typedef {Protocol.Webhook} Webhook */

const SERVICES = { discord: "Discord", slack: "Slack", json: "Plain JSON" };

/** @param {Webhook} webhook */
function health({ hosts, stopped, waiting, held_until, delivered_at, failed_at, failure }) {
  const isFailing = (failed_at ?? 0) > (delivered_at ?? 0);
  return [
    !hosts.length && hint("The server's operator has turned webhooks off."),
    delivered_at !== null && hint(`Last delivered ${moment(delivered_at)}.`),
    failed_at !== null &&
      h("p", isFailing ? "problem" : "hint", `Last failure, ${moment(failed_at)}: ${failure}`),
    stopped && hint("Nothing more is posted until you test it again, or replace it."),
    held_until !== null &&
      hint(`The receiver asked for a rest until ${moment(held_until)}. A test ends it.`),
    waiting > 0 && hint(`${plural(waiting, "post")} waiting to be sent.`),
  ];
}

/** @param {League} league @param {AbortSignal} signal */
function webhookPanel({ league, ended }, signal) {
  const [about, status] = [hint(), h("div", { class: "stack tight", role: "status" })];

  /** @param {"webhook" | "test_webhook" | "remove_webhook"} type */
  const ask = async (type) => draw(await connection.request(type, { league }, signal));
  const remove = async () => {
    const warning =
      "The chat hears no more, posts that wait are dropped, and the address is forgotten.";
    if (await confirmed("Remove the webhook?", warning, "Remove")) await ask("remove_webhook");
  };
  const test = button("Send a test", () => ask("test_webhook"), "small");
  const actions = row(test, button("Remove the webhook", remove, "small"));

  /** @param {import("../ui/forms.js").Values} values */
  const save = async ({ url, service }) => {
    const chosen = /** @type {Webhook["service"]} */ (service || null);
    draw(await connection.request("set_webhook", { league, url, service: chosen }, signal));
    entry.reset();
    opener.open = false;
    test.focus();
  };
  const [allowed, summary] = [hint(), h("summary")];
  const entry = form(
    "Save the address",
    save,
    textField("Webhook address", "url", { required: true, inputmode: "url", spellcheck: "false" }),
    selectField("Service", "service", [["", "Tell by the address"], ...Object.entries(SERVICES)]),
    allowed,
  );
  const opener = h("details", "", summary, entry);
  const whole = panel("Post to your chat", about, status, actions, opener);
  whole.classList.add("webhook");
  whole.hidden = true;

  /** @param {Webhook} webhook */
  function draw(webhook) {
    const { hosts, host, service } = webhook;
    const what = "a cup about to start, any change of plan, its result, and the daily's";
    refill(
      about,
      service ? `${SERVICES[service]} at ${host} hears of ${what}.` : `Tell it of ${what}.`,
    );
    refill(status, host ? health(webhook) : []);
    refill(summary, host ? "Replace the address" : "Add a webhook");
    refill(allowed, `It is never shown again. This server posts to ${hosts.join(", ")}.`);
    opener.hidden = ended || !hosts.length;
    actions.hidden = !host;
    whole.hidden = !host && opener.hidden;
  }

  connection.on("webhook", signal, (webhook) => webhook.league === league && draw(webhook));
  connection.addEventListener("online", () => ask("webhook"), { signal });
  ask("webhook");
  return whole;
}

leaguePanels.add((league, signal) => organising(league) && webhookPanel(league, signal));
