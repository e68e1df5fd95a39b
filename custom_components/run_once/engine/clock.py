"""Keeps the records' time right on a machine whose clock may be wrong.

A machine with no clock of its own boots at some time in the past, and a time server
corrects it later. So our time never begins before the latest time that we saved, and
a step of the wall clock moves the records that the wrong clock stamped.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

from homeassistant.const import EVENT_HOMEASSISTANT_CLOSE, EVENT_HOMEASSISTANT_STOP
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.storage import Store as File
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, LOGGER
from ..core.rules.clock_step import ClockStep
from ..store import StoreError
from ..store.clock import STEADY_CLOCK, is_synchronised, local_time
from ..store.restamping import has_open_work, restamp
from .background import start_task

if TYPE_CHECKING:
    from .storage.access import Access

_CHECK_INTERVAL = timedelta(seconds=2)
# While there is work, the saved time is at most this old.
_SAVE_INTERVAL = 60
# How long stored work waits for an unset clock.
PATIENCE = 15 * 60
# How long a time server that used to answer is waited for.
_SERVER_PATIENCE = 24 * 3600
# A boot takes at least so long, though an unset clock may show none of that.
_SHORTEST_BOOT = 30
# A purge trusts a small clock jump at once, and a large jump after this running time.
_BELIEVABLE_LEAP = 24 * 3600
_LONGEST_DOUBT = 3 * 24 * 3600


@dataclass(slots=True)
class _Saved:
    """The clock's state, saved for the next start."""

    at: float = 0
    # This machine has had a time server, so no answer means an unset clock.
    has_server: bool = False
    unset_since: float | None = None
    # The latest time that has surely come, by the database's clock.
    proven: float | None = None
    doubted_for: float = 0


