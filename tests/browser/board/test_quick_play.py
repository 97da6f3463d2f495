"""A phone, three inputs a second and a slow line. SOLIRACER_LONG=1 plays whole games."""

import asyncio
import json
import os
import time

import pytest

from tests.board.fingers import inputs_for
from tests.browser.network import line_to
from tests.browser.visitor import ONE_BROWSER, PHONE, known
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

LONG = os.environ.get("SOLIRACER_LONG")
GAMES = ["klondike", "triple-left"] if LONG else ["triple-left"]
MOVES = None if LONG else 12
INPUT_S, PRESS_S, DOUBLE_TAP_S, LOOK_S = 1 / 3, 0.04, 0.13, 0.2

# Where a card is coming to rest, as soon as its face can be seen.
_AIM = """async ([pile, index]) => {
  const level = (card) => card.style.getPropertyValue('--level');
  const find = () => [...document.querySelectorAll(`.felt > .card[data-pile="${pile}"]`)]
    .sort((a, b) => level(a) - level(b)).at(index);
  for (const until = Date.now() + 20_000; pile !== 's' && find()?.dataset.card === '??'; ) {
    if (Date.now() > until) throw new Error(`${pile} does not turn up`);
    await new Promise(requestAnimationFrame);
  }
  const slot = document.querySelector(`.slot[data-pile="${pile}"]`).getBoundingClientRect();
  if (!find()) return {x: slot.x + slot.width / 2, y: slot.y + 20};
  const felt = document.querySelector('.felt').getBoundingClientRect();
  const {e, f} = new DOMMatrix(find().style.transform);
  return {x: felt.x + e + 15, y: felt.y + f + 6};
}"""


class Thumb:
    """Touches carry their own times, so they are a third of a second apart on any machine."""

    def __init__(self, visitor, session):
        self.inputs = 0
        self._visitor, self._session, self._due = visitor, session, time.time()

    async def wait_to_see(self, pile):
        """Nobody aims at a card that has yet to turn up."""
        await self._visitor.page.evaluate(_AIM, [pile, -1])

    def look(self):
        """At a card that has just turned up."""
        self._due += LOOK_S

    async def perform(self, kind, pile, index, target):
        await asyncio.sleep(self._due - time.time())
        if kind == "undo":
            return await self._visitor.button("Undo").tap()
        at = self._due
        self._due, self.inputs = at + INPUT_S, self.inputs + 1
        path = [await self._visitor.page.evaluate(_AIM, [pile, index])]
        if kind == "drag":
            path.append(await self._visitor.page.evaluate(_AIM, [target, -1]))
        await self._stroke(path, at)
        if kind == "double":
            await self._stroke(path, at + DOUBLE_TAP_S)
        return None

    async def _stroke(self, path, at):
        events = [("touchStart", path[:1], at)]
        events += [("touchMove", [point], at + PRESS_S / 2) for point in path[1:]]
        events.append(("touchEnd", [], at + PRESS_S))
        touches = [{"type": kind, "touchPoints": on, "timestamp": at} for kind, on, at in events]
        await asyncio.gather(
            *(self._session.send("Input.dispatchTouchEvent", it) for it in touches)
        )


@pytest.mark.timeout(900 if LONG else 180)
@pytest.mark.parametrize("style", ["taps", "drags"])
@pytest.mark.parametrize("game", GAMES)
async def test_every_input_makes_the_move_that_was_meant(server, seated, game, style):
    moves, sent = WINS[game]["moves"][:MOVES], []
    async with line_to(server.url, round_trip_s=0.2) as line:
        ada = await seated(game, url=line.url, **PHONE)
        session = await ada.page.context.new_cdp_session(ada.page)
        await session.send("Network.enable")
        session.on(
            "Network.webSocketFrameSent",
            lambda frame: sent.extend(
                json.loads(frame["response"]["payloadData"]).get("moves", [])
            ),
        )
        thumb, position, began = Thumb(ada, session), known(game), time.time()
        for move in moves:
            if "-t" in move:
                await thumb.wait_to_see(move.partition("-")[2])
            for step in inputs_for(position, move, style):
                await thumb.perform(*step)
            position, before = position.play(move), position
            if position.face_down != before.face_down:
                thumb.look()
        print(f"{len(moves)} moves, {thumb.inputs / (time.time() - began):.2f} inputs a second")
        if position.status == "won":
            await ada.sees("You cleared")
        else:
            await ada.shows(position)
            await ada.settled()
        assert sent == moves


async def test_undo_takes_a_tap_straight_after_a_quick_drag(seated):
    played = WINS["klondike"]["moves"].index("u") - 1
    ada, before = await seated("klondike", played, **PHONE), known("klondike", played)
    thumb = Thumb(ada, await ada.page.context.new_cdp_session(ada.page))
    for move in (WINS["klondike"]["moves"][played], "u"):
        await thumb.perform(*inputs_for(before, move, "drags")[0])
    await ada.shows(before)
