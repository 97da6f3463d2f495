"""The benchmark. It exits with 1 if a target is missed. docs/performance.md has the method."""

import argparse
import os
import platform
import resource
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

from . import crowd
from .harness import run_scenario
from .scenarios import SCENARIOS

OPEN_FILES = 16_000


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("scenario", nargs="*", type=str.lower, help=", ".join(SCENARIOS))
    # /tmp is often memory, where a sync costs nothing.
    parser.add_argument("--folder", type=Path, default="/var/tmp", help="on the disk to measure")
    parser.add_argument("--toy", action="store_true", help="tiny sizes, to see that it runs")
    parser.add_argument("--brief", action="store_true", help="costly with a shorter cup and turns")
    parser.add_argument("--crowd", type=int, help=f"its count of players, if not {crowd.PLAYERS:,}")
    parser.add_argument(
        "--beside", type=Path, help="another checkout, with its .venv: moves and crowd run it too"
    )
    args = parser.parse_args()
    if unknown := [name for name in args.scenario if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]!r}: choose from {', '.join(SCENARIOS)}")
    if args.crowd is not None and not 8 <= args.crowd <= crowd.PLAYERS:
        parser.error(f"--crowd takes 8 to {crowd.PLAYERS:,} players")
    if not (args.folder.is_dir() and os.access(args.folder, os.W_OK)):
        parser.error(f"{args.folder} is not a folder that you can write in")
    python = args.beside and args.beside.absolute() / ".venv/bin/python"
    if python and not python.exists():
        parser.error(f"there is no {python}: run `make run` in that checkout once")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    except ValueError:
        parser.error(f"it needs {OPEN_FILES:,} open files, and `ulimit -Hn` allows {hard:,}")

    load = os.getloadavg()[0]
    print(f"Python {platform.python_version()}, {os.cpu_count()} CPUs, load {load:.1f}")
    missed = []
    for name in args.scenario or SCENARIOS:
        print(f"\n{name}: {SCENARIOS[name].__doc__}", flush=True)
        run = SCENARIOS[name].run
        if name == "crowd" and args.crowd:
            run = partial(run, most=args.crowd)
        elif name == "costly":
            run = partial(run, brief=args.brief)
        elif name == "moves" and python:
            run = partial(run, beside=(python, "-m", "soliracer_server"))
        bench = run_scenario(run, args.folder.absolute(), toy=args.toy)
        if name == "crowd" and python:
            run_other_crowd(python, args)
        missed += [f"{name}: {figure.strip()}" for figure in bench.missed]
    if missed:
        sys.exit(f"\nMissed: {'; '.join(missed)}")


def run_other_crowd(python, args):
    """By that checkout's own benchmark: only it can write a database that its server opens."""
    print(f"\nThe same in {args.beside}:", flush=True)
    flags = ["--folder", args.folder.absolute(), *["--toy"] * args.toy]
    flags += ["--crowd", str(args.crowd)] if args.crowd else []
    subprocess.run([python, "-m", "tests.bench", "crowd", *flags], cwd=args.beside, check=False)


def interrupt(*_):
    raise SystemExit(130)


# Raised through the scenario, so that its servers and folders are cleared away.
signal.signal(signal.SIGINT, interrupt)
signal.signal(signal.SIGTERM, interrupt)
main()
