import {
  expiredActions,
  frontActions,
  lobbyPanels,
  lobbySeats,
  resultsActions,
  whileAtRace,
} from "../slots.js";
import {
  findButton,
  firstGamePanel,
  giveUpSeatOnLeaving,
  quickButton,
  raceAgainButton,
  waitingNote,
} from "./quick.js";

frontActions.add(quickButton);
whileAtRace.add(giveUpSeatOnLeaving);
lobbySeats.add(waitingNote);
lobbyPanels.add(firstGamePanel);
expiredActions.add(findButton);
resultsActions.add(raceAgainButton);
