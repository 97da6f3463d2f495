"""A TLS proxy on loopback that sends what a tunnel's service sends. The real ones are not tried.

Tailscale's headers are those of ipn/ipnlocal/serve.go, and Cloudflare's those of its reference on
HTTP headers. Both keep `Host`.
"""

import asyncio
import ssl
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from tests.deploy.proxies import Proxy, make_certificate

VISITOR = "203.0.113.7"


def _tailscale(sent):
    return {
        "x-forwarded-for": VISITOR,
        "x-forwarded-host": sent["host"],
        "x-forwarded-proto": "https",
        "tailscale-funnel-request": "?1",
    }


def _cloudflare(sent):
    claimed = sent.get("x-forwarded-for")
    return {
        "x-forwarded-for": f"{claimed},{VISITOR}" if claimed else VISITOR,
        "x-forwarded-proto": "https",
        "cf-connecting-ip": VISITOR,
        "cf-visitor": '{"scheme":"https"}',
    }


TUNNELS = {"tailscale": _tailscale, "cloudflare": _cloudflare}


def _forwarded(head, added):
    request, *lines = head.decode().strip().split("\r\n")
    sent = {name.lower(): text for name, text in (line.split(": ", 1) for line in lines)}
    # One request on each connection, so that only the first needs reading.
    headers = sent | added(sent) | ({} if "upgrade" in sent else {"connection": "close"})
    return "\r\n".join([request, *map(": ".join, headers.items()), "", ""]).encode()


async def _carry(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@asynccontextmanager
async def tunnel_to(name, folder, server):
    writers = []

    async def handle(reader, writer):
        writers.append(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            far = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
            far[1].write(_forwarded(head, TUNNELS[name]))
            await asyncio.gather(_carry(reader, far[1]), _carry(far[0], writer))

    certificate = make_certificate(folder)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, folder / "privkey.pem")
    async with await asyncio.start_server(handle, "127.0.0.1", 0, ssl=tls) as listener:
        try:
            yield Proxy(listener.sockets[0].getsockname()[1], certificate)
        finally:
            for writer in writers:
                writer.transport.abort()
