import { leagueItem } from "../league/item.js";
import { connection } from "../net/connection.js";
import { gameOf, games } from "../net/games.js";
import { practise, showNewRace } from "../race/create.js";
import { raceItem } from "../race/lists.js";
import { go, show } from "../router.js";
import { cardElement } from "../table/art.js";
import { every, h, refill } from "../ui/dom.js";
import { capital, duration, plural } from "../ui/format.js";
import { form, textField } from "../ui/forms.js";
import { prefer, preferences } from "../ui/preferences.js";
import { button, hint, panel, row } from "../ui/widgets.js";

const REFRESH_MS = 5000;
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

/** @param {AbortSignal} signal */
export async function homeScreen(signal) {
  const [{ leagues }, history] = await Promise.all([
    connection.request("leagues", {}, signal),
    connection.request("history", {}, signal),
  ]);
  const unfinished = history.races.filter(
    ({ state, own }) => state !== "finished" && ["waiting", "playing"].includes(own?.status ?? ""),
  );
  const listed = h("div");
  every(REFRESH_MS, signal, async () => {
    if (document.hidden || !connection.online) return;
    const { races } = await connection.request("races", {}, signal);
    const none = hint(
      "No race is listed just now. Start one and list it, and others here can join.",
    );
    refill(
      listed,
      races.length
        ? h(
            "ul",
            "list",
            races.map((race) => raceItem(race)),
          )
        : none,
    );
  });
  const running = leagues.filter(({ ended }) => !ended);
  const dailies = running.length
    ? h("ul", "list", running.map(leagueItem))
    : hint(
        "A league deals one tournament a day. ",
        h("a", { href: "/leagues" }, "Found your own"),
        ".",
      );
  const custom = button("Choose clock and rules", () => showNewRace("practice"), "small");
  const page = h(
    "div",
    "page",
    hero(signal),
    unfinished.length > 0 &&
      panel(
        "Carry on",
        h(
          "ul",
          "list",
          unfinished.slice(0, 4).map((race) => raceItem(race)),
        ),
      ),
    h("div", "columns even", panel("Today's tournaments", dailies), panel("Races to join", listed)),
    h(
      "section",
      "stack",
      h(
        "div",
        "row spaced",
        h(
          "div",
          "",
          h("h2", "", "Practise alone"),
          hint("Easy, medium and hard deals can all be won."),
        ),
        custom,
      ),
      h(
        "ul",
        "tiles",
        games.map((game) => gameTile(game, signal)),
      ),
    ),
  );
  show("", page);
}
