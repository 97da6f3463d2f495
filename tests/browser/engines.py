"""Firefox and WebKit as Debian has them, driven by WebDriver. Playwright needs its own builds."""

import asyncio
import json
import os
import shutil
import signal
from contextlib import asynccontextmanager, suppress
from itertools import count

import httpx
from websockets.asyncio.client import connect

from tests.support.needs import need
from tests.support.postgres import free_port
from tests.support.watching import eventually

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
_NOTE_ERRORS = """() => {
  window.errors = [];
  addEventListener('error', ({message}) => errors.push(message));
  addEventListener('unhandledrejection', ({reason}) => errors.push(String(reason)));
}"""


class Browser:
    async def sees(self, selector, text=""):
        """Waits for such an element, and returns its middle."""
        async with asyncio.timeout(WAIT_S):
            while not (middle := await self.evaluate(_MIDDLE, selector, text)):
                await asyncio.sleep(0.1)
        return middle

    async def _perform(self, device, steps):
        await self.perform({"type": device, "id": device, "actions": steps})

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


class Firefox(Browser):
    def __init__(self, socket):
        self._errors = []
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
                self._errors.append(message["params"]["text"])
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

    async def perform(self, source):
        await self._command("input.performActions", context=self._tab, actions=[source])

    async def errors(self):
        return self._errors


class WebKit(Browser):
    def __init__(self, client, session):
        self._client = client
        self._session = session

    async def _command(self, path, **body):
        response = await self._client.post(f"{self._session}/{path}", json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    async def goto(self, url):
        await self._command("url", url=url)
        await self.evaluate(_NOTE_ERRORS)

    async def evaluate(self, function, *arguments):
        script = f"return ({function})(...arguments) ?? null"
        return await self._command("execute/sync", script=script, args=arguments)

    async def perform(self, source):
        await self._command("actions", actions=[source])

    async def errors(self):
        return await self.evaluate("() => errors")


@asynccontextmanager
async def _firefox(profile):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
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


@asynccontextmanager
async def _webkit(profile):
    """WebKitGTK: Safari's engine, with another network and graphics layer. It needs a screen."""
    driver = need(shutil.which("WebKitWebDriver"), "WebKit (webkit2gtk-driver)")
    screen, port = need(shutil.which("xvfb-run"), "xvfb"), free_port()
    profile.mkdir()
    process = await asyncio.create_subprocess_exec(
        *(screen, "--auto-servernum", driver, "--host=127.0.0.1", f"--port={port}"),
        env={"PATH": os.environ["PATH"], "HOME": str(profile), "TMPDIR": str(profile)}
        | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"},
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        address = f"http://127.0.0.1:{port}"
        async with httpx.AsyncClient(base_url=address, trust_env=False, timeout=WAIT_S) as client:

            async def answers():
                with suppress(httpx.ConnectError):
                    return (await client.get("/status")).is_success

            await eventually(answers)
            opened = (await client.post("/session", json={"capabilities": {}})).json()["value"]
            assert "sessionId" in opened, opened
            yield WebKit(client, f"/session/{opened['sessionId']}")
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


ENGINES = {"firefox": _firefox, "webkit": _webkit}
