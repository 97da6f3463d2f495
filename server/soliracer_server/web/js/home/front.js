import { cardElement } from "../board/art.js";
import { connection } from "../net/connection.js";
import { gameOf, games } from "../net/games.js";
import { codeForm } from "../races/code.js";
import { practise, showNewRace } from "../races/create.js";
import { raceList } from "../races/lists.js";
import { show } from "../router.js";
import { frontActions, frontLines, frontPanels } from "../slots.js";
import { h } from "../ui/dom.js";
import { capital, duration, plural } from "../ui/format.js";
import { prefer, preferences } from "../ui/preferences.js";
import { button, hint, panel, row } from "../ui/widgets.js";

const MOST_UNFINISHED = 4;
const HERO_CARDS = ["??", "TC", "JD", "QS", "KH", "AS"];
const EMBLEMS = { "same-suit": ["KS", "QS", "JS"], "alternate-colours": ["KH", "QC", "JD"] };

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
    h("h1", "", "One deal. One clock. ", h("em", "", "Race your friends.")),
    h(
      "p",
      "",
      "Everybody gets the same cards, and whoever brings the most home wins. Send a link and play: there is no sign-up.",
    ),
    row(frontActions.collect(signal)),
    codeForm(),
  );
  return h("section", "baize hero", pitch, fan(HERO_CARDS));
}

/** @param {Game} game @param {AbortSignal} signal */
function gameTile(game, signal) {
  /** @param {Level | null} grade */
  const dealButton = (grade) => {
    const label = grade ? capital(grade) : "Any deal";
    const deal = () => {
      prefer({ game: game.game });
      return practise({ game: game.game, grade }, signal);
    };
    return button(label, deal, "small", { "aria-label": `${label}: ${game.title}` });
  };
  const about = `${plural(game.decks, "deck")} · ${game.pile_sizes.length} piles · ${duration(game.time_limit_s)}`;
  const text = h(
    "div",
    "stack",
    h("div", "", h("h3", "", game.title), hint(about)),
    row([null, ...game.grades].map(dealButton)),
  );
  return h("li", "panel tile", fan(EMBLEMS[game.builds].slice(0, game.decks)), text);
}

/** @param {AbortSignal} signal */
function practiceSection(signal) {
  const title = h("h2", "", "Practise alone");
  const about = hint("Easy, medium and hard deals can all be won. Any deal is a plain shuffle.");
  const alone = () => practise({ game: gameOf(preferences.game).game, winnable: true }, signal);
  const custom = button("Choose clock and rules", () => showNewRace("practice"), "small");
  const tiles = games.map((game) => gameTile(game, signal));
  const actions = row(button("Practise now", alone, "primary small"), custom);
  const head = h("div", "row spaced", h("div", "", title, about), actions);
  return h("section", "stack", head, h("ul", "tiles", tiles));
}

/** @param {AbortSignal} signal */
export async function frontScreen(signal) {
  const history = connection.request("history", {}, signal).then(({ races }) => races);
  const [recent, lines, panels] = await Promise.all([
    history,
    Promise.all(frontLines.collect(signal, history)),
    Promise.all(frontPanels.collect(signal, history)),
  ]);
  const unfinished = recent.filter(
    ({ state, own }) => state !== "finished" && ["waiting", "playing"].includes(own?.status ?? ""),
  );
  const page = h(
    "div",
    "page",
    hero(signal),
    lines,
    unfinished.length > 0 && panel("Carry on", raceList(unfinished.slice(0, MOST_UNFINISHED))),
    h("div", "columns even", panels),
    practiceSection(signal),
  );
  show("", page);
}
