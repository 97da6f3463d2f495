"""What the scenarios share: processes, connections, gauges and the report."""

import asyncio
import gc
import gzip
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import uvloop

from tests.support.process import ServerProcess

from .line import Line

SCENARIO_LIMIT_S = 900


class Bench:
    """One scenario's surroundings. At `toy` size it runs in seconds, and judges nothing."""

    def __init__(self, stack, folder, toy):
        self.stack = stack
        self.folder = folder
        self.toy = toy
        self.figures = {}
        self.missed = []
        self._lines = []

    def size(self, real, toy):
        return toy if self.toy else real

    def server(self, db=None, **options):
        db = db or self.folder / "site.db"
        return self.stack.enter_context(ServerProcess(db, "--no-rate-limits", **options))

    def echo(self):
        """The echo's process, with its `port`."""
        command = [sys.executable, Path(__file__).with_name("echo.py")]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        process.port = int(process.stdout.readline())
        return process

    async def connect(self, port, **options):
        line = await Line.open(port, **options)
        self._lines.append(line)
        return line

    def hang_up(self):
        while self._lines:
            self._lines.pop().close()

    def report(self, name, value, unit="", *, at_most=None, at_least=None):
        self.figures[name] = value
        verdict = ""
        if at_most is not None and not self.toy:
            verdict = f"{'pass' if value <= at_most else 'MISS'}: at most {at_most:g}"
            if value > at_most:
                self.missed.append(name)
        if at_least is not None and not self.toy:
            verdict = f"{'pass' if value >= at_least else 'MISS'}: at least {at_least:g}"
            if value < at_least:
                self.missed.append(name)
        digits = 0 if value >= 100 or isinstance(value, int) else 1 if value >= 10 else 2
        print(f"  {name:<62}{value:>9,.{digits}f} {unit:<5}{verdict}".rstrip(), flush=True)


def run_scenario(scenario, parent_folder=None, *, toy=False):
    async def bounded(bench):
        task = asyncio.create_task(scenario(bench))
        failures = []

        def fail(_loop, context):
            # A wrong reply raises in a protocol's callback, which nothing awaits.
            failures.append(context.get("exception") or RuntimeError(context["message"]))
            task.cancel()

        asyncio.get_running_loop().set_exception_handler(fail)
        try:
            await asyncio.wait_for(task, SCENARIO_LIMIT_S)
        finally:
            bench.hang_up()
            if failures:
                raise failures[0]

    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="soliracer-bench-", dir=parent_folder)
        bench = Bench(stack, Path(stack.enter_context(folder)), toy)
        # The generator's own pauses would be taken for the server's.
        gc.disable()
        stack.callback(gc.enable)
        uvloop.run(bounded(bench))
    return bench


def cpu_s(pid):
    """User and system time of a process, its threads and its children."""
    process = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))


def memory_kib(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1024


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


async def get(server, path):
    """A body, whole: one that is cut short raises. A large one is still compressed."""

    def fetch():
        request = Request(server.url + path, headers={"Accept-Encoding": "gzip"})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read()

    return await asyncio.to_thread(fetch)


async def metric(server, name):
    text = gzip.decompress(await get(server, "/metrics")).decode()
    return float(re.search(rf"^soliracer_{name} (\S+)$", text, re.MULTILINE)[1])
