"""The kept page, the manifest, sharing, notifications and the about page."""

from dataclasses import replace
from urllib.parse import urlsplit

from playwright.async_api import expect

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from tests.browser.visitor import ONE_BROWSER, PHONE

pytestmark = ONE_BROWSER

HIDE_THE_TAB = "Object.defineProperty(document, 'hidden', {value: true})"
# Headless Chromium has no sheet and no screen to show either on.
NOTE_WHAT_IS_SHOWN = """
    window.shown = [];
    navigator.canShare = () => true;
    navigator.share = async (data) => shown.push(data);
    Object.defineProperty(Notification, 'permission', {get: () => window.answer ?? 'default'});
    Notification.requestPermission = async () => (window.answer = 'granted');
    ServiceWorkerRegistration.prototype.showNotification = async (title, {body}) =>
      shown.push(`${title} ${body}`);
"""


async def is_kept(page, wanted=True):
    await page.evaluate(
        """async (wanted) => {
          await navigator.serviceWorker.ready;
          while (Boolean(await caches.match('/')) !== wanted)
            await new Promise((done) => setTimeout(done, 50));
        }""",
        wanted,
    )


async def test_the_page_outlasts_its_server_and_gives_way_to_the_next_version(tmp_path, visit):
    settings = Settings(db=tmp_path / "site.db", port=0, leagues=())
    ada = await visit(service_workers="allow")
    page, brand = ada.page, ada.page.locator(".brand")
    async with running(settings) as server:
        await page.goto(server.url)
        await is_kept(page)
        devtools = await page.context.new_cdp_session(page)
        assert (await devtools.send("Page.getAppManifest"))["errors"] == []
    # Its words were never loaded, and now cannot be.
    await page.evaluate("""localStorage['soliracer.language'] = '{"chosen": "fr"}'""")
    await page.goto(f"{server.url}/rules")
    await ada.sees("Reconnecting")
    await page.evaluate("delete localStorage['soliracer.language']")

    # The name is part of the version.
    settings = replace(settings, port=urlsplit(server.url).port)
    async with running(replace(settings, site_name="Second")):
        await ada.sees("How to play")
        assert await brand.text_content() == "Second"
        await is_kept(page)
        await page.goto("about:blank")
    async with running(replace(settings, site_name="Third")):
        await page.goto(f"{server.url}/rules")
        await ada.sees("How to play")
        assert await brand.text_content() == "Third"
        await is_kept(page)
    async with running(replace(settings, site_name="Fourth")):
        await is_kept(page, False)
        await ada.follow("History")
        await expect(brand).to_have_text("Fourth")
        await page.context.close()
    # Chromium itself reports each try at a server that is down.
    tries = ("WebSocket connection to", "Failed to load resource: net::ERR_", "An unknown error")
    ada.errors[:] = [line for line in ada.errors if not line.startswith(tries)]


async def test_a_lobby_is_shared_and_a_hidden_tab_calls_its_player_back(server, visit, wire):
    host = await wire(server, "Ada")
    code, other = [(await host.ok("create", countdown_s=1))["race"] for _ in range(2)]
    ben = await visit(service_workers="allow", **PHONE)
    page = ben.page
    await page.add_init_script(NOTE_WHAT_IS_SHOWN)
    await page.goto(f"{server.url}/r/{code}")
    await ben.give_name("Ben")
    await ben.press("Share")
    assert await page.evaluate("[shown.pop(), Notification.permission]") == [
        {"url": f"{server.url}/r/{code}"},
        "default",
    ]

    await ben.press("Notify me when it starts")
    await page.evaluate(HIDE_THE_TAB)
    player = (await host.ok("watch", race=code))["standings"][-1]["player"]
    await host.ok("invite", race=other, player=player)
    await host.ok("start", race=code)
    await ben.settled()
    await page.wait_for_function("() => shown.length > 1")
    assert await page.evaluate("shown") == [
        "An invitation \u2068Ada\u2069 · Forty Thieves (3 deck)",
        "The race is about to start. Forty Thieves (3 deck)",
    ]


async def test_the_operators_words_stay_text(tmp_path, visit):
    name = '<b>"Ace" & $root</b> of the long evenings'
    settings = Settings(
        db=tmp_path / "site.db",
        port=0,
        leagues=(),
        site_name=name,
        contact="cards@club.example",
        about="We meet on\r\nFridays.\r\n\r\n<i>All</i> are welcome.",
    )
    async with running(settings) as server:
        ada = await visit(f"{server.url}/about", **PHONE)
        page = ada.page
        await expect(page).to_have_title(f"About this site · {name}")
        await expect(page.locator(".page > p")).to_have_text(
            ["We meet on Fridays.", "<i>All</i> are welcome."]
        )
        await expect(page.get_by_role("link", name="cards@club.example")).to_have_attribute(
            "href", "mailto:cards@club.example"
        )
        await ada.sees("Chat for 7 days")
        await ada.audit()
        manifest = await (await page.request.get(f"{server.url}/manifest.json")).json()
        assert manifest["name"] == name
        for icon in manifest["icons"]:
            image = await (await page.request.get(server.url + icon["src"])).body()
            assert icon["sizes"].startswith(f"{int.from_bytes(image[16:20])}x")
        await page.context.close()
