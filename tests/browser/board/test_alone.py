"""Relaxed play, and what makes the table comfortable."""

from playwright.async_api import expect

from soliracer_server.races import creating
from tests.board.fingers import overlap
from tests.browser.visitor import ONE_BROWSER, PHONE
from tests.leagues.running import DAY_S

pytestmark = ONE_BROWSER

# Each call goes on to the browser's own, but for the lock, which a browser with no screen refuses.
_NOTE_COMFORTS = """
  window.felt = {sounds: 0, vibrations: 0, locks: 0};
  for (const [owner, name, kind] of [
    [AudioScheduledSourceNode.prototype, 'stop', 'sounds'],
    [Navigator.prototype, 'vibrate', 'vibrations'],
  ]) {
    const own = owner[name];
    owner[name] = function (...args) { felt[kind]++; return own.apply(this, args); };
  }
  if (navigator.wakeLock) {
    navigator.wakeLock.request = async () => (felt.locks++, {release: () => felt.locks--});
  }
"""


async def test_a_relaxed_game_is_one_tap_away_and_is_there_tomorrow(
    server, clock, visit, wire, monkeypatch
):
    ada = await visit(server.url, **PHONE)
    await ada.press("Easy: Triple Left")
    await ada.settled()
    await expect(ada.page.get_by_role("timer")).to_have_count(0)
    first, dealt = ada.code, await ada.piles()
    await ada.type_moves("dd")
    await ada.sees("2 moves")
    await ada.settled()

    await ada.page.goto("about:blank")
    clock.offset += DAY_S * 1000
    await ada.page.goto(server.url)
    await ada.follow("Resume")
    for _ in range(2):
        await ada.press("Undo")
    await ada.sees("4 moves")
    await ada.settled()
    assert await ada.piles() == dealt

    await ada.press("New deal")
    await ada.sees("0 moves")
    second, device = ada.code, await wire(server, token=await ada.token())
    await ada.follow("Leave the board")
    await expect(ada.page.get_by_role("link", name="Resume")).to_have_count(1)
    assert (await device.ok("watch", race=first))["state"] == "finished"

    monkeypatch.setattr(creating, "RELAXED_GAMES_PER_PLAYER", 1)
    await ada.press("Practise now")
    await ada.confirm("Give it up")
    await ada.settled()
    assert (await device.ok("watch", race=second))["state"] == "finished"


async def test_each_comfort_follows_its_switch(seated):
    ada = await seated("triple-left", **PHONE)
    page, stock = ada.page, ada.page.locator('.slot[data-pile="s"]')
    await page.add_init_script(_NOTE_COMFORTS)
    await page.reload()
    await ada.settled()
    box = await stock.bounding_box()
    assert box["x"] > 300 and box["y"] > 600
    await page.keyboard.press("f")
    await ada.sees("Take a card first")
    toast = await page.locator(".toast").bounding_box()
    assert not overlap(toast, await page.locator(".gauges").bounding_box())
    felt = await page.evaluate("felt")
    assert felt["sounds"] and felt["vibrations"] and felt["locks"] == 1

    await ada.press("Help")
    for setting in ("Sounds", "Vibration", "Large print", "Left-handed", "Safe cards"):
        await page.get_by_label(setting).click()
    await ada.press("Close")
    assert (await stock.bounding_box())["x"] < 30
    await expect(page.locator('.felt > [data-symbol^="face"]')).to_have_count(0)
    await page.keyboard.press("d")
    await expect(page.get_by_role("log")).to_contain_text("Ace of hearts to the foundation")
    await ada.audit()
    await ada.follow("Leave the board")
    await ada.sees("Carry on")
    assert await page.evaluate("felt") == {**felt, "locks": 0}
