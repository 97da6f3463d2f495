/** Putting cups in one's own calendar. */

import { apiLink, fromFragment, publicLink } from "../net/links.js";
import { cupPanels, leaguePanels } from "../slots.js";
import { copyField } from "../ui/copy.js";
import { h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { download, hint, panel, row } from "../ui/widgets.js";

/** @param {string} league @param {string | null} link The league's read-only key. */
function feedParts(league, link) {
  const feed = publicLink(apiLink(`/leagues/${league}/calendar.ics`, { link }));
  const subscribe = { class: "button small", href: feed.replace(/^https?/, "webcal") };
  return [
    hint(
      t("Subscribe, and your calendar follows every cup. The address opens the league to read."),
    ),
    copyField(t("Calendar address"), feed),
    row(h("a", subscribe, t("Subscribe"))),
  ];
}

/** @param {League} league */
function leagueCalendar(league) {
  return panel(t("Calendar"), feedParts(league.league, league.view_link ?? fromFragment("view")));
}

/** @param {import("../cups/followed.js").FollowedCup} followed @param {AbortSignal} signal */
function cupCalendar(followed, signal) {
  const body = h("div", "stack tight");
  const whole = panel(t("Calendar"), body);
  followed.track(signal, () => {
    const { cup, viewKey: link } = followed;
    const file = apiLink(`/cups/${cup.cup}/calendar.ics`, { link });
    whole.hidden = cup.state !== "waiting";
    refill(
      body,
      row(download(t("Add to calendar"), file, `soliracer-cup-${cup.cup}.ics`)),
      cup.repeat && cup.league && feedParts(cup.league, link),
    );
  });
  return whole;
}

cupPanels.add(cupCalendar);
leaguePanels.add((league) => !league.public && !league.ended && leagueCalendar(league));