class Clock:
    """Knows whether the wall clock is set, and follows the clock's steps."""

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Take the way to the records."""
        self._hass = hass
        self._access = access
        self._file = File[dict[str, Any]](
            hass, 1, f"{DOMAIN}.clock", atomic_writes=True
        )
        self._saved = _Saved()
        # Called after each step, with the ids of the operations that moved with it.
        self.on_step: list[Callable[[ClockStep, set[str]], None]] = []
        self._set = asyncio.Event()
        self._set.set()
        # The records from this time on were stamped by the clock as it runs now.
        self._since = 0.0
        # When the previous process was last known to run, and the gap until the start.
        self.stopped_at = self.off_for = 0.0
        # By the event loop's time.
        self._started_at = self._saved_at = self._proven_at = hass.loop.time()
        # Our own time is wrong. That outlasts the setting if the database is down.
        self._wrong = False
        self._was_put_forward = False
        self._holding = self._stepped = self._checking = self._busy = False

    async def start(self) -> None:
        """Continue from the saved time, if the wall clock shows an earlier time."""
        hass = self._hass
        self._saved = saved = _Saved(**await self._file.async_load() or {})
        wall = dt_util.utcnow().timestamp()
        is_unset = wall < saved.at or (saved.has_server and not is_synchronised())
        # With the interval added, no wait ends later than it would have, and no record
        # from before the boot lies in the future.
        ahead = max(saved.at + _SAVE_INTERVAL - wall, 0) if is_unset else 0
        wake = partial(hass.loop.call_soon_threadsafe, self._check, context=Context())
        STEADY_CLOCK.start(wake, ahead)
        self._since = wall + ahead
        self.stopped_at = saved.at or self._since
        self.off_for = self._since - self.stopped_at
        if is_unset:
            LOGGER.info("The clock is not set yet, so stored work waits for it")
            self._set.clear()
            self._wrong = self._holding = True
            self._since = saved.unset_since or self._since
        self._save()

        async_track_time_interval(
            hass, self._check, _CHECK_INTERVAL, cancel_on_shutdown=True
        )
        hass.bus.async_listen_once(EVENT_HOMEASSISTANT_STOP, self._save)
        hass.bus.async_listen_once(EVENT_HOMEASSISTANT_CLOSE, _stop)

    @property
    def is_set(self) -> bool:
        """Whether nothing says that the wall clock is wrong."""
        return self._set.is_set()

    async def wait_until_set(self) -> None:
        """Wait until the wall clock is set, or must be accepted without being set."""
        await self._set.wait()

    def is_before_start(self, moment: float) -> bool:
        """Whether a time was before Home Assistant last started."""
        return moment < self._since

    def hidden_since(self, moment: float) -> float:
        """Return how much time an unset clock hides, at least, since a moment."""
        hides = not (self.is_set or self._access.shared)
        return _SHORTEST_BOOT if hides and self.is_before_start(moment) else 0

    def missed_at(self, fired_at: float, overdue_by: float) -> float | None:
        """Return when an event was due, if a stop or an unset clock has made it late.

        Home Assistant's timers do not notice a correction, and fire late by as much.
        """
        if overdue_by and self._was_put_forward:
            return fired_at - overdue_by
        return fired_at if self.is_before_start(fired_at) else None

    def holds(self, arrived_at: float) -> bool:
        """Whether work is from before this boot, and its age cannot be known yet."""
        return self._holding and self.is_before_start(arrived_at)

    def doubtful_lead(self) -> float:
        """Return how far the clock has jumped ahead, until the new time is trusted.

        A long time switched off and a clock that is far ahead look the same at first.
        """
        saved, now = self._saved, self._access.now()
        elapsed = self._hass.loop.time() - self._proven_at
        self._proven_at += elapsed
        saved.proven = (saved.proven or now) + elapsed
        saved.doubted_for += elapsed
        if now - saved.proven < _BELIEVABLE_LEAP or saved.doubted_for > _LONGEST_DOUBT:
            saved.proven, saved.doubted_for = now, 0
        return now - saved.proven

    @callback
    def note_work(self) -> None:
        """Keep the saved time fresh, since a record has been written."""
        if not self._busy:
            self._busy = True
            if self._is_save_due():
                self._save()

    def _is_save_due(self) -> bool:
        return self._hass.loop.time() - self._saved_at >= _SAVE_INTERVAL

    @callback
    def _save(self, _: Event | None = None) -> None:
        saved = self._saved
        saved.at = local_time()
        saved.unset_since = self._since if self._wrong else None
        saved.has_server = is_synchronised() or (saved.has_server and self._wrong)
        self.doubtful_lead()
        self._saved_at = self._hass.loop.time()
        start_task(self._hass, self._file.async_save(asdict(saved)), "clock")

    @callback
    def _check(self, _: datetime | None = None) -> None:
        if not self._checking and not self._hass.is_stopping:
            self._checking = True
            start_task(self._hass, self._keep_up(), "clock")

    async def _keep_up(self) -> None:
        try:
            # Without the database, our time keeps its pace until a later check.
            with suppress(StoreError):
                await self._follow_wall_clock()
                await self._keep_saved_time()
        finally:
            self._checking = False

    async def _follow_wall_clock(self) -> None:
        lead, stepped = STEADY_CLOCK.compare()
        self._stepped |= stepped
        if self._holding and self._hass.loop.time() - self._started_at > PATIENCE:
            LOGGER.warning("The clock is still not set, and stored work goes on")
            self._holding = False
            self._access.announce()
        if not (self._may_be_believed() if self._wrong else lead):
            return
        try:
            if lead:
                await self._step(lead)
        finally:
            self._set.set()
        self._wrong = self._holding = False
        self._save()
        self._access.announce()

    def _may_be_believed(self) -> bool:
        """Whether an unset clock has been set, or has been waited for long enough."""
        patience = _SERVER_PATIENCE if self._saved.has_server else PATIENCE
        waited = local_time() - self._since
        return self._stepped or is_synchronised() or waited > patience

    async def _step(self, by: float) -> None:
        # What lies in the future after a step back was stamped by a wrong clock too.
        since = min(self._since, local_time() + by)
        step = ClockStep(by, since, corrects=by < 0 or self._wrong)
        self._was_put_forward |= by > 0 and step.corrects
        if self._access.shared:
            # Its records go by the server's clock, which a write compares with ours.
            STEADY_CLOCK.move(by)
            with suppress(StoreError):
                await self._access.write(lambda _: None)
        else:
            # With a time limit, a step could be committed and then made again.
            moved = await self._access.store.write(partial(restamp, step=step))
            # This runs before the writer is given its next jobs.
            STEADY_CLOCK.move(by)
            for listener in self.on_step:
                listener(step, moved)
        self._since = since + by
        LOGGER.info("The clock has stepped by %d seconds", by)

    async def _keep_saved_time(self) -> None:
        if not self._saved.has_server and is_synchronised():
            self._save()
        elif self._busy and self._is_save_due():
            self._save()
            self._busy = False
            if await self._access.read(has_open_work):
                self._busy = True


@callback
def _stop(_: Event) -> None:
    STEADY_CLOCK.stop()
