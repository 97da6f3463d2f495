"""The page in its reader's language. SOLIRACER_SCREENSHOTS names a folder for what they see."""

import os
import re
from functools import cache
from pathlib import Path

import pytest
from playwright.async_api import expect

from soliracer_server.leagues.league_file import PublicLeague
from tests.browser.visitor import ONE_BROWSER, PHONE
from tests.leagues.running import stock_known_deals
from tests.support.vectors import WINS
from tools.translations import LOCALES, read

pytestmark = ONE_BROWSER

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}
# Text, and all that a screen reader or a tooltip says.
WORDS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [document.title];
  while (walker.nextNode())
    if (!walker.currentNode.parentElement.closest("noscript, code, .seed, [lang]:not(html)"))
      texts.push(walker.currentNode.data);
  for (const name of ["aria-label", "title", "placeholder", "alt"])
    for (const it of document.querySelectorAll(`[${name}]`)) texts.push(it.getAttribute(name));
  return texts;
}"""
# Words that leave the screen, or the box that clips or frames them. Names may be shortened.
CUT_OFF = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [range, found] = [new Range(), []];
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!data.trim() || !parent.checkVisibility()) continue;
    if (parent.closest("bdi, .visually-hidden, .card, svg, textarea")) continue;
    range.selectNode(walker.currentNode);
    const text = range.getBoundingClientRect();
    for (let box = parent; box; box = box.parentElement) {
      const { overflowX } = getComputedStyle(box);
      const { left, right, width } = box.getBoundingClientRect();
      if (width === 1 || overflowX === "auto") break;
      const holds = overflowX !== "visible" || box.matches(".button, .panel, body");
      if (holds && (text.left < left - 1 || text.right > right + 1)) found.push(data);
    }
  }
  return found;
}"""
TOP_DOWN = "(all) => all.sort((a, b) => a.offsetTop - b.offsetTop).map((it) => it.textContent)"


@pytest.fixture
def leagues():
    games = ("forty-thieves-3", "triple-left", "klondike", "freecell")
    return [PublicLeague(id=game, game=game) for game in games]


@cache
def catalogue(language):
    return [it for it in read(LOCALES / f"{language}.po") if it.id]


def words_in(texts):
    """In Latin letters. With a digit in it, it is a code."""
    words = {word for text in texts for word in re.findall(r"[0-9a-zß-œ]{2,}", text.lower())}
    return set(filter(str.isalpha, words))


@cache
def english_only(language):
    """The words of the English messages that no translation uses."""
    english, translated = (
        words_in(re.sub(r"\{\w+\}", "", str(getattr(it, side))) for it in catalogue(language))
        for side in ("id", "string")
    )
    return english - translated


class Reader:
    """A visitor who finds their way by the translations of the English given."""

    def __init__(self, visitor, language):
        self.visitor, self.page, self.language = visitor, visitor.page, language

    def say(self, english):
        return next(it.string for it in catalogue(self.language) if it.id == english)

    async def press(self, english):
        await self.visitor.press(self.say(english))

    async def reads(self, screen, english=None):
        if english:
            await self.visitor.sees(self.say(english))
        if folder := os.environ.get("SOLIRACER_SCREENSHOTS"):
            path = Path(folder, f"{screen}-{self.language}.png")
            await self.page.screenshot(path=path, full_page=True)
        assert words_in(await self.page.evaluate(WORDS)) & english_only(self.language) == set()
        assert await self.page.evaluate(CUT_OFF) == [], screen


