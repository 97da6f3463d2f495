import gzip
import re

import pytest

from soliracer_engine import GAMES
from tests.support.wire import get_json, http_get


@pytest.mark.parametrize("path", ["/", "/r/BCDFGH", "/r/BCDFGH.", "/l/klondike", "/?utm=x"])
async def test_the_page_is_served_under_a_strict_policy(server, path):
    status, headers, body = await http_get(server.url + path)
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert b"Soliracer" in body
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


async def test_files_are_compressed_and_revalidated_and_head_has_no_body(server):
    _, headers, body = await http_get(server.url)
    assert gzip.decompress((await http_get(server.url, {"Accept-Encoding": "gzip"}))[2]) == body
    assert (await http_get(server.url, {"If-None-Match": headers["ETag"]}))[0] == 304
    status, headers, nothing = await http_get(server.url, method="HEAD")
    assert (status, int(headers["Content-Length"]), nothing) == (200, len(body), b"")


async def test_the_page_names_all_its_files_by_addresses_that_can_be_kept_for_good(server):
    _, headers, html = await http_get(server.url)
    assert headers["Cache-Control"] == "no-cache"
    [styles] = re.findall(r'rel="stylesheet" href="(.*?)"', html.decode())
    [script] = re.findall(r'<script type="module" src="(.*?)"', html.decode())
    prefix = styles.removesuffix("/css/main.css")
    assert script == f"{prefix}/js/main.js"
    _, headers, modules = await http_get(server.url + script)
    assert "immutable" in headers["Cache-Control"]
    assert b"WebSocket" in modules

    _, headers, joined = await http_get(server.url + styles)
    assert "immutable" in headers["Cache-Control"]
    for other in ("/static", "/static/0123456789ab"):
        _, headers, part = await http_get(f"{server.url}{other}/css/main.css")
        assert (headers["Cache-Control"], b".card" in part, part == joined) == (
            "no-cache",
            True,
            True,
        )


async def test_a_person_who_mistypes_an_address_gets_the_page(server):
    status, _, body = await http_get(f"{server.url}/leagus", {"Accept": "text/html,*/*"})
    assert (status, b"<title>Soliracer" in body) == (404, True)


@pytest.mark.parametrize(
    "path",
    ["/static/../server.py", "/static/%2e%2e/py.typed", "/static/", "/api/races/%00%ff/record"],
)
async def test_other_paths_are_not_found(server, path):
    status, _, body = await http_get(server.url + path)
    assert status == 404
    assert b'"not_found"' in body


async def test_the_games_come_with_their_clocks_rules_and_grades(server):
    games = (await get_json(f"{server.url}/api/games"))["games"]
    assert [game["game"] for game in games] == list(GAMES)
    assert (games[0]["time_limit_s"], games[0]["grades"]) == (1800, ["easy", "medium", "hard"])
    assert "same suit" in " ".join(games[0]["summary"])


async def test_a_qr_code_is_an_image_of_bounded_size(server):
    status, _, body = await http_get(f"{server.url}/api/qr.svg?text=http://a/r/%3Cb%3E")
    assert (status, b"<svg" in body, b"<b>" in body) == (200, True, False)
    assert (await http_get(f"{server.url}/api/qr.svg?text={'x' * 301}"))[0] == 400


async def test_a_large_answer_is_compressed_for_those_who_accept_that(server):
    url = f"{server.url}/api/asyncapi.json"
    _, plain_headers, plain = await http_get(url)
    _, headers, zipped = await http_get(url, {"Accept-Encoding": "br, gzip"})
    assert "Content-Encoding" not in plain_headers
    assert (headers["Content-Encoding"], headers["Vary"]) == ("gzip", "Accept-Encoding")
    assert gzip.decompress(zipped) == plain
