import { organising } from "../leagues/changes.js";
import { leaguePanels } from "../slots.js";
import { webhookPanel } from "./panel.js";

leaguePanels.add((league, signal) => organising(league) && webhookPanel(league, signal));
