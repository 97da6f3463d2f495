import { controlsHelp } from "../board/dialogs.js";
import { familyTitle } from "../games/chooser.js";
import { bullets, rulesList } from "../games/words.js";
import { families } from "../net/games.js";
import { show } from "../router.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { heading, panel } from "../ui/widgets.js";

const RACING = [
  t("Everybody plays the same deal, each on a board of their own."),
  t(
    "Your score is the number of cards on the foundations or, in a game that clears, of cards cleared from the table. A tie goes to whoever reached that score first, or in fewer moves if the host prefers.",
  ),
  t(
    "A live race starts for all at once. In a challenge or a daily you have one attempt, on your own clock, any time before the close.",
  ),
  t(
    "Your game ends when you clear the board, have no move left, resign or run out of time. Your score stands either way.",
  ),
  t(
    "A relaxed game is for you alone. It has no clock, Undo takes back any move, and it counts in no rating.",
  ),
];

const DECISIONS = [
  t(
    "You may draw at any time. Rule sheets speak of drawing when no other move is left; we read that as advice.",
  ),
  t(
    "Undo takes back moves, but never a draw, a redeal or a move that turned a card up. The printed rules have no undo: switch it off in the house rules to play them strictly.",
  ),
  t("An uncovered card turns up by itself, and you may look through the whole waste."),
  t(
    "A well-known rule sheet gives Triple Left one deck, yet deals 78 cards. We use three decks, as Thomas Warfield's published game does. That game, with its shift, is Triple Left (classic).",
  ),
  t(
    "Triple Left's redeals are left to the house rules. With no limit you are seldom stuck, so resign when a pass brings nothing.",
  ),
];

/** A game's close variants fold under it. @param {Game[]} family */
function familyPanel(family) {
  const [head, ...others] = family;
  const title = familyTitle(family);
  return panel(
    title,
    title !== head.title && h("h3", "", head.title),
    rulesList(head),
    others.map((game) => h("details", "", h("summary", "", game.title), rulesList(game))),
  );
}

export function rulesScreen() {
  const page = h(
    "div",
    "page narrow",
    heading(t("Rules"), t("How to play")),
    panel(t("Racing"), bullets(RACING)),
    families().map(familyPanel),
    panel(t("Moving cards"), controlsHelp()),
    panel(t("Where rule books differ"), bullets(DECISIONS)),
  );
  show(t("Rules"), page);
}
