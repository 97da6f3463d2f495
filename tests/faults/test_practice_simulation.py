"""The workload on practice games, whose first moves come with the request that opens them."""

from soliracer_engine import GAMES, deal
from tests.faults import checkers, workload


class Practiser(workload.Player):
    async def create(self):
        await self._connect()
        rng, key = self.rng, f"practice {len(self.world.races)}"
        game, moves = rng.choice(sorted(GAMES)), []
        position = deal(game, key)
        for _ in range(rng.randint(1, 12)):
            moves.append(rng.choice(position.legal_moves()))
            position = position.play(moves[-1])
        asked = {"game": game, "seed": key, "moves": moves, "time_limit_s": 8, "key": key}
        # As after a lost reply: the key must make the second request harmless.
        await self._send("practise", **asked)
        self.drop()
        await self._connect()
        code = (await self._ask("practise", **asked))["race"]
        self.world.note(self.id, False, {"type": "move", "race": code, "seq": 0, "moves": moves})
        self.world.races.append(code)


async def test_a_practice_game_keeps_its_first_moves_and_those_that_follow(db, monkeypatch, caplog):
    monkeypatch.setattr(workload, "ROUNDS", 48)
    monkeypatch.setattr(workload, "RESTARTS", 2)
    monkeypatch.setattr(workload, "Player", Practiser)
    history = await workload.World(db, seed=0).run()
    for checker in checkers.CHECKERS:
        # The seed is the player's own, and so no secret.
        if checker is not checkers.no_secret_leaves_early:
            checker(history)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]

    rows = [row for record in history.records.values() for row in record["players"]]
    assert len(rows) == len(history.records)
    assert all(row["elapsed_ms"][0] == 0 for row in rows)
    assert any(row["elapsed_ms"][-1] for row in rows)
    opened = {said.message.get("race") for said in history.said} - {None}
    assert opened == history.records.keys()
