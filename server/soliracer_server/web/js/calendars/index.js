import { cupPanels, leaguePanels } from "../slots.js";
import { cupCalendar, leagueCalendar } from "./panels.js";

cupPanels.add(cupCalendar);
leaguePanels.add((league) => !league.public && !league.ended && leagueCalendar(league));
