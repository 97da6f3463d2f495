/** The organiser's controls. */

import { connection } from "../net/connection.js";
import { confirmed, showDialog } from "../ui/dialog.js";
import { h, refill, throttled } from "../ui/dom.js";
import { t, tContext } from "../ui/i18n.js";
import { nameOf, personTag } from "../ui/people.js";
import { button, hint, panel, row } from "../ui/widgets.js";
import { showCupSettings } from "./settings.js";

/** @import { FollowedCup } from "./followed.js" */

const REFRESH_MS = 1000;

/** @param {FollowedCup} followed @param {Protocol.CupEntrant} entrant @param {Person[]} all */
function entrantItem(followed, entrant, all) {
  const { player, entry } = entrant;
  const name = nameOf(entrant);
  const remove = entry !== "removed";
  const act = () =>
    remove
      ? followed.actIfAgreed(t("Remove this entrant?"), t("Remove"), "remove_entrant", entrant)
      : followed.act("remove_entrant", { player, remove });
  const verb = remove ? t("Remove") : t("Readmit");
  const label = remove ? t("Remove {name}", { name }) : t("Readmit {name}", { name });
  return h(
    "li",
    { "data-player": player },
    personTag(entrant, all),
    entry !== "entered" &&
      h("span", "state", entry === "left" ? tContext("entrant", "Left") : t("Removed")),
    button(verb, act, "small", { "aria-label": label }),
  );
}

/** @param {FollowedCup} followed */
function showEntrants(followed) {
  showDialog(t("Entrants"), (_, closed) => {
    const body = h("div");
    const refresh = throttled(REFRESH_MS, closed, async () => {
      const { entrants } = await connection.request(
        "cup_entrants",
        { cup: followed.cup.cup },
        closed,
      );
      const items = entrants.map((it) => entrantItem(followed, it, entrants));
      refill(body, items.length ? h("ul", "list", items) : hint(t("Nobody has entered.")));
    });
    followed.track(closed, refresh);
    return body;
  });
}

/** @param {FollowedCup} followed */
function controls(followed) {
  const { state, race, races, paused, repeat, rounds } = followed.cup;
  const round = races.length + 1;
  const start = async () => {
    const warning = t(
      "The first round opens at once, for those who have entered. It can then be neither changed nor cancelled.",
    );
    if (round > 1 || (await confirmed(t("Start the cup now?"), warning, t("Start it"))))
      await followed.act("start_cup", { round });
  };
  const cancel = () => followed.actIfAgreed(t("Cancel this cup?"), t("Call it off"), "cancel_cup");
  const stop = () => followed.actIfAgreed(t("Stop the series?"), t("Stop it"), "stop_series");
  const pause = () => followed.act("pause_cup", { paused: !paused });
  const [isWaiting, hasMore] = [state === "waiting", state === "running" && round <= rounds];
  return [
    isWaiting && button(t("Start now"), start, "small"),
    hasMore && !race && button(t("Start round {number} now", { number: round }), start, "small"),
    hasMore && button(paused ? t("Resume") : t("Pause"), pause, "small", { "data-key": "pause" }),
    isWaiting && button(tContext("verb", "Change"), () => showCupSettings(followed), "small"),
    state !== "cancelled" && button(t("Entrants"), () => showEntrants(followed), "small"),
    isWaiting && button(t("Cancel the cup"), cancel, "small"),
    repeat && button(t("Stop the series"), stop, "small"),
  ].filter(Boolean);
}

/** @param {FollowedCup} followed @param {AbortSignal} signal */
export function organiserPanel(followed, signal) {
  const [buttons, note] = [row(), hint()];
  const element = panel(t("Organise"), buttons, note);
  followed.track(signal, () => {
    const shown = controls(followed);
    refill(buttons, shown);
    refill(
      note,
      followed.cup.races.length
        ? t("To void a result, open its round.")
        : t("The cup runs by itself, so you need not be here."),
    );
    element.hidden = !followed.organising || !shown.length;
  });
  return element;
}
