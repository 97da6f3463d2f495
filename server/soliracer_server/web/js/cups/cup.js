/** `/c/ID`: the countdown, the table between rounds, and the podium. */

import { rulesList } from "../games/words.js";
import { refusedAs } from "../net/connection.js";
import { rulesOf } from "../net/games.js";
import { publicLink, withViewKey } from "../net/links.js";
import { reopen, show, showNotice } from "../router.js";
import { cupPanels } from "../slots.js";
import { linkWithQr } from "../ui/copy.js";
import { every, h, refill } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { t, tContext, tCount } from "../ui/i18n.js";
import { hasName } from "../ui/naming.js";
import { podium } from "../ui/ranking.js";
import { button, chips, heading, hint, linkButton, panel, row } from "../ui/widgets.js";
import { FollowedCup, isStillIn } from "./followed.js";
import { organiserPanel } from "./organising.js";
import { roundsPanel, tablePanel } from "./table.js";
import { usher } from "./usher.js";
import * as words from "./words.js";

/** @param {number} delayS */
function boardsFact(delayS) {
  return delayS
    ? t("Spectators see boards {time} behind the play", { time: duration(delayS) })
    : t("Spectators see boards with no delay");
}

/** @param {FollowedCup} followed */
function cupHeading({ cup, league }) {
  const home = league
    ? h("a", { href: withViewKey(`/l/${league.league}`) }, h("bdi", "", league.name))
    : h("a", { href: "/cups" }, t("Cups"));
  const time = duration(cup.time_limit_s);
  const facts = [
    words.gamesText(cup),
    Object.keys(cup.options).length > 0 && t("House rules"),
    cup.rated ? t("Rated") : t("Unrated"),
    cup.format === "knockout"
      ? tCount("Up to {count} round of {time}", "Up to {count} rounds of {time}", cup.rounds, {
          time,
        })
      : tCount("{count} round of {time}", "{count} rounds of {time}", cup.rounds, { time }),
    cup.rounds > 1 && t("Breaks of {time}", { time: duration(cup.break_s) }),
    cup.winnable && t("Winnable"),
    cup.show_boards_s !== null && boardsFact(cup.show_boards_s),
    cup.repeat && words.REPEATS[cup.repeat],
  ];
  // Their profile is where a cup's name is reported, and where a moderator unlists it.
  const organiser = !league && [" · ", h("a", { href: `/p/${cup.organiser}` }, t("Organiser"))];
  const eyebrow = h("span", "", home, ` · ${words.FORMATS[cup.format]}`, organiser);
  return heading(eyebrow, h("bdi", "", cup.name), chips(facts));
}

/** @param {FollowedCup} followed */
function actions(followed) {
  const { cup } = followed;
  const isOver = cup.state === "finished" || cup.state === "cancelled";
  if (isOver)
    return [
      cup.next_cup && linkButton(t("To the next cup"), withViewKey(`/c/${cup.next_cup}`), "gold"),
    ];
  const enter = async () => (await hasName(t("Enter the cup"))) && followed.act("join_cup", {});
  const leave = () =>
    cup.state === "waiting"
      ? followed.act("leave_cup", {})
      : followed.actIfAgreed(t("Leave the cup?"), t("Leave"), "leave_cup");
  const mayEnter = cup.entry !== "entered" && !words.whyNoEntry(followed);
  return [
    mayEnter && button(tContext("cup", "Enter"), enter, "gold large"),
    cup.race &&
      linkButton(
        t("To round {number}", { number: cup.races.length }),
        withViewKey(`/r/${cup.race}`),
        mayEnter ? "glass" : "gold",
      ),
    isStillIn(cup) && button(t("Leave the cup"), leave, "glass"),
  ];
}

/** @param {FollowedCup} followed @param {AbortSignal} signal */
function banner(followed, signal) {
  const [title, text, buttons, stand] = [h("h2"), h("p", { role: "status" }), row(), h("div")];
  every(250, signal, () => refill(title, words.headline(followed)));
  followed.track(signal, () => {
    const { cup } = followed;
    const caption = (/** @type {CupStanding} */ { points, out }) =>
      cup.format === "points"
        ? t("{points} points", { points: words.pointsText(points) })
        : out
          ? t("Round {number}", { number: out })
          : "";
    refill(title, words.headline(followed));
    refill(text, words.detail(followed));
    refill(buttons, actions(followed));
    refill(stand, words.winnersOf(cup).length > 0 && podium(cup.standings, caption));
  });
  return h("section", "baize verdict", h("div", "stack", title, text, buttons), stand);
}

/** Of several games, each folds under its name. @param {Cup} cup */
function rulesParts(cup) {
  const games = words.gamesPlayed(cup).map((game) => rulesOf({ game, options: cup.options }));
  const lists = games.map((game) =>
    games.length > 1
      ? h("details", "", h("summary", "", game.title), rulesList(game))
      : rulesList(game),
  );
  const unrated = cup.unrated_by ? ` ${words.UNRATED[cup.unrated_by]}` : "";
  return [hint(words.howItIsWon(cup), unrated), ...lists];
}

/** @param {FollowedCup} followed @param {AbortSignal} signal */
function beforePlay(followed, signal) {
  const link = linkWithQr(t("The cup's link"), publicLink(`/c/${followed.cup.cup}`));
  const members = followed.league && hint(t("It opens for the league's members."));
  const [invitation, rules] = [panel(t("Invite players"), members, link), h("div", "stack")];
  const panels = [invitation, panel(t("The rules"), rules)];
  panels[1].classList.add("cup-last");
  let shown = "";
  followed.track(signal, () => {
    const { cup } = followed;
    const terms = JSON.stringify([cup.games, cup.options, cup.rounds, cup.format, cup.unrated_by]);
    if (terms !== shown) rules.replaceChildren(...rulesParts(cup));
    shown = terms;
    invitation.classList.toggle("cup-last", cup.state !== "waiting");
    for (const it of panels) it.hidden = cup.state === "finished" || cup.state === "cancelled";
  });
  return panels;
}

/** @param {FollowedCup} followed @param {AbortSignal} signal */
function cupPage(followed, signal) {
  const top = h("div", "contents");
  followed.track(signal, () => {
    refill(top, cupHeading(followed));
    usher(followed.cup);
  });
  followed.addEventListener("lost", reopen, { signal });
  const [invitation, rules] = beforePlay(followed, signal);
  const main = [tablePanel(followed, signal), roundsPanel(followed, signal), rules];
  const aside = [
    organiserPanel(followed, signal),
    invitation,
    ...cupPanels.collect(followed, signal),
  ];
  const columns = h("div", "columns woven", h("div", "stack", main), h("div", "stack", aside));
  return h("div", "page cup", top, banner(followed, signal), columns);
}

/** @param {AbortSignal} signal @param {string} typed */
export async function cupScreen(signal, typed) {
  try {
    // A link that ends a sentence often comes with the full stop.
    const followed = await FollowedCup.open(typed.replace(/\W+$/, ""), signal);
    show(followed.cup.name, cupPage(followed, signal));
  } catch (error) {
    if (!refusedAs(error, "not_found", "not_allowed")) throw error;
    const title = error.code === "not_found" ? t("No such cup") : t("This cup is private");
    showNotice(title, error.message, linkButton(t("See the cups"), "/cups", "primary"));
  }
}
