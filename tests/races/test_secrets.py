"""Until the finish, nobody receives the seed, a hidden card or a rival's cards or moves."""

import json
import re

import msgspec
import pytest

from soliracer_client.protocol.catalogue import REPLY_TO
from soliracer_engine import commitment, deal
from tests.support.wire import http_get

CARD_OR_MOVE = re.compile(r'\b[A2-9TJQK][CDHS]\b|\b(?:w|t\d+)-(?:f|t\d+)\b|"d"')
HARMLESS = (
    *("watch", "table", "progress", "replay", "share", "races", "history", "rematch", "ready"),
    *("review", "replay_review", "hint", "spectate", "unspectate", "chat", "say", "report"),
    *(
        "powers",
        "pace",
        "tally",
        "league_place",
        "invite",
        "uninvite",
        "invitees",
        "decline",
        "await_rematch",
    ),
)
CHANGING = (
    *("resign", "leave", "join", "start", "move", "kick", "add_bot", "end", "void", "unwatch"),
    *("mute_in_chat", "switch_chat", "moderate"),
)


def test_every_request_about_a_race_is_tried_below():
    about_a_race = {r.__struct_config__.tag for r in REPLY_TO if "race" in r.__struct_fields__}
    assert about_a_race <= {*HARMLESS, *CHANGING}


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["live", "open"])
@pytest.mark.parametrize("game", ["forty-thieves-3", "triple-left"])
async def test_no_frame_or_route_gives_a_secret_away(club, game, mode):
    ada, bob, spy = await club.players("Ada", "Bob", "Spy")
    code = await club.lobby(ada, bob, game=game, seed=None, mode=mode, listed=True)
    await spy.ok("watch", race=code)
    await ada.ok("start", race=code)
    await bob.ask("start", race=code)
    seed = (await club.stored(code)).seed
    assert len(bytes.fromhex(seed)) >= 16

    positions = [deal(game, seed)]
    for seq in range(40):
        move = positions[-1].legal_moves()[0 if seq % 2 else -1]
        positions.append(positions[-1].play(move))
        await ada.ok("move", race=code, seq=seq, moves=[move])
    await ada.ok("resign", race=code)
    await spy.event("standings", lambda event: any(r["moves"] == 40 for r in event["standings"]))

    for wire, requests in ((ada, HARMLESS), (bob, HARMLESS), (spy, HARMLESS + CHANGING)):
        for request in requests:
            if (request, mode) != ("start", "open"):
                await wire.ask(request, race=code, player=ada.player, seq=0, moves=["d"], text="Hi")
                await wire.ask(request, race=code)
    pages = []
    for path in (
        "record",
        f"record?player={ada.player}",
        "record?page=2",
        "table.json",
        "table.csv",
    ):
        status, _, body = await http_get(f"{club.server.url}/api/races/{code}/{path}")
        assert status == (403 if "record" in path else 200)
        pages.append(body.decode())
    pages += [(await http_get(club.server.url + p))[2].decode() for p in ("/metrics", "/healthz")]

    assert not any(seed in text for text in (*pages, *ada.frames, *bob.frames, *spy.frames))
    assert not any(CARD_OR_MOVE.search(text) for text in (*pages, *spy.frames))
    for wire, own_positions in ((ada, positions), (bob, positions[:1])):
        for frame in wire.frames:
            message = json.loads(frame)
            if message["type"] == "board":
                own = own_positions[message["seq"]]
                view = json.loads(msgspec.json.encode(own.view))
                assert {**message.pop("view"), "undo": None} == {**view, "undo": None}
                assert message.pop("legal") in (own.legal_moves(), [])
            assert not CARD_OR_MOVE.search(json.dumps(message))

    club.wait(24 * 3600)
    finished = await bob.event("race", state="finished")
    assert (finished["seed"], finished["commitment"]) == (seed, commitment(seed))
    assert (await club.record(code))["seed"] == seed
