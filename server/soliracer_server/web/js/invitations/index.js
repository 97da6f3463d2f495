import { lobbySeats, profileActions, startUp } from "../slots.js";
import { challengeButton, standingBots } from "./inviting.js";
import { listenForInvitations } from "./notice.js";

startUp.add(listenForInvitations);
lobbySeats.add(standingBots);
profileActions.add(challengeButton);
