"""Chat cannot win a rated race."""

from tests.talk.test_chat import texts


async def test_typed_lines_wait_for_the_end_of_a_rated_attempt_on_any_server(club, other):
    ada, bo, fan = await club.players("Ada", "Bo", "Fan")
    race = await club.race(ada, bo, rated=True, seed=None)
    tab = await other.again(ada)
    for wire in (tab, fan):
        await wire.ok("watch", race=race)
    await bo.ok("resign", race=race)
    for wire, text in ((fan, "Play the ace"), (ada, "Mine"), (bo, "Good luck!")):
        await wire.ok("say", race=race, text=text)
    await bo.event("said", text="Play the ace")
    for wire in (ada, tab):
        await wire.event("said", text="Good luck!")
        assert await texts(wire, race=race) == ["Mine", "Good luck!"]
        assert not any("the ace" in frame for frame in wire.frames)
    assert "rated" in (await ada.ok("chat", race=race))["held"]
    assert (await bo.ok("chat", race=race))["held"] is None

    await ada.ok("resign", race=race)
    for wire in (ada, tab):
        await wire.event("said", text="Play the ace")
        await wire.event("chat_changed", race=race)
    assert await texts(ada, race=race) == ["Play the ace", "Mine", "Good luck!"]


async def test_a_cups_chat_waits_too_and_friends_talk_freely(club):
    await club.stock_known_deals()
    host, ada, bo = await club.players("Host", "Ada", "Bo")
    terms = {"name": "Friday", "game": "klondike", "starts_at": club.now + 600_000}
    cup = (await host.ok("create_cup", **terms))["cup"]
    for wire in (ada, bo):
        await wire.ok("join_cup", cup=cup)
    race = (await host.ok("start_cup", cup=cup))["race"]
    club.now = (await ada.ok("join", race=race))["starts_at"]
    for wire in (ada, bo):
        assert (await wire.ok("join", race=race))["rated"]
    for text in ("Play the ace", "Thanks!"):
        await host.ok("say", cup=cup, text=text)
    await ada.event("said", text="Thanks!")
    assert await texts(ada, cup=cup) == ["Thanks!"]
    assert not any("the ace" in frame for frame in ada.frames)
    await ada.ok("resign", race=race)
    await ada.event("said", cup=cup, text="Play the ace")

    friendly = await club.race(host, ada)
    await host.ok("say", race=friendly, text="Try the king")
    await ada.event("said", text="Try the king")
