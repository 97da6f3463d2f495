import { lobbySeats } from "../slots.js";
import { botButtons } from "./buttons.js";

lobbySeats.add(botButtons);
