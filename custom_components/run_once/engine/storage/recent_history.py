"""The history of runs that have left nothing else to store, written in batches.

A commit for each such run would be most of what a house writes to its SD card.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from homeassistant.core import HomeAssistant, callback

from ...const import LOGGER
from ...core.model.history import CountedEntry, HistoryEntry
from ...core.rules.clock_step import ClockStep
from ...core.rules.moving import shifted
from ...store import StoreError, Transaction
from ...store.history import CHUNK
from ..background import Timer, start_task

if TYPE_CHECKING:
    from .access import Access

_LONGEST_WAIT = 300
# While the store is down, the busiest scopes' oldest entries make room for others.
_MOST_KEPT = 10_000


def _record(tx: Transaction, entries: list[HistoryEntry]) -> None:
    for entry in entries:
        tx.record(entry, is_news=False)


class RecentHistory:
    """Keeps entries in memory. Whoever reads the history calls `flush` first."""

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Begin with no entries."""
        self._hass = hass
        self._access = access
        self._entries: list[HistoryEntry] = []
        self._writing = asyncio.Lock()
        self._timer = Timer(hass, self.flush)
        access.listen(self._on_access)
        access.clock.on_step.append(self._on_clock_step)

    def add(self, entry: HistoryEntry) -> None:
        """Have an entry written within five minutes, or as soon as a batch is full."""
        self._entries.append(entry)
        if self._access.problem is not None:
            if len(self._entries) > _MOST_KEPT and not self._writing.locked():
                self._make_room()
        elif len(self._entries) >= CHUNK and not self._writing.locked():
            start_task(self._hass, self.flush(), "history")
        elif not self._timer.is_set:
            # Another instance cannot ask for the entries before it reads.
            wait = 0 if self._access.shared else _LONGEST_WAIT
            self._timer.set(wait)

    def _make_room(self) -> None:
        """Drop a tenth, since choosing the entries means going through them all."""
        entries, newer = self._entries, Counter[str]()
        ranks = {}
        for index in reversed(range(len(entries))):
            newer[entries[index].scope] += 1
            ranks[index] = newer[entries[index].scope]
        kept = sorted(ranks, key=ranks.__getitem__)[: _MOST_KEPT * 9 // 10]
        self._entries = [entries[index] for index in sorted(kept)]

    def has_scope(self, scope: str) -> bool:
        """Return whether an entry of a scope waits to be written."""
        return any(entry.scope == scope for entry in self._entries)

    async def flush(self, _: datetime | None = None) -> None:
        """Write the entries so far. If the store is down, keep them for its return."""
        self._timer.clear()
        # A reader that leaves must not cancel the write.
        await asyncio.shield(start_task(self._hass, self._write_all(), "history"))

    async def _write_all(self) -> None:
        async with self._writing:
            owed = len(self._entries)
            with suppress(StoreError):
                while owed > 0 or len(self._entries) >= CHUNK:
                    batch, owed = self._entries[:CHUNK], owed - CHUNK
                    await self._write(batch)
                    del self._entries[: len(batch)]

    async def _write(self, entries: list[HistoryEntry]) -> None:
        try:
            await self._access.write(partial(_record, entries=entries))
        except StoreError:
            raise
        except Exception:  # noqa: BLE001
            # An entry that no store accepts must not take the others with it.
            if half := len(entries) // 2:
                await self._write(entries[:half])
                await self._write(entries[half:])
            else:
                LOGGER.exception("The history of a run cannot be stored")

    @callback
    def _on_access(self) -> None:
        if self._entries and self._access.problem is None:
            start_task(self._hass, self.flush(), "history")

    def _on_clock_step(self, step: ClockStep, _: set[str]) -> None:
        for index, entry in enumerate(self._entries):
            if step.moves(counted := CountedEntry(entry, 0)):
                self._entries[index] = shifted(counted, step.by).entry
