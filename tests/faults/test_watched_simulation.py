"""The workload on races that show their boards, with everybody trying to watch and to talk."""

import asyncio

import pytest

from soliracer_engine import deal
from tests.faults import checkers, workload
from tests.faults.workload import History, Said


class WatchingPlayer(workload.Player):
    async def create(self):
        await self._connect()
        delay_s = (0, 2, None, 1)[len(self.world.races) % 4]
        terms = {"game": "klondike", "time_limit_s": self.rng.randint(6, 12), "countdown_s": 1}
        race = await self._ask("create", **terms, show_boards_s=delay_s)
        self.world.races.append(race["race"])

    async def act(self):
        await self._connect()
        race, other = self._race(), self.rng.choice(self.world.players).id or self.id
        await self._ask("spectate", race=race, player=other)
        if self.rng.random() < 0.1:
            await self._ask("say", race=race, text=f"At {self.world.now}")
        await super().act()
        # The feeds run on real time.
        await asyncio.sleep(0.02)


async def test_no_board_is_shown_early_or_to_one_who_is_racing(db, monkeypatch, caplog):
    monkeypatch.setattr(workload, "ROUNDS", 60)
    monkeypatch.setattr(workload, "RESTARTS", 2)
    monkeypatch.setattr(workload, "Player", WatchingPlayer)
    history = await workload.World(db, seed=0).run()
    for checker in checkers.CHECKERS:
        checker(history)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    heard = [said for said in history.said if said.by_server]
    spoken = [said for said in heard if said.message.get("type") == "said"]
    lines = [(said.player, said.message["line"]) for said in spoken]
    assert len(set(lines)) == len(lines) > 0

    # A checker that cannot fail proves nothing.
    boards = [said for said in heard if said.message.get("type") == "spectated"]
    shown = max(boards, key=lambda it: history.records[it.message["race"]]["closes_at"] - it.now)
    too_soon = shown._replace(now=0)
    to_a_racer = Said(shown.now, shown.message["player"], True, shown.message)
    other_cards = {**shown.message["view"], "tableau": deal("klondike", "other").view.tableau}
    wrong = shown._replace(message={**shown.message, "view": other_cards})
    for leak, checker in (
        (too_soon, checkers.no_secret_leaves_early),
        (to_a_racer, checkers.no_secret_leaves_early),
        (wrong, checkers.every_board_shows_its_own_players_stored_moves),
    ):
        with pytest.raises(AssertionError):
            checker(History([leak, *history.said], history.records))