@pytest.mark.parametrize("locale", ["de-AT", "es-MX", "fr-FR", "pt-BR", "ja-JP"])
async def test_a_phone_goes_from_an_invitation_to_a_rematch_with_no_english(
    server, visit, wire, clock, locale
):
    await stock_known_deals(server)
    host, win = await wire(server, "Ada"), WINS["klondike"]
    code = (await host.ok("create", game="klondike", seed=win["seed"], countdown_s=0))["race"]
    language = locale if locale == "pt-BR" else locale[:2]
    visitor = await visit(f"{server.url}/r/{code}", locale=locale, **SMALL_PHONE)
    oma, page = Reader(visitor, language), visitor.page

    await oma.reads("invitation", "What shall we call you?")
    await expect(page.locator("html")).to_have_attribute("lang", language)
    name = page.get_by_label(oma.say("Your name"), exact=True)
    await name.fill("O" * 99)
    await name.press("Enter")
    await expect(page.locator("dialog .problem")).to_contain_text("99")
    await oma.reads("refusal")
    await name.fill("Oma")
    await name.press("Enter")
    await oma.press("I'm ready")
    await host.ok("say", race=code, text="Good luck!")
    await expect(page.locator("main").get_by_text(oma.say("Good luck!"))).to_have_count(2)
    await oma.reads("lobby", "Not ready after all")
    await expect(page.locator(".qr")).to_be_hidden()
    await expect(visitor.button(oma.say("Not ready after all"))).to_be_in_viewport(ratio=1)

    await host.ok("start", race=code)
    await visitor.settled()
    await visitor.type_moves(win["moves"][:12])
    await visitor.settled()
    await oma.reads("table")
    await oma.press("Help")
    await oma.reads("help", "Your clock keeps running.")
    await page.keyboard.press("Escape")
    await host.ok("resign", race=code)
    await oma.press("Resign")
    await oma.reads("resigning", "Resign this game?")
    await visitor.confirm(oma.say("Resign"))
    await oma.reads("results", "Rematch")
    steps = await page.locator(".verdict .button").evaluate_all(TOP_DOWN)
    assert steps[0] == oma.say("Rematch")
    await oma.press("Rematch")
    await oma.reads("rematch", "Invite your friends")
    await expect(visitor.button(oma.say("Start the race"))).to_be_in_viewport(ratio=1)
    await expect(page.locator(".wins .leads bdi")).to_have_text(["Oma"])

    await page.goto(server.url)
    await oma.reads("front", "Today's dailies")
    await page.goto(f"{server.url}/l/klondike")
    await oma.reads("league", "Play today's deal")
    cup = await host.ok("create_cup", name="Ada", starts_at=clock() + 7_200_000, game="pyramid")
    await page.goto(f"{server.url}/c/{cup['cup']}")
    await oma.reads("cup", "The rules")


async def test_what_a_step_will_do_and_the_servers_names_are_read_in_german(
    server, visit, wire, clock
):
    await stock_known_deals(server)
    ada = await wire(server, "Ada")
    cup = await ada.ok("create_cup", name="Ada", starts_at=clock() + 7_200_000, game="pyramid")
    code = (await ada.ok("create", game="klondike", options={"face_up": None}))["race"]
    visitor = await visit(locale="de", timezone_id="Europe/Berlin", **SMALL_PHONE)
    await visitor.remember(ada.token)
    await visitor.page.goto(f"{server.url}/c/{cup['cup']}")
    await visitor.press("Pokal absagen")
    await visitor.sees("Der Pokal „Ada“ vom 10.03.2027, 15:00 wird endgültig abgesagt, mit 0 Teil")

    await visitor.page.goto(f"{server.url}/r/{code}")
    await visitor.press("Meister-Bot")
    await expect(visitor.page.locator(".seats bdi")).to_have_text(["Ada", "Meister-Bot"])
    await visitor.sees("Offenes Klondike")
    await Reader(visitor, "de").reads(
        "house rules", "The waste can be turned over as often as you like."
    )

    await visitor.follow("Soliracer")
    await visitor.press("Leicht: Triple Left")
    await visitor.settled()
    await visitor.click("s")
    await visitor.settled()
    await visitor.press("Neu")
    await expect(visitor.button("Neues Blatt")).to_be_visible()


async def test_the_switch_outlasts_the_browsers_preference_and_loads_one_language(
    server, visit, wire
):
    code = (await (await wire(server, "Ada")).ok("create"))["race"]
    visitor = await visit(locale="sv-SE")
    page, loaded = visitor.page, []
    page.on("request", lambda it: loaded.extend(re.findall(r"/locales/(.*)", it.url)))
    await page.goto(f"{server.url}/r/{code}")
    await visitor.sees("What shall we call you?")
    assert loaded == []
    await page.get_by_role("dialog").get_by_label("Language").select_option("Français")
    await visitor.sees("Comment vous appeler")
    await page.goto(f"{server.url}/r/QQQQQQ")
    await visitor.sees("Aucune course n’a le code « QQQQQQ ».")
    assert set(loaded) == {"fr.json"}
