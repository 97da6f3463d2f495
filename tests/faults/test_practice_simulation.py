"""The workload on practice games, whose first moves come with the request that opens them."""

from tests.faults import checkers, workload
from tests.support.vectors import playout, random_rules


class Practiser(workload.Player):
    async def create(self):
        await self._connect()
        rng, key = self.rng, f"practice {len(self.world.races)}"
        rules = random_rules(rng)
        line = playout(rules, key, rng, rng.randint(2, 12))
        moves = [move for move, position in line if move and position.status == "playing"]
        terms = {"game": rules.game, "options": rules.options.as_dict(), "time_limit_s": 8}
        asked = {**terms, "seed": key, "moves": moves, "key": key}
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
