"""However frames fall into reads, `Socket` finds the messages that `websockets` would."""

import asyncio
import random
from unittest.mock import Mock

import pytest
from websockets import Frame, Opcode
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from soliracer_server.net.websocket import Socket


def opened():
    """A socket after its handshake, the client's end, and what the socket has written since."""
    client, written = ClientProtocol(parse_uri("ws://localhost/ws"), max_size=None), []
    socket = Socket(lambda *_: None, Mock())
    state = {"is_closing.return_value": False, "get_write_buffer_size.return_value": 0}
    socket.connection_made(Mock(write=written.append, **state))
    client.send_request(client.connect())
    socket.data_received(b"".join(client.data_to_send()))
    client.receive_data(written.pop())
    client.events_received()
    return socket, client, written


async def received(socket, reads):
    """The messages, and how many of them were offered to the shortcut."""
    messages, offered = [], []

    async def receive():
        while True:
            messages.append(await socket.receive(lambda message: bool(offered.append(message))))

    task = asyncio.create_task(receive())
    for data in (*reads, None):
        await asyncio.sleep(0)
        if data:
            socket.data_received(data)
    task.cancel()
    return messages, len(offered)


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.mark.parametrize("seed", range(5))
async def test_messages_come_whole_however_they_are_cut_up(seed):
    rng, sent, reads = random.Random(seed), [], []
    for _ in range(60):
        sent.append(text := rng.randbytes(rng.choice((0, 1, 60, 125, 126, 300))))
        data = masked(Opcode.TEXT, text)
        cut = rng.randrange(len(data))
        pieces = masked(Opcode.TEXT, text[:cut], fin=False), masked(Opcode.CONT, text[cut:])
        ping = masked(Opcode.PING, b"?")
        ways = [data], [data[:cut], data[cut:]], [data + ping], [pieces[0], ping, pieces[1]]
        reads += rng.choice(ways)
    sent.append(b"last")
    socket, _, _ = opened()
    assert (await received(socket, reads))[0] == sent[:-1]
    assert await received(socket, [masked(Opcode.TEXT, b"last")]) == ([b"last"], 1)


async def test_a_read_that_only_looks_like_a_frame_is_not_taken_for_one():
    inner = masked(Opcode.TEXT, b"inner")
    head = bytes((0x81, 0x80 + len(inner), 0, 0, 0, 0))
    assert await received(opened()[0], [head, inner]) == ([inner], 0)


async def test_a_new_message_among_fragments_breaks_the_protocol():
    socket, _, _ = opened()
    socket.data_received(masked(Opcode.TEXT, b"", fin=False))
    task = asyncio.create_task(socket.receive(lambda _: True))
    await asyncio.sleep(0)
    socket.data_received(masked(Opcode.TEXT, b"new"))
    assert await task is None


async def test_text_of_every_size_is_framed_as_a_client_reads_it():
    socket, client, written = opened()
    texts = [b"x" * size for size in (0, 125, 126, 2**16 - 1, 2**16)]
    socket.send(texts[0])
    socket.send(*texts[1:])
    client.receive_data(b"".join(written))
    assert [frame.data for frame in client.events_received()] == texts
