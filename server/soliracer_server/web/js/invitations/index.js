import { besideRace, lobbySeats, profileActions, startUp } from "../slots.js";
import { challengeButton, invitees, standingBots } from "./inviting.js";
import { invitationBeside, listenForInvitations } from "./notice.js";

startUp.add(listenForInvitations);
besideRace.add(invitationBeside);
lobbySeats.add(invitees);
lobbySeats.add(standingBots);
profileActions.add(challengeButton);
