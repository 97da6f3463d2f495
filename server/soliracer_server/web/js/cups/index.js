import { route } from "../router.js";
import { frontLines, leaguePanels, newRaceNotes, raceParent, startUp } from "../slots.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { hint } from "../ui/widgets.js";
import { cupScreen } from "./cup.js";
import { cupOfRace } from "./followed.js";
import { cupsScreen, leagueCupsPanel, nextCupLine } from "./lists.js";
import { startUshering } from "./usher.js";

route("/cups", cupsScreen);
route("/c/:id", cupScreen);

startUp.add(startUshering);
raceParent.add(cupOfRace);
frontLines.add(nextCupLine);
leaguePanels.add((league, signal) => !league.public && leagueCupsPanel(league, signal));
newRaceNotes.add((kind) => {
  const link = h("a", { href: "/cups" }, t("Schedule a cup"));
  return kind === "live" && hint(t("Several rounds, at a set time?"), " ", link);
});
