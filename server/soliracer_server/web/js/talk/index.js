import { besideRace, cupPanels, lobbyPanels, resultsPanels } from "../slots.js";
import { chatBeside } from "./beside.js";
import { chatPanel, forewarning, hasChat, lobbyChat } from "./panel.js";

lobbyPanels.add((followed, signal) => hasChat(followed) && lobbyChat(followed, signal));
besideRace.add((followed, signal) => hasChat(followed) && chatBeside(followed, signal));
resultsPanels.add(
  (followed, signal) =>
    hasChat(followed) && chatPanel({ race: followed.race.race }, signal, forewarning(followed)),
);
cupPanels.add((followed, signal) => chatPanel({ cup: followed.cup.cup }, signal));
