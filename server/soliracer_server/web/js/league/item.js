import { serverNow } from "../net/clock.js";
import { gameOf } from "../net/games.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { icon } from "../ui/icons.js";

/** A league in a list. @param {League} league */
export function leagueItem(league) {
  const closes = `closes in ${duration((league.next_day_at - serverNow()) / 1000)}`;
  const state = league.ended
    ? "ended"
    : league.membership === "pending"
      ? "awaiting approval"
      : closes;
  const kind = league.public ? "Open to all" : gameOf(league.game).title;
  const about = h(
    "span",
    "about",
    h("strong", "", h("bdi", "", league.name)),
    h("small", "", `${kind} · ${state}`),
  );
  const streak = h("b", "", league.streak > 0 && `${league.streak}-day streak`);
  return h(
    "li",
    "",
    h("a", { class: "entry", href: `/l/${league.league}` }, about, streak, icon("next")),
  );
}
