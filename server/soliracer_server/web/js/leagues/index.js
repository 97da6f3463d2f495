import { route } from "../router.js";
import {
  besideRace,
  frontPanels,
  raceParent,
  raceRefused,
  standingsFoot,
  standingsRow,
  whileAtRace,
} from "../slots.js";
import { blindNote, dailiesPanel, followLeagueOfRace, leagueOfRace } from "./dailies.js";
import { leagueScreen } from "./league.js";
import { leaguesScreen } from "./list.js";
import { explainRefusal } from "./outside.js";
import { voidButton, voidedList } from "./voiding.js";

route("/leagues", leaguesScreen);
route("/l/:id", leagueScreen);

frontPanels.add(dailiesPanel);
raceParent.add(leagueOfRace);
raceRefused.add(explainRefusal);
whileAtRace.add(followLeagueOfRace);
besideRace.add(blindNote);
standingsRow.add(voidButton);
standingsFoot.add(voidedList);
