"""Opening one socket and saying hello on it."""

import asyncio
import random
from collections.abc import Iterator

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from .address import Address
from .errors import ClientError, cause_of
from .frames import decode, encode
from .protocol.replies import Error, Welcome
from .protocol.requests import Hello

OPEN_TIMEOUT_S = 5
FIRST_DELAY_S = 0.1
LONGEST_DELAY_S = 5.0
MAX_FRAME_BYTES = 2**24

WORTH_A_RETRY = ("unavailable", "rate_limited")


class NoSocket(Exception):
    """No socket for now. `busy` says that a server is there, and asked us to come back."""

    def __init__(self, cause: str, *, busy: bool = False, wait_s: float = 0) -> None:
        super().__init__(cause)
        self.busy = busy
        self.wait_s = wait_s


def backoff() -> Iterator[float]:
    """Growing delays, jittered so that a restarted server is not met by everyone at once."""
    ceiling = FIRST_DELAY_S
    while True:
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(2 * ceiling, LONGEST_DELAY_S)


def retry_after_s(error: Error) -> float:
    return (error.retry_after_ms or 0) / 1000


async def dial(
    address: Address, hello: Hello, race: str | None = None
) -> tuple[ClientConnection, Welcome]:
    """A greeted socket. Raises `NoSocket`, or `ClientError` if the hello is refused for good."""
    frame = encode(hello)
    try:
        async with asyncio.timeout(OPEN_TIMEOUT_S):
            socket = await connect(
                address.ws_url_for(race),
                proxy=None if address.is_loopback else True,
                compression=None,
                max_size=MAX_FRAME_BYTES,
                close_timeout=1,
            )
            try:
                return socket, await _greet(socket, frame)
            except BaseException:
                socket.transport.abort()
                raise
    except InvalidStatus as error:
        status = error.response.status_code
        raise NoSocket(f"it answered HTTP {status}", busy=status in (429, 503)) from None
    except ConnectionClosed:
        raise NoSocket("it hung up", busy=True) from None
    except (OSError, WebSocketException, ImportError) as error:
        raise NoSocket(cause_of(error)) from None


async def _greet(socket: ClientConnection, hello: bytes) -> Welcome:
    await socket.send(hello, text=True)
    while True:
        reply = decode(await socket.recv(decode=False))
        if isinstance(reply, Welcome):
            return reply
        if isinstance(reply, Error) and reply.code in WORTH_A_RETRY:
            raise NoSocket(reply.message.rstrip("."), busy=True, wait_s=retry_after_s(reply))
        if isinstance(reply, Error):
            raise ClientError.of(reply)
