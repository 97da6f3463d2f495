import { cardElement } from "../board/art.js";
import { leagueItem } from "../leagues/item.js";
import { connection } from "../net/connection.js";
import { gameOf, games } from "../net/games.js";
import { practise, showNewRace } from "../races/create.js";
import { outcome, raceList } from "../races/lists.js";
import { go, show } from "../router.js";
import { every, h, refill } from "../ui/dom.js";
import { capital, duration, plural } from "../ui/format.js";
import { form, textField } from "../ui/forms.js";
import { prefer, preferences } from "../ui/preferences.js";
import { button, hint, panel, row } from "../ui/widgets.js";

const REFRESH_MS = 5000;
const MOST_UNFINISHED = 4;
const HERO_CARDS = ["??", "TC", "JD", "QS", "KH", "AS"];
const EMBLEMS = { "same-suit": ["KS", "QS", "JS"], "alternate-colours": ["KH", "QC", "JD"] };

export function codeForm() {
  /** @param {import("../ui/forms.js").Values} values */
  const enter = ({ code }) => {
    const pasted = code.match(/\/[rl]\/\S+/)?.[0];
    if (!code.trim()) throw new Error("Type the code that your friend sees in the lobby.");
    go(pasted ?? `/r/${encodeURIComponent(code.trim())}`);
  };
  const attributes = {
    placeholder: "Race code",
    autocapitalize: "characters",
    spellcheck: "false",
  };
  const element = form("Join", enter, textField("Have a code?", "code", attributes));
  element.classList.add("inline");
  return element;
}

/** @param {string[]} cards */
function fan(cards) {
  const turned = cards.map((card, index) =>
    h("div", { "--turn": index - (cards.length - 1) / 2 }, cardElement(card)),
  );
  return h("div", "fan", turned);
}

/** @param {AbortSignal} signal */
function hero(signal) {
  const alone = () => practise({ game: gameOf(preferences.game).game }, signal);
  const pitch = h(
    "div",
    "stack",
    h("h1", "", "One deal. One clock. ", h("em", "", "Race your friends.")),
    h(
      "p",
      "",
      "Everybody gets the same cards, and whoever brings the most home wins. Send a link and play: there is no sign-up.",
    ),
    row(
      button("Start a race", () => showNewRace("live"), "gold large"),
      button("Set a challenge", () => showNewRace("open"), "glass large"),
      button("Practise now", alone, "glass large"),
    ),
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

/** @param {League[]} leagues @param {RaceSummary[]} recent Our latest races. */
function dailiesPanel(leagues, recent) {
  const items = leagues
    .filter(({ ended }) => !ended)
    .map((league) => {
      const played = recent.find((it) => it.league === league.league && it.day === league.today);
      return leagueItem(league, played && outcome(played));
    });
  const found = h("a", { href: "/leagues" }, "Found your own");
  const none = hint("A league deals one tournament a day. ", found, ".");
  return panel("Today's tournaments", items.length ? h("ul", "list", items) : none);
}

/** @param {AbortSignal} signal */
function listedPanel(signal) {
  const body = h("div");
  every(REFRESH_MS, signal, async () => {
    if (document.hidden || !connection.online) return;
    const { races } = await connection.request("races", {}, signal);
    const none = "No race is listed just now. Start one and list it, and others here can join.";
    refill(body, races.length ? raceList(races) : hint(none));
  });
  return panel("Races to join", body);
}

/** @param {AbortSignal} signal */
function practiceSection(signal) {
  const title = h("h2", "", "Practise alone");
  const about = hint("Easy, medium and hard deals can all be won.");
  const custom = button("Choose clock and rules", () => showNewRace("practice"), "small");
  const tiles = games.map((game) => gameTile(game, signal));
  const head = h("div", "row spaced", h("div", "", title, about), custom);
  return h("section", "stack", head, h("ul", "tiles", tiles));
}

/** @param {AbortSignal} signal */
export async function homeScreen(signal) {
  const [{ leagues }, { races: recent }] = await Promise.all([
    connection.request("leagues", {}, signal),
    connection.request("history", {}, signal),
  ]);
  const unfinished = recent.filter(
    ({ state, own }) => state !== "finished" && ["waiting", "playing"].includes(own?.status ?? ""),
  );
  const page = h(
    "div",
    "page",
    hero(signal),
    unfinished.length > 0 && panel("Carry on", raceList(unfinished.slice(0, MOST_UNFINISHED))),
    h("div", "columns even", dailiesPanel(leagues, recent), listedPanel(signal)),
    practiceSection(signal),
  );
  show("", page);
}
