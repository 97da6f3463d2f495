from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER, known
from tests.support.vectors import WINS

pytestmark = ONE_BROWSER

WIN = WINS["klondike"]


async def test_a_host_shows_the_boards_and_watches_them_after_her_own_game(
    server, visit, wire, clock
):
    ada = await visit(server.url)
    await ada.press("Start a race")
    await ada.fill_terms("klondike", WIN["seed"])
    await ada.page.get_by_label("Spectators see boards").select_option("At once")
    await ada.sees("no race is rated")
    await ada.give_name("Ada")
    await ada.sees("see every board, with no delay")
    race, device = ada.code, await wire(server, token=await ada.token())
    bo, cy = await wire(server, "Bo"), await wire(server, "Cy")
    for player in (bo, cy):
        await player.ok("join", race=race)
    await device.ok("start", race=race)
    clock.offset += 10_000
    await ada.settled()
    await bo.ok("say", race=race, text="Good luck, all of you")
    await ada.resign()
    await expect(ada.page.locator(".watched .felt")).to_have_count(2)
    await bo.play(race, WIN["moves"][:30])
    score = known("klondike", 30).view.score
    await expect(ada.page.locator(".watched", has_text="Bo")).to_contain_text(f"{score} / 52")
    await ada.audit()
    await ada.press("Watch Bo's board")
    await expect(ada.page.locator(".watched")).to_have_count(1)
    wanted = known("klondike", 30).view.tableau[-1]
    await expect(ada.page.locator('.watched .card[data-pile="t7"]')).to_have_count(len(wanted))

    await ada.page.get_by_text("Fair play and more").click()
    await ada.press("Stream overlay")
    stream = await visit(viewport={"width": 420, "height": 300})
    sent = stream.requests()
    await stream.page.goto(await ada.link("Overlay address"))
    await expect(stream.page.get_by_role("listitem").first).to_have_text(f"1Bo{score}")
    for part in ("html", "body"):
        await expect(stream.page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert (sent, await stream.page.evaluate("localStorage.length")) == ([], 0)
    await ada.page.close()
    for player in (bo, cy):
        await player.ok("resign", race=race)
    await device.ok("rematch", race=race)
    await stream.page.reload()
    await stream.sees("Lobby")

    cup = (await device.ok("create_cup", name="Friday", starts_at=clock() + 600_000))["cup"]
    for player in (bo, cy):
        await player.ok("join_cup", cup=cup)
    await stream.page.goto(f"{server.url}/overlay/c/{cup}")
    await stream.sees("Round 1 in")
    await device.ok("start_cup", cup=cup)
    await stream.sees("Friday: round 1 of 5")
