import { route } from "../router.js";
import { frontLines, historyPanels, mePanels, startUp } from "../slots.js";
import { h } from "../ui/dom.js";
import { signInLink } from "../ui/naming.js";
import { followNames } from "../ui/people.js";
import { blocksPanel, followBlocks } from "./blocks.js";
import { privateLinkPanel } from "./link.js";
import { meScreen } from "./me.js";

route("/me", meScreen);

function signInLine() {
  const link = signInLink();
  return link && h("p", "sign-in-line", link);
}

startUp.add(followNames);
startUp.add(followBlocks);
frontLines.add(async () => signInLine());
historyPanels.add(signInLine);
mePanels.add(privateLinkPanel);
mePanels.add(blocksPanel);
