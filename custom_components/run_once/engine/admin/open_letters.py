"""Keeps a brief of each open letter in memory, for all who tell a person."""

import asyncio
from collections import Counter
from collections.abc import Sequence, Set
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import batched

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from ...const import DOMAIN
from ...core.rules.telling import Brief, brief_of
from ...store import Changes, StoreError, Transaction
from ...store.agenda import CHUNK
from ...store.reports import LetterFilter, letter_ids
from ..background import Timer, start_task
from ..storage.access import Access
from .monitor import Monitor

# A letter of this instance is new or has changed, and is not held back any more.
SIGNAL_DUE: SignalType[Brief] = SignalType(f"{DOMAIN}_letter_due")


def _briefs(tx: Transaction, ids: Sequence[str]) -> dict[str, Brief | None]:
    briefs = {}
    for id_ in ids:
        letter = tx.letter(id_)
        briefs[id_] = brief_of(letter) if letter else None
        # Each letter may hold a large body.
        tx.forget()
    return briefs


class OpenLetters:
    """Follows this instance's commits, and reads only the letters that others wrote.

    `urgent`, `due_scopes` and `owing_fallback` are up to date for the monitor's
    listeners.
    """

    def __init__(self, hass: HomeAssistant, access: Access, monitor: Monitor) -> None:
        """Begin with no letters."""
        self._hass = hass
        self._access = access
        self._monitor = monitor
        self._briefs: dict[str, Brief] = {}
        self.urgent: list[Brief] = []
        self.owing_fallback: list[Brief] = []
        self.due_scopes: set[str] = set()
        self._counts: dict[str, int] = {}
        # The held letters that this instance is to tell of.
        self._held: set[str] = set()
        self._saved_during_read: set[str] = set()
        self._reading = asyncio.Lock()
        self._has_changed = self._was_read = False
        self._timer = Timer(hass, self._on_timer)

    def start(self) -> CALLBACK_TYPE:
        """Follow the monitor, and return the way to stop."""
        stop_listening = self._monitor.listen(self._sum_up)
        self._sum_up()

        def stop() -> None:
            stop_listening()
            self._timer.clear()
            # The entry may come back with another database.
            self._briefs, self._has_changed, self._was_read = {}, True, False

        return stop

    @property
    def ids(self) -> Set[str]:
        """The ids of the open letters."""
        return self._briefs.keys()

    def note(self, changes: Changes) -> None:
        """Follow a commit."""
        for id_, saved in changes.briefs.items():
            brief = saved.after(self._briefs.get(id_)) if saved else None
            if self._reading.locked():
                self._saved_during_read.add(id_)
            if self._keep(id_, brief):
                self._monitor.refresh_soon()
                if brief is not None:
                    self._announce(brief)

    async def due(self) -> list[Brief]:
        """Return the open letters that are not held back, oldest first."""
        await self._read()
        now = self._access.now()
        briefs = (brief for brief in self._briefs.values() if brief.held_until <= now)
        return sorted(briefs, key=lambda brief: (brief.created_at, brief.id))

    def _keep(self, id_: str, brief: Brief | None) -> bool:
        """Keep or drop a brief, and return whether that is a change."""
        if brief == self._briefs.get(id_):
            return False
        if brief is None:
            del self._briefs[id_]
        else:
            self._briefs[id_] = brief
        self._has_changed = True
        return True

    def _announce(self, brief: Brief) -> None:
        if brief.held_until > self._access.now():
            self._held.add(brief.id)
        else:
            self._held.discard(brief.id)
            async_dispatcher_send(self._hass, SIGNAL_DUE, brief)

    async def _read(self) -> None:
        """Add the letters that are only in the store, and drop those that are not."""
        async with self._reading:
            saved = self._saved_during_read = set[str]()
            ids = await self._access.scan(partial(letter_ids, selection=LetterFilter()))
            found: dict[str, Brief | None] = dict.fromkeys(self._briefs.keys() - ids)
            for chunk in batched(ids - self._briefs.keys(), CHUNK, strict=False):
                found |= await self._access.scan(partial(_briefs, ids=chunk))
            for id_, brief in found.items():
                if id_ in saved or not self._keep(id_, brief) or self._was_read:
                    continue
                # The process that wrote these may have ended before it told anybody.
                if brief is not None and (brief.is_urgent or brief.held_until):
                    self._announce(brief)
            self._was_read = True
        if self._has_changed:
            self._monitor.refresh_soon()

    async def _catch_up(self) -> None:
        with suppress(StoreError):
            await self._read()

    @callback
    def _sum_up(self) -> None:
        if not self._monitor.available:
            return
        if self._has_changed:
            self._sort()
        if self._counts == self._monitor.overview.letters_by_scope:
            self._was_read = True
        elif not self._reading.locked():
            start_task(self._hass, self._catch_up(), "open letters")

    def _sort(self) -> None:
        self._has_changed = False
        now, briefs = self._access.now(), self._briefs.values()
        self._counts = dict(Counter(brief.scope for brief in briefs))
        self.urgent = [brief for brief in briefs if brief.is_urgent]
        self.owing_fallback = [brief for brief in briefs if brief.fallback]
        self.due_scopes = {brief.scope for brief in briefs if brief.held_until <= now}
        held, self._held = self._held, set()
        for id_ in held & self._briefs.keys():
            self._announce(self._briefs[id_])
        self._timer.clear()
        if ends := [brief.held_until for brief in briefs if brief.held_until > now]:
            self._timer.set(min(ends) - now)

    @callback
    def _on_timer(self, _: datetime) -> None:
        self._has_changed = True
        self._monitor.refresh_soon()
