"""Firefox as people install it, driven by WebDriver BiDi. Playwright needs a build of its own."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

from websockets.asyncio.client import connect

WAIT_S = 60
# With no names resolved, it reaches nothing but the server under test.
PREFERENCES = {"network.proxy.type": 0, "network.dns.disabled": True, "ui.prefersReducedMotion": 1}

_MIDDLE = """(selector, text) => {
  const shown = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const element = shown.find((it) => it.textContent.includes(text));
  element?.scrollIntoView({block: 'nearest'});
  const box = element?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Firefox:
    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._ids = count(1)
        self._tab = None

    async def begin(self):
        await self._command("session.new", capabilities={})
        await self._command("session.subscribe", events=["log.entryAdded"])
        self._tab = (await self._command("browsingContext.create", type="tab"))["context"]

    async def _command(self, method, **params):
        await self._socket.send(
            json.dumps({"id": next(self._ids), "method": method, "params": params})
        )
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def goto(self, url):
        await self._command("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def evaluate(self, function, *arguments):
        outcome = await self._command(
            "script.evaluate",
            expression=f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    async def sees(self, selector, text=""):
        """Waits for such an element, and returns its middle."""
        async with asyncio.timeout(WAIT_S):
            while not (middle := await self.evaluate(_MIDDLE, selector, text)):
                await asyncio.sleep(0.1)
        return middle

    async def _perform(self, device, steps):
        source = {"type": device, "id": device, "actions": steps}
        await self._command("input.performActions", context=self._tab, actions=[source])

    async def drag(self, start, *path):
        """Press the mouse at `start`, and let go at the end of `path`."""
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *path)]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        await self._perform("pointer", [moves[0], down, *moves[1:], up])

    async def press(self, text, within="body"):
        await self.drag(await self.sees(f"{within} button", text))

    async def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self._perform("key", steps)


@asynccontextmanager
async def open_firefox(program, profile):
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(it)});\n' for name, it in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    process = await asyncio.create_subprocess_exec(
        program, *flags, stdout=asyncio.subprocess.DEVNULL, stderr=asyncio.subprocess.PIPE
    )
    try:
        await asyncio.wait_for(process.stderr.readuntil(b"BiDi listening on "), WAIT_S)
        address = (await process.stderr.readline()).decode().strip()
        async with connect(f"{address}/session", proxy=None) as socket:
            firefox = Firefox(socket)
            await firefox.begin()
            yield firefox
    finally:
        process.terminate()
        await process.communicate()
