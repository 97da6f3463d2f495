"""Whatever is sent gets a request or a refusal from the parsers, and one reply from a server."""

import asyncio
import json
import os
import re

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from soliracer_client.protocol.asyncapi import wire_name
from soliracer_client.protocol.catalogue import REPLY_TO
from soliracer_engine import MalformedMove
from soliracer_engine.moves import parse_move
from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.core import limits
from soliracer_server.core.refusal import Refusal
from soliracer_server.net.decoding import decode_request
from tests.support.racing import finished_race, started_race
from tests.support.watching import metric
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

fuzzing = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 200)),
    suppress_health_check=list(HealthCheck),
)

AWKWARD_TEXT = ["", " ", "\0", "a\0b", "\ud800", "%", "'", "../..", "x" * 999, "İ", "９", "0000-00"]
texts = st.sampled_from(AWKWARD_TEXT) | st.text(max_size=12)
numbers = st.sampled_from([0, 1, -1, 2**31 - 1, 2**31, 2**63, 10**30]) | st.integers(0, 300)
values = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


def requests_with(field_values):
    """A request of any type, whose fields are drawn from `field_values(field)`."""

    def of_type(request):
        required, optional = {"type": st.just(wire_name(request))}, {}
        for field in msgspec.inspect.type_info(request).fields:
            if field.name != "id":
                (required if field.required else optional)[field.name] = field_values(field)
        return st.fixed_dictionaries(required, optional=optional)

    return st.one_of(*map(of_type, REPLY_TO))


def decoded(frame):
    try:
        request = decode_request(frame)
    except Refusal as refusal:
        assert refusal.error.code == "bad_message"
        assert len(refusal.error.message) < 500
        msgspec.json.encode(refusal.error)
        return refusal.error
    assert type(request) in REPLY_TO
    return request


@fuzzing
@given(
    requests_with(lambda _: values), st.integers(0, 60), st.integers(0, 3), st.binary(max_size=3)
)
def test_a_damaged_frame_is_a_request_or_a_refusal(request, place, cut, inserted):
    frame = json.dumps(request).encode()
    decoded(frame[:place] + inserted + frame[place + cut :])


@fuzzing
@given(st.binary(max_size=30) | values.map(lambda value: json.dumps(value).encode()))
@example(b'{"type":"ping","id":' + b"9" * 60_000 + b"}")
@example(b'{"type":"nope","id":' + b"9" * 4000 + b"}")
@example(b'{"type":"ping","id":1e999}')
@example(b'{"type":"\xff"}')
@example(b'{"id":' + b"[" * 60_000)
@example(b'"[' * 30_000)
def test_any_bytes_are_a_request_or_a_refusal(frame):
    decoded(frame)


@fuzzing
@given(requests_with(lambda _: values), st.integers(-(2**63), 2**63))
@example({"type": "rename", "name": "\ud800"}, 1)
@example({"type": "ping", "extra": float("nan")}, 1)
def test_the_id_of_a_json_object_is_always_read(request, request_id):
    text = json.dumps({**request, "id": request_id})
    assert decoded(text.encode()).id == request_id


@fuzzing
@given(st.lists(st.sampled_from(["list", "dict"]), max_size=20), st.text('[]{}"\\', max_size=40))
def test_depth_is_that_of_the_values_whatever_their_text(layers, text):
    value = text
    for layer in layers:
        value = [text, value] if layer == "list" else {text: value}
    outcome = decoded(json.dumps({"type": "ping", "extra": value}).encode())
    assert (wire_name(type(outcome)) == "ping") == (len(layers) < limits.NESTING)


@fuzzing
@given(texts | st.from_regex(r"\s?([dru]|[twfTW]-?[01１]?\d?\s?-[twfTF]1?\d?)\s?", fullmatch=True))
def test_a_move_is_read_exactly_if_it_is_in_the_notation(text):
    pile, plain = r"t([1-9]|1[0-2])", text.strip().lower()
    if re.fullmatch(rf"[dru]|({pile}|w)-({pile}|f)", plain):
        assert parse_move(text) == plain
    else:
        with pytest.raises(MalformedMove):
            parse_move(text)


async def things_to_name(ada, bo):
    """True values for each field, so that requests get past the door."""
    league = await ada.ok("create_league", name="Office", game="klondike")
    await bo.ok("join_league", league=league["league"], link=league["invite_link"])
    races = [await finished_race(ada, bo), await started_race(ada, bo)]
    races += [(await ada.ok("create", mode=mode))["race"] for mode in ("live", "open")]
    return {
        "race": races,
        "league": [league["league"]],
        "link": [league["invite_link"], league["view_link"]],
        "player": [ada.player, bo.player],
        "game": ["klondike"],
        "month": ["2026-03", "0001-01", "9999-12"],
        "time_zone": ["Europe/Oslo", "Europe", "tzdata.zi"],
        "name": ["Ada"],
    }


def well_typed(kind, known=()):
    inspect = msgspec.inspect
    match kind:
        case inspect.UnionType():
            return st.one_of(*(well_typed(part, known) for part in kind.types))
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.StrType():
            return st.booleans().flatmap(lambda b: st.sampled_from(known) if known and b else texts)
        case inspect.IntType():
            return numbers
        case inspect.BoolType():
            return st.booleans()
        case inspect.ListType():
            return st.lists(st.sampled_from(["d", "u", "r", "w-f", "t12-t12"]) | texts, max_size=3)
        case inspect.DictType():
            return st.dictionaries(st.sampled_from(["draw", "redeals", "undo"]), values)
    return st.none()


async def test_a_server_answers_every_request_and_fails_on_none(db):
    loop = asyncio.get_running_loop()
    async with running(Settings(db=db, port=0, rate_limits=False, leagues=())) as server:
        ada, bo = await Wire.open(server.ws_url, "Ada"), await Wire.open(server.ws_url, "Bo")
        known = await things_to_name(ada, bo)

        async def ask(request):
            wire = await Wire.open(server.ws_url) if request["type"] == "hello" else ada
            # A winnable deal would be waited for.
            reply = await wire.ask(**request | {"winnable": False})
            if reply.get("code") == "unavailable":
                assert re.search("deal|review is being made", reply["message"]), reply

        # No shrinking: the server changes with every request, and a lost reply is slow to wait for.
        @settings(fuzzing, max_examples=2 * fuzzing.max_examples, phases=[Phase.generate])
        @given(requests_with(lambda field: well_typed(field.type, known.get(field.name))))
        def fuzz(request):
            asyncio.run_coroutine_threadsafe(ask(request), loop).result()

        await asyncio.to_thread(fuzz)
        assert await metric(server, "faults_total") == 0
