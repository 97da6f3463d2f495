import { route } from "../router.js";
import { frontScreen } from "./front.js";
import { rulesScreen } from "./rules.js";

route("/", frontScreen);
route("/rules", rulesScreen);
