"""A TCP proxy in front of our PostgreSQL, which fails as networks do."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from . import LOOPBACK
from .loop import LoopThread
from .ports import Port

_COMMITTED = b"COMMIT\0"


@dataclass(eq=False)
class _Link:
    client: asyncio.StreamWriter
    server: asyncio.StreamWriter
    doomed: bool = False
    silent: bool = False

    def close(self) -> None:
        self.client.transport.abort()
        self.server.transport.abort()


class Proxy:
    """Passes bytes to a loopback port. `faults` counts the faults that have struck."""

    def __init__(self, target: int) -> None:
        """Listen on a free port."""
        self._target = target
        self._port = Port()
        self.port = self._port.number
        self.faults = 0
        self._lose_after: bytes | None = None
        self._stall_at: bytes | None = None
        self._refusing = False
        self._links: set[_Link] = set()
        self._thread = LoopThread("proxy")
        self._server = self._thread.run(
            asyncio.start_server(self._serve, LOOPBACK, self.port)
        )

    def __enter__(self) -> Self:
        """Return the running proxy."""
        return self

    def __exit__(self, *_: object) -> None:
        """Stop for good."""
        self._thread.run(self._cut(for_good=True))
        self._thread.close()
        self._port.release()

    def through(self, url: str) -> str:
        """Return the address of a database by way of the proxy."""
        return url.replace(f":{self._target}/", f":{self.port}/")

    def lose_commit_answer(self, after: str) -> None:
        """Let the next transaction that sends this text commit, and cut its line."""
        self._lose_after = after.encode()

    def stall(self, at: str) -> None:
        """Keep the next line that carries this text open, but silent from there."""
        self._stall_at = at.encode()

    def refuse(self) -> None:
        """Drop each new connection until `mend`."""
        self._refusing = True

    def cut(self) -> None:
        """Drop all connections, and each new one until `mend`."""
        self.refuse()
        self._thread.run(self._cut())

    def mend(self) -> None:
        """Let new connections pass."""
        self._refusing = False

    async def _cut(self, *, for_good: bool = False) -> None:
        if for_good:
            self._server.close()
        for link in self._links:
            link.close()

    async def _serve(
        self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError):
            if not self._refusing:
                from_server, to_server = await asyncio.open_connection(
                    LOOPBACK, self._target
                )
                self._links.add(link := _Link(to_client, to_server))
                await asyncio.gather(
                    self._up(link, from_client), self._down(link, from_server)
                )
                self._links.discard(link)
        to_client.transport.abort()

    async def _up(self, link: _Link, reader: asyncio.StreamReader) -> None:
        with suppress(OSError):
            while data := await reader.read(2**20):
                if self._lose_after and self._lose_after in data:
                    self._lose_after, link.doomed = None, True
                if link.silent:
                    continue
                if self._stall_at and self._stall_at in data:
                    # The server is left with half a message.
                    data = data[: data.index(self._stall_at)]
                    self._stall_at, link.silent = None, True
                    self.faults += 1
                link.server.write(data)
        # Over a dead line, neither end hears that the other has gone.
        if not link.silent:
            link.close()

    async def _down(self, link: _Link, reader: asyncio.StreamReader) -> None:
        with suppress(OSError):
            while data := await reader.read(2**20):
                if link.doomed and _COMMITTED in data:
                    self.faults += 1
                    break
                if not link.silent:
                    link.client.write(data)
        if not link.silent:
            link.client.close()
            link.server.close()
