"""`soliracer`, which kills itself at the point of a race's finish that a file names."""

import os
import runpy
import signal
import sys
from pathlib import Path

from soliracer_server.ratings import store

PLAN = Path(sys.argv.pop(1))


def die_at(point):
    if PLAN.exists() and PLAN.read_text() == point:
        PLAN.unlink()
        os.kill(os.getpid(), signal.SIGKILL)


def dying_around(name):
    original = getattr(store, name)

    async def step(tx, *args, **options):
        die_at(f"before {name}")
        await original(tx, *args, **options)
        die_at(f"after {name}")
        tx.after_commit.insert(0, lambda: die_at("after the commit"))

    setattr(store, name, step)


for name in ("lock", "save", "save_changes"):
    dying_around(name)
runpy.run_module("soliracer_server", run_name="__main__")
