"""Look up, count, forget and purge keys."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import batched
import math
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from ...core.decisions import decide
from ...core.model.events import ChangeTtl, Forget, Hindrance, Purge
from ...core.model.keys import Key, operation_id
from ...core.model.messages import Event
from ...store import StoreError, Transaction
from ...store.agenda import CHUNK
from ...store.history import (
    CHUNK as ENTRIES_IN_CHUNK,
    excess_entries,
    remove_entries,
    remove_old,
)
from ...store.reports import key_counts
from ...store.shrinking import shrink
from ...store.upkeep import drop_unused_values, expired_keys, held_keys, purge_leftovers
from ..background import call_later, start_task
from ..live.refusals import Refusals
from ..storage.access import Access
from .views import operation_view

_PURGE_INTERVAL = timedelta(hours=6)
# For an installation that is restarted more often than that.
_FIRST_PURGE = 15 * 60
# If the clock was ahead and steps back, the keys that seemed expired are still there.
_PURGE_GRACE = 24 * 3600
_REFUSALS_SHOWN = 10
# The next item of a loop may need the same trigger a moment later.
_VALUE_LIFE = 60


class Keys:
    """Reads and removes keys. An expired key counts as absent, even before a purge."""

    def __init__(self, hass: HomeAssistant, access: Access, refusals: Refusals) -> None:
        """Take the way to the store."""
        self._hass = hass
        self._access = access
        self._refusals = refusals
        self._dropping = self._trimming = False
        self._recorded = 0

    def start(self) -> CALLBACK_TYPE:
        """Purge from time to time, and return the way to stop."""
        first = call_later(self._hass, _FIRST_PURGE, self._tidy)
        later = async_track_time_interval(
            self._hass, self._tidy, _PURGE_INTERVAL, cancel_on_shutdown=True
        )

        def stop() -> None:
            first()
            later()

        return stop

    def drop_unused_values_soon(self) -> None:
        """Delete the large values that finished work has left, in a minute."""

        async def drop(_: datetime) -> None:
            self._dropping = False
            with suppress(StoreError):
                await self._access.write(drop_unused_values)
                await self._shrink()

        if not self._dropping:
            self._dropping = True
            call_later(self._hass, _VALUE_LIFE, drop)

    def note_recorded(self, count: int) -> None:
        """Count new history entries, and now and then remove those over the limit."""
        self._recorded += count
        if self._recorded >= ENTRIES_IN_CHUNK // 2 and not self._trimming:
            self._recorded, self._trimming = 0, True
            start_task(self._hass, self._trim_history(), "history")

    async def _trim_history(self) -> None:
        try:
            with suppress(StoreError):
                excess = await self._access.scan(excess_entries)
                for ids in batched(excess, ENTRIES_IN_CHUNK, strict=False):
                    await self._access.write(partial(remove_entries, ids=ids))
        finally:
            self._trimming = False

    async def _tidy(self, _: datetime) -> None:
        with suppress(StoreError):
            await self.purge(None, _PURGE_GRACE)
            if self._access.clock.doubtful_lead():
                return
            await self._access.write(purge_leftovers)
            while await self._access.write(remove_old):
                pass
            await self._shrink()

    async def _shrink(self) -> None:
        """Give free space back to the disk, for as long as that gains any."""
        before = math.inf
        while 0 < (free := await self._access.write(shrink)) < before:
            before = free

    async def lookup(self, scope: str, key: Key) -> dict[str, Any]:
        """Return the record of a key, and the deliveries refused as duplicates."""
        id_ = operation_id(scope, key)

        def read(tx: Transaction) -> dict[str, Any]:
            operation = tx.operation(id_)
            if operation is None or not operation.live(tx.now):
                return {"exists": False, "state": None}
            return {"exists": True, **operation_view(operation)}

        refused = await self._refusals.recent(id_, _REFUSALS_SHOWN)
        return await self._access.read(read, id_) | {"refused": refused}

    async def stats(self, scope: str | None) -> dict[str, int]:
        """Count the live keys."""
        counts = await self._access.scan(partial(key_counts, scope=scope))
        return {"total": sum(counts.values()), **counts}

    async def forget(self, scope: str, key: Key) -> bool | Hindrance:
        """Free a key, and return whether the key was live."""
        id_ = operation_id(scope, key)
        return await self._access.decide(Forget(id_, scope))

    async def change_ttl(self, scope: str, ttl: float) -> None:
        """Give the keys that a scope holds another life."""
        await self._for_each(
            partial(held_keys, scope=scope), partial(ChangeTtl, ttl=ttl)
        )

    async def purge(self, scope: str | None, grace: float = 0) -> int:
        """Remove expired keys, and count them."""
        grace += self._access.clock.doubtful_lead()
        find = partial(expired_keys, grace=grace, scope=scope)
        return sum(await self._for_each(find, Purge))

    async def _for_each[T](
        self,
        find: Callable[..., tuple[list[str], str | None]],
        event: Callable[[list[str]], Event[T]],
    ) -> list[T]:
        """Apply an event to keys, a few at a time, so that claims pass in between."""

        def apply(tx: Transaction, ids: list[str]) -> T:
            tx.preload(ids)
            return decide(tx, event(ids))

        answers = []
        after: str | None = ""
        while after is not None:
            ids, after = await self._access.scan(partial(find, after=after))
            answers += [
                await self._access.write(partial(apply, ids=list(chunk)))
                for chunk in batched(ids, CHUNK, strict=False)
            ]
        return answers
