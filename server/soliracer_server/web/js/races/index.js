import { route } from "../router.js";
import { frontActions, frontPanels, newRaceFields, startUp } from "../slots.js";
import { t } from "../ui/i18n.js";
import { button } from "../ui/widgets.js";
import { closingField, listedField, showNewRace } from "./create.js";
import { listedPanel } from "./lists.js";
import { raceScreen } from "./race.js";
import { latestRaceScreen } from "./rematch.js";
import { restoreSeat } from "./seat.js";

route("/r/:code", raceScreen);
route("/r/:code/latest", latestRaceScreen);

startUp.add(restoreSeat);
frontActions.add(() => button(t("Start a race"), () => showNewRace("live"), "gold large"));
frontActions.add(() => button(t("Set a challenge"), () => showNewRace("open"), "glass large"));
frontPanels.add(listedPanel);
newRaceFields.add((kind) => kind === "open" && closingField());
newRaceFields.add((kind) => kind !== "practice" && listedField());
