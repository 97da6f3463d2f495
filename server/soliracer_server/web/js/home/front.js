import { cardElement } from "../board/art.js";
import { chosenGame, gameChooser } from "../games/chooser.js";
import { aboutGame, emblemOf, GRADE_NAMES } from "../games/words.js";
import { connection } from "../net/connection.js";
import { families } from "../net/games.js";
import { codeForm } from "../races/code.js";
import { practise, showNewRace } from "../races/create.js";
import { raceList } from "../races/lists.js";
import { show } from "../router.js";
import { frontActions, frontLines, frontPanels } from "../slots.js";
import { h, refill } from "../ui/dom.js";
import { t } from "../ui/i18n.js";
import { prefer, preferences } from "../ui/preferences.js";
import { button, hint, panel, row, tabs } from "../ui/widgets.js";

const MOST_UNFINISHED = 4;
const HERO_CARDS = ["??", "TC", "JD", "QS", "KH", "AS"];
const OWN_TILES = 2;

/** @param {string[]} cards */
function fan(cards) {
  const turned = cards.map((card, index) =>
    h("div", { "--turn": index - (cards.length - 1) / 2 }, cardElement(card)),
  );
  return h("div", "fan", turned);
}

/** @param {AbortSignal} signal */
function hero(signal) {
  const pitch = h(
    "div",
    "stack",
    h("h1", "", t("One deal. One clock. "), h("em", "", t("Race your friends."))),
    h(
      "p",
      "",
      t(
        "Everybody gets the same cards, and whoever brings the most home wins. Send a link and play: there is no sign-up.",
      ),
    ),
    row(frontActions.collect(signal)),
    codeForm(),
  );
  return h("section", "baize hero", pitch, fan(HERO_CARDS));
}

/** @param {Protocol.Create} terms @param {AbortSignal} signal */
function playAlone(terms, signal) {
  return practise({ ...terms, relaxed: preferences.practice === "relaxed" }, signal);
}

/** Whether games alone have a clock. */
function practiceTabs() {
  const element = h("div", "contents");
  const choices = { relaxed: t("Relaxed"), timed: t("On the clock") };
  const draw = () => refill(element, tabs(t("Clock"), choices, preferences.practice, choose));
  /** @param {keyof typeof choices} practice */
  const choose = (practice) => {
    prefer({ practice });
    draw();
  };
  draw();
  return element;
}

/** @param {Game} game @param {AbortSignal} signal */
function dealButtons(game, signal) {
  return [null, ...game.grades].map((grade) => {
    const label = grade ? GRADE_NAMES[grade] : t("Any deal");
    const deal = () => {
      prefer({ game: game.game });
      return playAlone({ game: game.game, grade }, signal);
    };
    return button(label, deal, "small", { "aria-label": `${label}: ${game.title}` });
  });
}

/** @param {Game} game @param {AbortSignal} signal */
function gameTile(game, signal) {
  const title = h("div", "", h("h3", "", game.title), hint(aboutGame(game)));
  const text = h("div", "stack", title, row(dealButtons(game, signal)));
  return h("li", "panel tile", fan(emblemOf(game)), text);
}

/** One tile for all the other games, so that the page does not grow with them. @param {Game} first @param {AbortSignal} signal */
function otherGamesTile(first, signal) {
  const [emblem, deals] = [fan([]), row()];
  /** @param {Game} game */
  const showGame = (game) => {
    refill(emblem, [...fan(emblemOf(game)).children]);
    refill(deals, dealButtons(game, signal));
  };
  showGame(first);
  const chooser = gameChooser({ chosen: first.game, label: t("More games"), onchange: showGame });
  return h("li", "panel tile", emblem, h("div", "stack", chooser, deals));
}

/** @param {AbortSignal} signal */
function practiceSection(signal) {
  const title = h("h2", "", t("Practise alone"));
  const grades = hint(
    t("Easy, medium and hard deals can all be won. Any deal is a plain shuffle."),
  );
  const alone = () => playAlone({ game: chosenGame().game, winnable: true }, signal);
  const custom = button(t("Choose clock and rules"), () => showNewRace("practice"), "small");
  const heads = families().map(([head]) => head);
  const own = heads.slice(0, OWN_TILES);
  const other = own.includes(chosenGame()) ? heads[OWN_TILES] : chosenGame();
  const tiles = [...own.map((game) => gameTile(game, signal)), otherGamesTile(other, signal)];
  const actions = row(practiceTabs(), button(t("Practise now"), alone, "primary small"), custom);
  const head = h("div", "row spaced", h("div", "", title, grades), actions);
  return h("section", "stack", head, h("ul", "tiles", tiles));
}

/** @param {AbortSignal} signal */
export async function frontScreen(signal) {
  const history = connection.request("history", {}, signal).then(({ races }) => races);
  const [recent, waiting, lines, panels] = await Promise.all([
    history,
    connection.request("history", { relaxed: true, limit: MOST_UNFINISHED }, signal),
    Promise.all(frontLines.collect(signal, history)),
    Promise.all(frontPanels.collect(signal, history)),
  ]);
  const races = recent.filter(
    ({ state, own, relaxed }) =>
      !relaxed && state !== "finished" && ["waiting", "playing"].includes(own?.status ?? ""),
  );
  const unfinished = [...races, ...waiting.races];
  const sections = [h("div", "columns even", panels), practiceSection(signal)];
  // Whoever played a relaxed game last time finds the next without scrolling far.
  const playsAlone = recent[0]?.relaxed;
  const page = h(
    "div",
    { class: "page", "data-plays-alone": playsAlone },
    hero(signal),
    lines,
    unfinished.length > 0 && panel(t("Carry on"), raceList(unfinished.slice(0, MOST_UNFINISHED))),
    playsAlone ? sections.toReversed() : sections,
  );
  show("", page);
}
