"""The AsyncAPI document and the protocol's pages, held against the types and a real server."""

import asyncio
import json
import re
import shutil
from importlib import import_module
from typing import get_args
from urllib.request import ProxyHandler, build_opener

import pytest
from jsonschema import Draft7Validator
from websockets.asyncio.client import connect as open_socket

from soliracer_client import connect
from soliracer_client import requests as ask
from soliracer_client.protocol.asyncapi import document, wire_name
from soliracer_client.protocol.catalogue import EVENTS, REPLY_TO, SERVER_MESSAGES
from soliracer_client.protocol.common import ErrorCode
from soliracer_client.protocol.replies import Standing
from soliracer_engine.records import Record, RecordRow
from tests.client.relay import relay_to
from tests.support.manual import ROOT, blocks, page
from tests.support.needs import need
from tests.support.programs import output_of

PAGE = "docs/protocol.md"
PARSE = """
import { readFileSync } from "node:fs";
import { Parser } from "@asyncapi/parser";
const { document, diagnostics } = await new Parser().parse(readFileSync(process.argv[1], "utf8"));
const faults = diagnostics.filter(({ severity }) => severity <= 1).map(({ message }) => message);
console.log(JSON.stringify({ operations: document?.operations().length, faults }));
"""


def section(title):
    """From the main page, and from each feature's that has one by this title."""
    pattern = re.compile(rf"^#+ {title}\n(.*?)(?=^## |\Z)", re.DOTALL | re.MULTILINE)
    pages = [PAGE, *sorted((ROOT / "docs/protocol").glob("*.md"))]
    return "".join(text for name in pages for text in pattern.findall(page(name)))


def rows(title):
    """The cells of a section's tables, under the name in each row's first cell."""
    found = re.findall(r"^\| `(\w+)` (\|.*)\|$", section(title), re.MULTILINE)
    return [(name, cells.split("|")[1:]) for name, cells in found]


def names(text):
    return set(re.findall(r"`(\w+)`", text))


def fields(message):
    return set(message.__struct_fields__) - {"id"}


@pytest.mark.parametrize("request_type", REPLY_TO, ids=wire_name)
def test_the_page_has_each_request_with_its_fields_and_reply(request_type):
    cells = next(cells for name, cells in rows("Requests") if name == wire_name(request_type))
    listed = names(cells[0])
    if request_type is ask.Create:
        listed = {name for name, _ in rows("Creating a race")} & fields(ask.Create)
    assert listed == fields(request_type)
    assert names(cells[1]) == {wire_name(REPLY_TO[request_type])}


@pytest.mark.parametrize("message", SERVER_MESSAGES, ids=wire_name)
def test_the_page_has_each_reply_and_event_with_its_fields(message):
    assert names(dict(rows("Replies and events"))[wire_name(message)][0]) == fields(message)


def test_the_page_has_each_error_code_and_each_field_of_rows_and_records():
    assert {name for name, _ in rows("Errors")} == set(get_args(ErrorCode))
    assert fields(Standing) <= names(section("Replies and events").split("A row of a race")[1])
    assert fields(Record) | fields(RecordRow) <= names(section("The record"))


def holds(actual, shown):
    if isinstance(shown, dict):
        return all(key in actual and holds(actual[key], value) for key, value in shown.items())
    return shown in ("…", "CODE") or actual == shown


async def test_the_worked_exchange_is_what_a_server_says(server):
    code = "CODE"
    async with open_socket(server.ws_url, proxy=None) as socket:
        for line in blocks(PAGE, "text")[0].code.splitlines():
            if line.startswith(">"):
                await socket.send(line[1:].replace("CODE", code))
                continue
            shown = json.loads(line[1:])
            async for text in socket:
                frame = json.loads(text)
                if holds(frame, shown):
                    break
                assert "id" not in frame, f"{line} is not {text}"
            code = frame.get("race", code)


@pytest.mark.slow
async def test_the_served_document_passes_the_asyncapi_parser(server, tmp_path):
    need(shutil.which("node") and (ROOT / "node_modules/@asyncapi").is_dir(), "@asyncapi/parser")
    get = build_opener(ProxyHandler({})).open
    with await asyncio.to_thread(get, f"{server.url}/api/asyncapi.json") as response:
        served = response.read()
    assert json.loads(served) == document()
    (saved := tmp_path / "asyncapi.json").write_bytes(served)
    verdict = await output_of("node", "--input-type=module", "--eval", PARSE, saved, cwd=ROOT)
    assert json.loads(verdict) == {"operations": len(REPLY_TO) + len(EVENTS) + 1, "faults": []}


@pytest.mark.slow
async def test_real_frames_of_every_message_fit_their_schemas(server):
    received = []
    async with relay_to(server.ws_url) as relay:
        relay.on_frame = received.append
        for path in sorted((ROOT / "tests").glob("*/tour.py")):
            async with connect(relay.url, name="Ada") as ada, connect(relay.url, name="Bo") as bo:
                await import_module(f"tests.{path.parent.name}.tour").tour(ada, bo, server)

    components = document()["components"]
    for frames, messages in ((relay.requests, REPLY_TO), (received, SERVER_MESSAGES)):
        validators = {
            wire_name(message): Draft7Validator(
                components["messages"][message.__name__]["payload"] | {"components": components}
            )
            for message in messages
        }
        assert {frame["type"] for frame in frames} == set(validators)
        for frame in frames:
            if frame.get("partial"):
                partial = components["messages"][f"Partial{frame['type'].title()}"]["payload"]
                Draft7Validator(partial | {"components": components}).validate(frame)
                continue
            validators[frame["type"]].validate(frame)
            assert not validators[frame["type"]].is_valid(frame | {"id": "one"})
