import { route } from "../router.js";
import {
  besideRace,
  frontPanels,
  leaguePanels,
  raceParent,
  standingsFoot,
  standingsRow,
} from "../slots.js";
import { blindNote, dailiesPanel, leagueOfRace } from "./dailies.js";
import { leagueScreen } from "./league.js";
import { leaguesScreen } from "./list.js";
import { isPrivateMember, linksPanel, membersPanel } from "./members.js";
import { voidButton, voidedList } from "./voiding.js";

route("/leagues", leaguesScreen);
route("/l/:id", leagueScreen);

frontPanels.add(dailiesPanel);
raceParent.add(leagueOfRace);
besideRace.add(blindNote);
standingsRow.add(voidButton);
standingsFoot.add(voidedList);
leaguePanels.add((league) => isPrivateMember(league) && linksPanel(league));
leaguePanels.add((league, signal) => isPrivateMember(league) && membersPanel(league, signal));
