"""A program is handed whole boards, whatever the server sends."""

import random

import pytest

from soliracer_client import connect
from soliracer_engine import GAMES, deal
from tests.client.relay import relay_to


@pytest.fixture
async def relay(server):
    async with relay_to(server.ws_url) as relay:
        yield relay


def moves_sent(relay):
    return [request["seq"] for request in relay.requests if request["type"] == "move"]


@pytest.mark.slow
async def test_each_board_is_the_engines_in_every_game_and_none_is_asked_for_twice(relay):
    rng, frames, played = random.Random(0), [], 0
    relay.on_frame = frames.append
    async with connect(relay.url, name="Ada") as client:
        for game, options in (*((game, None) for game in GAMES), ("klondike", {"cells": 2})):
            race = await client.create(game, options=options, seed="lean", countdown_s=0)
            position = deal(game, "lean", options)
            board = first = await client.board(await client.start(race))
            while board.seq < 15 and board.status == "playing":
                move = rng.choice(board.legal + ["u"] * board.view.undo)
                board.view.foundations.clear()
                position, board = position.play(move), await client.move(board, move)
                played += 1
                assert (board.view, board.legal) == (position.view, position.legal_moves())
                assert (board.race, board.ends_at) == (first.race, first.ends_at)
            await client.leave(race)
    assert len(moves_sent(relay)) == played
    assert sum("piles" in frame for frame in frames) >= played - len(GAMES)


async def test_a_game_that_is_newer_than_the_client_still_has_its_legal_moves(relay):
    relay.on_frame = lambda frame: [frame | {"game": "newer"}] if "legal" in frame else None
    async with connect(relay.url, name="Ada") as client:
        race = await client.create("klondike", seed="lean", countdown_s=0)
        board = await client.move(await client.board(await client.start(race)), "d")
    assert (board.seq, board.legal) == (1, deal("klondike", "lean").play("d").legal_moves())
