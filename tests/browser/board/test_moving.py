"""Moving cards by mouse, finger and keyboard."""

import re

from playwright.async_api import expect

from tests.browser.visitor import ONE_BROWSER, PHONE, known

pytestmark = ONE_BROWSER

THIEVES = "forty-thieves-3"
LEFT = "triple-left"


async def lit(visitor):
    return await visitor.page.locator(".target").evaluate_all("all => all.map(e => e.dataset.pile)")


async def test_dragging(seated):
    ada = await seated(LEFT, reduced_motion="no-preference")
    await ada.page.wait_for_function("() => !document.getAnimations().length")
    await ada.lift("t6")
    assert await lit(ada) == ["t4"]
    await ada.page.mouse.move(*await ada.point("t4"))
    await ada.page.mouse.up()
    await ada.shows(known(LEFT, then="t6-t4"))

    home = await ada.point("t1")
    await ada.drag("t1", "t2")
    await ada.sees("cannot go on")
    assert await ada.point("t1") == home
    # Any foundation stands for the right one.
    await ada.drag("t10", "fS0")
    await ada.shows(known(LEFT, then="t6-t4 t10-f"))
    await expect(ada.page.get_by_role("log")).to_contain_text("Ace of hearts to the foundation")


async def test_a_run_travels_through_empty_piles_as_single_moves(seated):
    ada = await seated(THIEVES, 150)
    await ada.drag("t1", "t9", index=0)
    await ada.sees("a run of 6 needs 3 spare empty piles")
    await ada.drag("t2", "t6", index=1)
    shortcut = "t2-t9 t2-t6 t9-t6"
    await ada.shows(known(THIEVES, 150, shortcut))
    await ada.press("Undo")
    await ada.shows(known(THIEVES, 150, f"{shortcut} u"))

    await ada.press("Waste")
    waste = known(THIEVES, 150).view.waste
    shown = ada.page.locator("dialog .card")
    assert await shown.evaluate_all("all => all.map(e => e.dataset.card)") == list(waste[::-1])


async def test_touch(seated):
    ada = await seated(LEFT, **PHONE)
    touch = await ada.page.context.new_cdp_session(ada.page)

    async def finger(kind, *point, **when):
        points = [dict(zip("xy", point, strict=True))] if point else []
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **when})

    await ada.page.touchscreen.tap(*await ada.point("t12"))
    await ada.shows(known(LEFT, then="t12-t9"))

    ace = await ada.point("t10")
    # The taps carry their own times, so that a busy machine cannot part them.
    now_s = await ada.page.evaluate("Date.now() / 1000") + 1
    for delay_s in (0, 0.15):
        await finger("touchStart", *ace, timestamp=now_s + delay_s)
        await finger("touchEnd", timestamp=now_s + delay_s + 0.05)
    await ada.shows(known(LEFT, then="t12-t9 t10-f"))

    await finger("touchStart", *await ada.point("t11"))
    await finger("touchMove", *await ada.point("t5"))
    await finger("touchMove", *await ada.point("t4"))
    await finger("touchEnd")
    await ada.page.touchscreen.tap(*await ada.point("s"))
    await ada.shows(known(LEFT, then="t12-t9 t10-f t11-t4 d"))


async def test_arrow_keys_and_help(seated):
    ada = await seated("klondike")
    for key in ["ArrowRight"] * 4 + ["Enter"]:
        await ada.page.keyboard.press(key)
    await expect(ada.page.locator(":focus")).to_have_accessible_name(
        "Pile 4: 7 of hearts, on 3 face down"
    )
    await expect(ada.page.get_by_role("log")).to_contain_text("It can go to pile 2")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        await ada.page.keyboard.press(key)
    await ada.type_moves(["d", "w-f", *"d" * 7])
    await ada.shows(known("klondike", 10))
    await ada.settled()
    await expect(ada.page.locator(".advice")).to_be_empty()

    # A button that was clicked does not keep the space bar.
    await ada.page.evaluate(
        "document.querySelector('.side').prepend(Object.assign(document.createElement('button'),"
        " {textContent: 'An aid'}))"
    )
    await ada.press("An aid")
    await ada.page.keyboard.press("Space")
    await ada.shows(known("klondike", 10, "r"))

    await ada.page.keyboard.press("?")
    diamond = ada.page.locator('.card[data-card="5D"]')
    red = await diamond.evaluate("card => getComputedStyle(card).color")
    await ada.page.get_by_label("Four-colour cards").check()
    await ada.page.reload()
    await expect(diamond).not_to_have_css("color", red)
    await expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))


async def test_an_older_tab_keeps_the_settings_of_a_newer_one(server, visit):
    ada = await visit(server.url)
    await ada.sees("Practise alone")
    tab = await ada.second_tab()
    await tab.page.goto(f"{server.url}/me")
    await tab.page.get_by_label("Theme").select_option("dark")
    await tab.page.get_by_label("Four-colour cards").check()
    await ada.practise("klondike", "any")
    await ada.page.reload()
    await expect(ada.page.locator("html.four-colours")).to_have_attribute("data-theme", "dark")
    await ada.sees("♥ ♦ alternate with ♠ ♣")
