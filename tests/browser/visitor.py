"""One person at one browser, doing only what a person can: look, click, drag and type."""

import asyncio
import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from soliracer_engine import deal, rules_for
from tests.support import manual
from tests.support.needs import need
from tests.support.vectors import WINS

ONE_BROWSER = pytest.mark.asyncio(loop_scope="session")

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = {**PHONE, "viewport": {"width": 844, "height": 390}}

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PILE_KEYS = {f"t{number}": key for number, key in enumerate("1234567890-=[];'", 1)}
WAIT_MS = 30_000
expect.set_options(timeout=WAIT_MS)

_PILES = """() => {
  const piles = {};
  const level = (card) => card.style.getPropertyValue('--level');
  const cards = [...document.querySelectorAll('.felt > .card')];
  cards.sort((a, b) => level(a) - level(b));
  for (const {dataset} of cards) (piles[dataset.pile] ??= []).push(dataset.card);
  return piles;
}"""
# A point on the part of a card that shows, once it has come to rest.
CARD_POINT = """([pile, index]) => {
  const level = (card) => card.style.getPropertyValue('--level');
  const cards = [...document.querySelectorAll(`.felt > .card[data-pile="${pile}"]`)];
  cards.sort((a, b) => level(a) - level(b));
  const element = cards.at(index) ?? document.querySelector(`.slot[data-pile="${pile}"]`);
  for (const animation of element.getAnimations()) animation.finish();
  const {x, y, width} = element.getBoundingClientRect();
  return [x + width / 2, y + width / 5];
}"""


def known(game, played=0, then=""):
    """The known deal after `played` moves of its winning line, and `then` some others."""
    position = deal(game, WINS[game]["seed"])
    for move in [*WINS[game]["moves"][:played], *then.split()]:
        position = position.play(move)
    return position


def keys_for(moves):
    keys = {**PILE_KEYS, "r": "d"}
    return "".join(keys.get(name, name) for move in moves for name in move.split("-"))


class Visitor:
    def __init__(self, page, errors):
        self.page = page
        self.errors = errors

    @classmethod
    async def open(cls, browser, **options):
        context = await browser.new_context(**{**LAPTOP, "reduced_motion": "reduce", **options})
        context.set_default_timeout(WAIT_MS)
        errors = []
        context.on("weberror", lambda event: errors.append(event.error.stack))
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        return cls(await context.new_page(), errors)

    async def remember(self, token):
        """An identity as version 1 saves it, which every later page must read."""
        saved = json.dumps(
            json.loads(manual.page("tests/released/browser-identity-1.json")) | {"token": token}
        )
        await self.page.context.add_init_script(
            f"if (location.host) localStorage['soliracer.identity'] ??= {json.dumps(saved)}"
        )

    def requests(self):
        """A list that gains each request sent on the sockets opened from now on."""
        sent = []
        self.page.on(
            "websocket",
            lambda socket: socket.on("framesent", lambda it: sent.append(json.loads(it))),
        )
        return sent

    async def second_tab(self):
        tab = Visitor(await self.page.context.new_page(), self.errors)
        await tab.page.goto(self.page.url)
        return tab

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, name):
        await self.button(name).click()

    async def follow(self, name):
        await self.page.get_by_role("link", name=name).first.click()

    async def download(self, name):
        """The text behind the last link of that name."""
        async with self.page.expect_download() as download:
            await self.page.get_by_role("link", name=name).last.click()
        return (await (await download.value).path()).read_text("utf-8-sig")

    async def confirm(self, name):
        await self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    async def sees(self, text):
        shown = self.page.locator("main, dialog, #toasts, #offline").get_by_text(text)
        # Not `expect`, which describes the whole page each time that it looks in vain.
        await shown.filter(visible=True).first.wait_for()

    async def give_name(self, name):
        await self.page.get_by_label("Your name", exact=True).fill(name)
        await self.page.keyboard.press("Enter")

    async def link(self, label="Invitation link"):
        return await self.page.get_by_role("textbox", name=label).input_value()

    async def token(self):
        await self.page.locator("#me .avatar").wait_for(state="attached")
        return await self.page.evaluate("JSON.parse(localStorage['soliracer.identity']).token")

    @property
    def code(self):
        return self.page.url.split("/r/")[1][:6]

    async def choose_game(self, game):
        """From the list, and then among its close variants."""
        rules = rules_for(game)
        chooser = self.page.locator(".chooser").last
        await chooser.get_by_role("combobox").select_option(rules.like or game)
        if rules.like:
            await chooser.get_by_role("radio", name=rules.title, exact=True).check()

    async def fill_terms(self, game, seed=None):
        await self.choose_game(game)
        if seed:
            await self.page.get_by_text("House rules").click()
            await self.page.get_by_label("Seed").fill(seed)

    async def host(self, name, game, seed=None):
        """From the front page to a lobby. Returns the invitation link."""
        await self.press("Start a race")
        await self.fill_terms(game, seed)
        await self.give_name(name)
        return await self.link()

    async def practise(self, game, seed):
        await self.press("Choose clock and rules")
        await self.fill_terms(game, seed)
        await self.press("Deal")
        await self.press("Start the clock")
        await self.settled()

    async def resign(self):
        await self.page.locator(".toolbar").get_by_role("button", name="Resign").click()
        await self.confirm("Resign")
        await self.page.locator(".verdict").wait_for()

    async def settled(self):
        await self.page.locator('.felt[aria-busy="false"].gliding').wait_for()

    async def piles(self):
        return await self.page.evaluate(_PILES)

    async def shows(self, position):
        """Wait until the table is the engine's position, card for card."""
        view = position.view
        wanted = {f"t{number}": list(pile) for number, pile in enumerate(view.tableau, 1)}
        wanted |= {"w": list(view.waste), "s": ["??"] * view.stock}
        wanted |= {f"c{number}": [card] for number, card in enumerate(view.cells, 1) if card}
        wanted = {pile: cards for pile, cards in wanted.items() if cards}
        for _ in range(WAIT_MS // 100):
            shown = {pile: cards for pile, cards in (await self.piles()).items() if pile[0] != "f"}
            if shown == wanted:
                break
            await asyncio.sleep(0.1)
        assert shown == wanted, [item for item in shown.items() if item not in wanted.items()]
        await expect(self.page.locator(".tally > b")).to_have_text(str(view.score))

    async def point(self, pile, index=-1):
        return await self.page.evaluate(CARD_POINT, [pile, index])

    async def click(self, pile, index=-1):
        await self.page.mouse.click(*await self.point(pile, index))

    async def lift(self, pile, index=-1):
        x, y = await self.point(pile, index)
        await self.page.mouse.move(x, y)
        await self.page.mouse.down()
        await self.page.mouse.move(x + 12, y + 12)

    async def drag(self, source, target, index=-1):
        await self.lift(source, index)
        await self.page.mouse.move(*await self.point(target), steps=2)
        await self.page.mouse.up()

    async def type_moves(self, moves):
        """As fast as keys can be pressed, never waiting for the server."""
        await self.page.keyboard.type(keys_for(moves))

    async def audit(self):
        """No sideways scrolling, and no serious finding by axe-core."""
        width = self.page.viewport_size["width"]
        assert await self.page.evaluate("document.documentElement.scrollWidth") <= width
        if not await self.page.evaluate("'axe' in window"):
            source = need(AXE.exists() and AXE, "axe-core (npm install)").read_text("utf-8")
            await self.page.evaluate(f"() => {{ {source} }}")
        found = await self.page.evaluate("axe.run({resultTypes: ['violations']})")
        assert [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in found["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ] == []
