"""Races written straight into a SQLite file, since playing them all would take hours."""

import sqlite3
import time
from contextlib import asynccontextmanager, closing
from itertools import count
from typing import NamedTuple

from msgspec.structs import astuple

from soliracer_server.core import codes
from soliracer_server.db.rows import columns
from soliracer_server.players.store import PlayerRow
from soliracer_server.races import lifecycle
from tests.support.store import open_store

from .players import TIME_LIMIT_S, leanness


class Entry(NamedTuple):
    """A player who has made the first `seq` moves of the race's game, one every `pace_ms`."""

    player: str
    seq: int
    playing: bool = False
    pace_ms: int = 100
    logged: bool = True
    """False leaves the moves out, for an attempt that nothing will replay."""


def now_ms():
    return time.time_ns() // 1_000_000


def token_of(player):
    return f"token-{player}"


@asynccontextmanager
async def seeding(path):
    await (await open_store(path)).close()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            """PRAGMA journal_mode = DELETE; PRAGMA cache_size = -200000;
            CREATE TEMP TABLE game (number, move, score);
            CREATE TEMP TABLE field (place, attempt, seq, pace_ms)"""
        )
        with db:
            yield Seeder(db)


class Seeder:
    def __init__(self, db):
        self._db = db
        self._next_step = self._next_attempt = 1
        self._race_numbers = count()

    def add(self, table, rows):
        slots = ", ".join("?" * len(rows[0].__struct_fields__))
        sql = f"INSERT INTO {table} ({columns(type(rows[0]))}) VALUES ({slots})"
        self._db.executemany(sql, map(astuple, rows))

    def players(self, how_many):
        ids = [codes.id_from(str(number)) for number in range(how_many)]
        rows = [
            PlayerRow(
                id=player,
                name=f"Player {number}",
                bot=number % 10 == 9,
                created_at=0,
            )
            for number, player in enumerate(ids)
        ]
        self.add("players", rows)
        self._db.executemany(
            "INSERT INTO tokens (token_hash, player, kind, created_at) VALUES (?, ?, 'first', 0)",
            [(codes.digest(token_of(player)), player) for player in ids],
        )
        return ids

    def race(self, game, entries, **fields):
        """A live race unless `fields` say otherwise, finished unless somebody is playing."""
        started_at = now_ms() - TIME_LIMIT_S * 1000 // 2
        terms = lifecycle.make_terms(game.game, None, TIME_LIMIT_S, "time")
        race = lifecycle.new_race(terms, started_at, closes_at=None)
        race.seed, race.seed_public = game.seed, True
        race.code = f"R{next(self._race_numbers):05}"
        race.state, race.starts_at, race.player_count = "running", started_at, len(entries)
        race.due_at = race.closes_at = started_at + TIME_LIMIT_S * 1000
        if not any(entry.playing for entry in entries):
            lifecycle.finish(race, "players", started_at)
        for name, value in fields.items():
            setattr(race, name, value)
        if race.mode == "open":
            race.kind = "daily" if race.day else "challenge"
            race.starts_at -= TIME_LIMIT_S * 1000
        self.add("races", [race])

        def attempt(entry, last_step):
            score = game.scores[entry.seq - 1]
            score_seq = game.scores.index(score) + 1 if score else 0
            ended = entry.seq == len(game.moves) and game.status != "playing"
            status = "playing" if entry.playing else game.status if ended else "resigned"
            times = entry.seq * entry.pace_ms, score_seq * entry.pace_ms
            began = started_at if entry.playing else race.starts_at
            return entry.player, began, status, entry.seq, score, score_seq, *times, last_step

        self._db.executemany(
            f"""INSERT INTO attempts (race, revision, ready, bot, ends_at,
                player, started_at, status, seq, score, score_seq, elapsed_ms, score_ms, last_step)
            VALUES ('{race.code}', 0, FALSE, (SELECT bot FROM players WHERE id = ?1),
                ?2 + {TIME_LIMIT_S * 1000}, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)""",
            map(attempt, entries, self._add_steps(game, entries)),
        )
        return race.code

    def _add_steps(self, game, entries):
        """Interleaved, as in play. Returns the id of each entry's last."""
        db, first = self._db, self._next_step
        logged = [pair for pair in enumerate(entries, self._next_attempt) if pair[1].logged]
        self._next_attempt += len(entries)
        width = len(logged)
        db.execute("DELETE FROM game")
        db.execute("DELETE FROM field")
        db.executemany("INSERT INTO game VALUES (?, ?, ?)", zip(count(), game.moves, game.scores))
        db.executemany(
            "INSERT INTO field VALUES (?, ?, ?, ?)",
            (
                (place, attempt, entry.seq, entry.pace_ms)
                for place, (attempt, entry) in enumerate(logged)
            ),
        )
        db.execute(
            """INSERT INTO steps (id, previous, attempt, from_seq, moves, elapsed_ms, score)
            SELECT ?1 + number * ?2 + place, iif(number, ?1 + (number - 1) * ?2 + place, NULL),
                attempt, number, move, (number + 1) * pace_ms, score
            FROM game CROSS JOIN field WHERE number < seq""",
            (first, width),
        )
        self._next_step += width * len(game.moves)
        places = count(first)
        return [
            next(places) + (entry.seq - 1) * width if entry.logged else None for entry in entries
        ]


async def resume(bench, server, player, race, request="join", lean=False):
    line = await bench.connect(server.port)
    await line.ask("hello", protocol=1, token=token_of(player), **leanness(lean))
    await line.ask(request, race=race)
    return line
