import { frontActions, lobbyPanels, lobbySeats, resultsActions } from "../slots.js";
import { firstGamePanel, quickButton, raceAgainButton, waitingNote } from "./quick.js";

frontActions.add(quickButton);
lobbySeats.add(waitingNote);
lobbyPanels.add(firstGamePanel);
resultsActions.add(raceAgainButton);
