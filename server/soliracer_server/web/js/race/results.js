/** A race seen from outside the table: live for spectators and finished players, then final. */

import { serverNow } from "../net/clock.js";
import { connection } from "../net/connection.js";
import { fromFragment, withViewKey } from "../net/links.js";
import { go } from "../router.js";
import { copyField } from "../ui/copy.js";
import { every, h, refill } from "../ui/dom.js";
import { announce } from "../ui/feedback.js";
import { clockTime, duration, ordinal, plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { avatar, nameTag } from "../ui/people.js";
import { button, linkButton, panel, row } from "../ui/widgets.js";
import { chartPanel } from "./chart.js";
import { fairnessPanel, invitationPanel, raceHeading } from "./panels.js";
import { standingsPanel } from "./standings.js";

/** @import { FollowedRace } from "./followed.js" */

const IDLE_MS = 120_000;

/** @param {FollowedRace} followed */
function podium({ rows }) {
  const best = rows.filter(({ rank }) => rank !== null).slice(0, 3);
  const steps = best.map((it) =>
    h(
      "li",
      { "data-rank": it.rank },
      avatar(it),
      nameTag(it, rows),
      h(
        "div",
        "step",
        h("strong", "", ordinal(it.rank ?? 0)),
        h("span", "", plural(it.score, "card")),
      ),
    ),
  );
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}

/** @param {FollowedRace} followed */
function verdict({ race, entry: own, practice }) {
  const finished = race.state === "finished";
  if (race.removed === "voided") return "The organiser has voided your entry";
  if (!own) return finished ? "This race has finished" : "This race has already started";
  if (!own.rank) return "Your attempt is over";
  if (practice)
    return own.status === "won" ? "You cleared the table" : `${own.score} of ${race.cards} cards`;
  if (!finished) return `You are ${ordinal(own.rank)} so far`;
  const tied = race.standings.filter(({ rank }) => rank === own.rank).length > 1;
  if (tied) return `You tied for ${ordinal(own.rank)}`;
  return own.rank === 1 ? "You won" : `You came ${ordinal(own.rank)}`;
}

/** @param {FollowedRace} followed */
function detail({ race, entry: own }) {
  const leftMs = (race.closes_at ?? 0) - serverNow();
  const yours = own
    ? `${plural(own.score, "card")} in ${clockTime(own.score_ms)}, with ${plural(own.moves, "move")}. `
    : "";
  if (race.state === "finished")
    return yours + (race.ended_by === "host" ? "The host ended the race." : "");
  if (race.mode === "open")
    return `${yours}Others can play for another ${duration(leftMs / 1000)}.`;
  const next = own
    ? "The others are still playing"
    : "Stay and watch, and a rematch will take you along";
  return `${yours}${next}. Time left: ${clockTime(leftMs + 999)}.`;
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
async function rematch(followed, signal) {
  const { race } = await followed.ask("rematch", {}, signal);
  if (followed.practice) await connection.request("start", { race }, signal);
  go(`/r/${race}`);
}

/** @param {FollowedRace} followed @param {() => unknown} again */
function nextSteps(followed, again) {
  const { race, own, practice, league, hosting, rows } = followed;
  if (league) return [linkButton("To the league", withViewKey(`/l/${league.league}`), "gold")];
  const home = linkButton(own ? "Home" : "Start a race of your own", "/", "glass");
  if (race.state === "finished") {
    const label = practice ? "New deal" : race.rematch ? "Join the rematch" : "Rematch";
    if (own) return [button([icon("again"), label], again, "gold large"), home];
    return [race.rematch && linkButton(label, `/r/${race.rematch}`, "gold large"), home];
  }
  const playing = rows.filter(({ status }) => status === "playing");
  const idle = playing.every(({ moved_at }) => serverNow() - (moved_at ?? 0) > IDLE_MS);
  const mayEnd = hosting && race.mode === "live" && playing.length > 0 && idle;
  return [
    mayEnd && button("End the race: nobody is moving", () => followed.act("end"), "gold"),
    home,
  ];
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
function sharePanel(followed, signal) {
  const body = h("div");
  if (!followed.entry) return null;
  followed.ask("share", {}, signal).then(({ text }) => body.append(copyField("Your result", text)));
  return panel("Share your result", body);
}

/** @param {FollowedRace} followed @param {AbortSignal} signal */
export function results(followed, signal) {
  const [title, text, actions, stand] = [h("h2"), h("p"), row(), h("div")];
  const finished = followed.race.state === "finished";
  // A rematch that was made before we came is only offered. One made while we look takes us along.
  let leaving = followed.cameAfterRematch;
  const again = () => {
    leaving = true;
    return rematch(followed, signal);
  };
  const draw = () => {
    const { race, own } = followed;
    refill(title, verdict(followed));
    refill(text, detail(followed));
    refill(actions, nextSteps(followed, again));
    refill(stand, finished && !followed.practice && podium(followed));
    if (!race.rematch || leaving) return;
    if (own) again();
    else go(`/r/${race.rematch}${fromFragment("watch") === null ? "" : "#watch"}`);
  };
  followed.track(signal, draw);
  every(500, signal, draw);
  announce(verdict(followed));
  const invite = !finished && followed.race.mode === "open" && invitationPanel(followed);
  return h(
    "div",
    "page results",
    raceHeading(followed),
    h("section", "baize verdict", h("div", "stack", title, text, actions), stand),
    h(
      "div",
      "columns",
      h("div", "stack", standingsPanel(followed, signal), chartPanel(followed, signal)),
      h("div", "stack", sharePanel(followed, signal), invite, fairnessPanel(followed)),
    ),
  );
}
