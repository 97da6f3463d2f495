/** An organiser's panel for the league's webhook. It stays hidden where webhooks are off. */

import { organising } from "../leagues/followed.js";
import { connection } from "../net/connection.js";
import { leaguePanels } from "../slots.js";
import { confirmed } from "../ui/dialog.js";
import { h, refill } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { form, selectField, textField } from "../ui/forms.js";
import { t, tCount, tTerm } from "../ui/i18n.js";
import { button, hint, panel, row } from "../ui/widgets.js";

/** @typedef {Protocol.Webhook} Webhook */

const SERVICES = { discord: "Discord", slack: "Slack", json: t("Plain JSON") };

/** @param {Webhook} webhook */
function health({ hosts, stopped, waiting, held_until, delivered_at, failed_at, failure }) {
  const isFailing = (failed_at ?? 0) > (delivered_at ?? 0);
  return [
    !hosts.length && hint(t("The server's operator has turned webhooks off.")),
    delivered_at !== null && hint(t("Last delivered {when}.", { when: moment(delivered_at) })),
    failed_at !== null &&
      h(
        "p",
        isFailing ? "problem" : "hint",
        t("Last failure, {when}: {cause}", {
          when: moment(failed_at),
          cause: tTerm(failure ?? ""),
        }),
      ),
    stopped && hint(t("Nothing more is posted until you test it again, or replace it.")),
    held_until !== null &&
      hint(
        t("The receiver asked for a rest until {when}. A test ends it.", {
          when: moment(held_until),
        }),
      ),
    waiting > 0 &&
      hint(
        tCount("{count} post waiting to be sent.", "{count} posts waiting to be sent.", waiting),
      ),
  ];
}

/** @param {League} league @param {AbortSignal} signal */
function webhookPanel({ league, ended }, signal) {
  const [about, status] = [hint(), h("div", { class: "stack tight", role: "status" })];

  /** @param {"webhook" | "test_webhook" | "remove_webhook"} type */
  const ask = async (type) => draw(await connection.request(type, { league }, signal));
  const remove = async () => {
    const warning = t(
      "The chat hears no more, posts that wait are dropped, and the address is forgotten.",
    );
    if (await confirmed(t("Remove the webhook?"), warning, t("Remove")))
      await ask("remove_webhook");
  };
  const test = button(t("Send a test"), () => ask("test_webhook"), "small");
  const actions = row(test, button(t("Remove the webhook"), remove, "small"));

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
    t("Save the address"),
    save,
    textField(t("Webhook address"), "url", {
      required: true,
      inputmode: "url",
      spellcheck: "false",
    }),
    selectField(t("Service"), "service", [
      ["", t("Tell by the address")],
      ...Object.entries(SERVICES),
    ]),
    allowed,
  );
  const opener = h("details", "", summary, entry);
  const whole = panel(t("Post to your chat"), about, status, actions, opener);
  whole.classList.add("webhook");
  whole.hidden = true;

  /** @param {Webhook} webhook */
  function draw(webhook) {
    const { hosts, host, service } = webhook;
    refill(
      about,
      service
        ? t(
            "{service} at {host} hears of a cup about to start, any change of plan, its result, and the daily's.",
            { service: SERVICES[service], host: host ?? "" },
          )
        : t("Tell it of a cup about to start, any change of plan, its result, and the daily's."),
    );
    refill(status, host ? health(webhook) : []);
    refill(summary, host ? t("Replace the address") : t("Add a webhook"));
    refill(
      allowed,
      t("It is never shown again. This server posts to {hosts}.", { hosts: hosts.join(", ") }),
    );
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
