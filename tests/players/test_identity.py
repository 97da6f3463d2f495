import json

import pytest

from soliracer_server.core.refusal import Refusal
from soliracer_server.players.names import clean_name


async def test_a_token_brings_the_same_player_back_after_a_restart(club):
    first = await club.connect("Ada", bot=True)
    await club.restart()
    back = await club.connect("Somebody else", token=f" {first.token}\n")
    assert (back.player, back.welcome["name"], back.welcome["bot"]) == (first.player, "Ada", True)
    assert back.welcome["now"] == club.now


async def test_a_token_is_stored_only_as_a_hash(club):
    ada = await club.connect("Ada")
    [row] = await club.server.site.db.fetch(
        tuple[str, str], "SELECT player, token_hash FROM tokens"
    )
    assert ada.token not in "".join(row)


async def test_hello_comes_first_and_once_and_errors_leave_the_connection_open(club):
    wire = await club.connect()
    assert await wire.refused("create") == "not_allowed"
    assert await wire.refused("hello", protocol=2, name="Ada") == "bad_message"
    assert await wire.refused("hello", protocol=1) == "bad_message"
    assert await wire.refused("hello", protocol=1, token="guess\0") == "bad_token"
    await wire.ok("hello", protocol=1, name="Ada", from_the_future=[1, {"a": 2}])
    assert await wire.refused("hello", protocol=1, name="Ada") == "not_allowed"


async def test_a_bad_frame_gets_one_error_with_its_id_if_that_can_be_read(club):
    ada = await club.connect("Ada")
    assert "Did you mean join?" in (await ada.ask("jion"))["message"]
    assert "`$.seq`" in (await ada.ask("move", race="X", seq="0", moves=["d"]))["message"]
    for frame in ("{", "[]", json.dumps({"type": "ping", "id": "seven"})):
        await ada.socket.send(frame)
        assert await ada.event("error", code="bad_message")


async def test_a_new_name_reaches_rivals_and_the_record(club):
    ada, bob = await club.players("Ada", "Bob")
    code = await club.race(ada, bob)
    assert (await ada.ok("rename", name=" Zoë "))["name"] == "Zoë"
    await bob.event("standings", lambda event: event["standings"][0]["name"] == "Zoë")
    for player in (ada, bob):
        await player.ok("resign", race=code)
    assert [row["name"] for row in (await club.record(code))["players"]] == ["Zoë", "Bob"]


@pytest.mark.parametrize(
    "name",
    [
        "x" * 32,
        "<img src=x>",
        "ليلى",
        "علی\u200cرضا",
        "山田\u3000太郎",
        "❤️",
        "👩\u200d👩\u200d👧",
        "🫨",
        "=1+1",
        "״דני״",
    ],
)
def test_a_name_in_any_script_stays_as_typed(name):
    assert clean_name(f"\ufeff {name}\r\n") == name
    assert clean_name(f"\u202a{name}\u202c") == clean_name(f"\u2068{name}\u2069") == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "  ",
        "x" * 33,
        "a\nb",
        "a\0",
        "a\x1b[2J",
        "a\u202eb",
        "\u200d",
        "\u3164",
        "\u0301",
        "\ufffc",
    ],
)
def test_an_empty_long_or_deceptive_name_is_refused(name):
    with pytest.raises(Refusal, match="A name"):
        clean_name(name)
