"""Races on a deal whose winning moves are known."""

from tests.support.vectors import WINS

_WIN = WINS["triple-left"]
DEAL = {"game": _WIN["game"], "seed": _WIN["seed"], "options": _WIN["options"]}
MOVES = _WIN["moves"]


async def started_race(host, *others, **terms):
    code = (await host.ok("create", **(DEAL | {"countdown_s": 0} | terms)))["race"]
    for wire in others:
        await wire.ok("join", race=code)
    await host.ok("start", race=code)
    return code


async def finished_race(*wires):
    """Each player gets further than the one before, and resigns."""
    code = await started_race(*wires)
    for count, wire in enumerate(wires, start=1):
        await wire.play(code, MOVES[: 30 * count])
        await wire.ok("resign", race=code)
    return code
