"""An organiser connects the league's chat, and puts a cup in a calendar."""

from playwright.async_api import expect

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from tests.browser.visitor import ONE_BROWSER
from tests.cups.evening import hurry_timers
from tests.support.receiver import SECRET, Receiver
from tests.support.wire import http_get

pytestmark = ONE_BROWSER


async def test_a_webhook_is_added_tested_and_removed(tmp_path, clock, visit, wire, monkeypatch):
    hurry_timers(monkeypatch, 0.1)
    common = {"db": tmp_path / "site.db", "port": 0, "leagues": (), "clock": clock}
    async with (
        Receiver() as receiver,
        running(Settings(webhook_hosts=[receiver.host], **common)) as server,
    ):
        device = await wire(server, "Ada")
        league = (await device.ok("create_league", name="Office", game="klondike"))["league"]
        terms = {"league": league, "starts_at": clock() + 86_400_000, "repeat": "weekly"}
        cup = (await device.ok("create_cup", name="Thursday", **terms))["cup"]
        ada = await visit(viewport={"width": 390, "height": 800})
        await ada.remember(device.token)
        await ada.page.goto(f"{server.url}/l/{league}")

        await ada.page.get_by_text("Add a webhook").click()
        await expect(ada.button("Send a test")).to_be_hidden()
        await ada.page.get_by_label("Webhook address").fill(server.url)
        await ada.press("Save the address")
        await ada.sees("This server posts only to")
        await ada.page.get_by_label("Webhook address").fill(receiver.url)
        await ada.page.get_by_label("Service").select_option("Slack")
        await ada.press("Save the address")
        receiver.answer(404)
        await ada.press("Send a test")
        await ada.sees("it does not know this address")
        await ada.press("Send a test")
        await ada.sees("Last delivered")
        assert receiver.received[-1].body["text"] == "A test from Soliracer"
        assert SECRET not in await ada.page.content()
        await ada.audit()
        await ada.press("Remove the webhook")
        await ada.confirm("Remove")
        await ada.sees("Add a webhook")

        feed = await ada.page.get_by_role("textbox", name="Calendar address").input_value()
        assert b"X-WR-CALNAME:Office" in (await http_get(feed))[2]
        await ada.page.goto(f"{server.url}/c/{cup}")
        assert "SUMMARY:Thursday" in await ada.download("Add to calendar")
        await ada.page.close()
