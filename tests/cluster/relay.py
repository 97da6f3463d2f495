"""A loopback go-between for a server and PostgreSQL, at which the network can misbehave."""

import socket
import threading
from contextlib import suppress

NOTIFICATION, READY = b"A", b"Z"


class Relay:
    def __init__(self, postgres):
        self.hints = []
        self.drops_hints = False
        self._upstream = postgres.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._marker, self._after = None, b""
        self._links = []

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        _hang_up(self._listener)
        for link in self._links:
            _hang_up(link.server, link.database)

    def url_for(self, url):
        port = self._listener.getsockname()[1]
        return url.replace(f":{self._upstream}/", f":{port}/") + "?sslmode=disable"

    def cut_reply_to(self, marker, after=b""):
        """Let the next request that holds `marker` run, and hang up in place of its reply.

        Its transaction must have sent `after`.
        """
        self._marker, self._after = marker, after

    def go_silent(self):
        """The present connections stay open and carry nothing, as when a machine vanishes."""
        for link in self._links:
            link.silent = True

    def _accept(self):
        with suppress(OSError):
            while True:
                server, _ = self._listener.accept()
                try:
                    link = _Link(server, socket.create_connection(("127.0.0.1", self._upstream)))
                except OSError:
                    _hang_up(server)
                    continue
                self._links.append(link)
                for pump in (self._up, self._down):
                    threading.Thread(target=link.run, args=[pump], daemon=True).start()

    def _up(self, link):
        transaction = b""
        while data := link.server.recv(65536):
            transaction = data if b"BEGIN" in data else transaction[-65536:] + data
            if self._marker and self._marker in data and self._after in transaction:
                self._marker, link.doomed = None, True
            if not link.silent:
                link.database.sendall(data)

    def _down(self, link):
        with link.database.makefile("rb") as stream:
            while len(head := stream.read(5)) == 5:
                kind, body = head[:1], stream.read(int.from_bytes(head[1:]) - 4)
                if kind == NOTIFICATION:
                    self.hints.append(body)
                if link.doomed and kind == READY:
                    return
                lost = link.doomed or link.silent or (kind == NOTIFICATION and self.drops_hints)
                if not lost:
                    link.server.sendall(head + body)


class _Link:
    def __init__(self, server, database):
        self.server, self.database = server, database
        self.doomed = self.silent = False
        for end in (server, database):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def run(self, pump):
        with suppress(OSError):
            pump(self)
        _hang_up(self.server, self.database)


def _hang_up(*sockets):
    for end in sockets:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
