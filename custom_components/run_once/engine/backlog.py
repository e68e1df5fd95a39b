"""Deliveries and outcomes that wait on the local disk until the store takes them."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Literal, TypedDict

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.storage import Store as File

from ..const import DOMAIN
from ..core.ending import end
from ..core.messages import Ending, Request
from ..core.recovery import catch_up
from ..store import Store, StoreError, codec
from ..store.clock import local_time
from .access import Access
from .background import start_task
from .refusals import Refusals

MAX_DELIVERIES = 10_000
MAX_SIZE = 32 * 1024 * 1024
_CHUNK = 250


class BacklogFullError(Exception):
    """No more deliveries can wait."""


class _Entry(TypedDict):
    kind: Literal["request", "ending"]
    # By this machine's clock, since the database's cannot be asked.
    at: float
    body: str


class Backlog:
    """Replaying an entry twice is harmless, so a crash while draining loses nothing."""

    def __init__(self, hass: HomeAssistant, access: Access, refusals: Refusals) -> None:
        """Name the file."""
        self.hass = hass
        self._access = access
        self._refusals = refusals
        # If the disk is full too, this logs an error and memory has to do.
        self._file = File[list[_Entry]](
            hass,
            1,
            f"{DOMAIN}.backlog",
            private=True,
            atomic_writes=True,
            serialize_in_event_loop=False,
        )
        self._entries: list[_Entry] = []
        self._size = 0
        self._draining = asyncio.Lock()
        self._saving = asyncio.Lock()
        self._changes = self._saved = 0
        access.listen(self._on_access)

    def __len__(self) -> int:
        """Return how many deliveries and outcomes wait."""
        return len(self._entries)

    async def load(self) -> None:
        """Read what an earlier process left."""
        self._entries = await self._file.async_load() or []
        self._size = sum(len(entry["body"]) for entry in self._entries)

    def keep(self, message: Request | Ending) -> asyncio.Task[None]:
        """Add to the backlog, and return the task that puts it on disk."""
        body = codec.dumps(message)
        # An outcome is never refused: there can be no more of them than of runs.
        if isinstance(message, Request) and (
            len(self._entries) >= MAX_DELIVERIES or self._size + len(body) > MAX_SIZE
        ):
            raise BacklogFullError
        kind: Literal["request", "ending"] = (
            "request" if isinstance(message, Request) else "ending"
        )
        self._entries.append({"kind": kind, "at": local_time(), "body": body})
        self._size += len(body)
        return start_task(self.hass, self._save_and_try(), "backlog")

    async def _save(self) -> None:
        """Put the entries on disk. Those who wait together share one write."""
        self._changes += 1
        wanted = self._changes
        async with self._saving:
            if self._saved < wanted:
                latest = self._changes
                await self._file.async_save(list(self._entries))
                self._saved = latest

    async def _save_and_try(self) -> None:
        await self._save()
        await self._try()

    @callback
    def _on_access(self) -> None:
        """Hand over what came while the store was being opened."""
        if self._entries and self._access.problem is None:
            start_task(self.hass, self._try(), "backlog")

    async def _try(self) -> None:
        try:
            await self.drain(self._access.store)
        except StoreError as err:
            self._access.went_down(err)

    async def drain(self, store: Store) -> None:
        """Hand the store what waits now, oldest first."""
        async with self._draining:
            # Waiting for later ones too would keep it shut under steady traffic.
            if not (left := len(self._entries)):
                return
            while chunk := self._entries[: min(left, _CHUNK)]:
                await asyncio.gather(*(self._apply(store, e) for e in chunk))
                del self._entries[: len(chunk)]
                self._size -= sum(len(entry["body"]) for entry in chunk)
                left -= len(chunk)
            await self._save()

    async def _apply(self, store: Store, entry: _Entry) -> None:
        if entry["kind"] == "ending":
            ending = codec.to_ending(entry["body"])
            await store.write(partial(end, ending=ending), ending.fence.operation_id)
            return
        request = codec.to_request(entry["body"])
        request = replace(
            request, queue=True, age=request.age + max(local_time() - entry["at"], 1e-3)
        )
        answer = await store.write(
            partial(catch_up, request=request), request.operation_id
        )
        if answer is not None:
            self._refusals.note(request, answer)
