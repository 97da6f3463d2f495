import { expiredActions, frontActions, lobbyPanels, lobbySeats, resultsActions } from "../slots.js";
import { findButton, firstGamePanel, quickButton, raceAgainButton, waitingNote } from "./quick.js";

frontActions.add(quickButton);
lobbySeats.add(waitingNote);
lobbyPanels.add(firstGamePanel);
expiredActions.add(findButton);
resultsActions.add(raceAgainButton);
