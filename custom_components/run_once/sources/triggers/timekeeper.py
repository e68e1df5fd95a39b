"""Records until when Home Assistant was running, and makes up for the time between."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers.event import async_track_utc_time_change
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ...const import DOMAIN
from ...engine import Engine
from ...engine.background import call_later, start_task
from ...engine.storage.marker import Gap
from ...store.clock import local_time
from .catch_up import catch_up, deliver
from .memory import Memory
from .schedules import Schedule, TimeSchedule
from .states import StateWatch
from .watch import Uptime, Watch, catch_up_of

RECORD = "uptime"

_BEAT = 60
# Home Assistant spreads the triggers of one second over its first half.
_SPREAD = 1
_ASK_AGAIN = 30


class Timekeeper:
    """Notes each minute, and after each scheduled time, that nothing was missed."""

    def __init__(
        self, engine: Engine, memory: Memory, watches: Callable[[], list[Watch]]
    ) -> None:
        """Read how far the previous process came."""
        self._engine = engine
        self._hass = engine.hass
        self._memory = memory
        self._watches = watches
        now = local_time()
        self.uptime = Uptime(*memory.get(RECORD) or (now, now))
        self.has_started = False
        self._last_beat = dt_util.utcnow()
        self._undo: dict[str, CALLBACK_TYPE] = {}

    @callback
    def start(self, schedules: list[Schedule]) -> None:
        """Catch up once Home Assistant has started. Its triggers listen from now on."""
        hass = self._hass
        self.has_started = True
        since = {}
        for schedule in schedules:
            if (start := schedule.begin_catch_up(self.uptime.seen_until)) is None:
                schedule.mark_caught_up()
            else:
                since[schedule] = start
        begin = partial(self._begin, since, hass.loop.time())

        @callback
        def started(_: HomeAssistant) -> None:
            task = hass.async_create_background_task(begin(), f"{DOMAIN} catch-up")
            self._undo["catch-up"] = partial(_cancel, task)

        self._undo["started"] = async_at_started(hass, started)
        self._undo["stop"] = hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, self._end)

    @callback
    def stop(self) -> None:
        """Cancel the timers, and any catching up."""
        while self._undo:
            self._undo.popitem()[1]()

    @callback
    def review(self) -> None:
        """Beat only while some trigger depends on the time."""
        needed = self.uptime.ready and any(
            isinstance(it, Schedule) or (isinstance(it, StateWatch) and it.duration)
            for it in self._watches()
        )
        if not needed:
            self._cancel("beat")
        elif not self._hass.is_stopping:
            # A new trigger did not miss what was due just before it.
            self._note(_BEAT)
            if "beat" not in self._undo:
                self._last_beat = dt_util.utcnow()
                self._undo["beat"] = async_track_utc_time_change(
                    self._hass, self._beat, second=_SPREAD
                )

    @callback
    def note_firing(self) -> None:
        """Note that a scheduled time was seen, once all its triggers have fired."""
        self._cancel("firing")
        if "beat" in self._undo:
            self._undo["firing"] = call_later(self._hass, _SPREAD, self._beat)

    async def _begin(self, since: dict[Schedule, float], listening_at: float) -> None:
        await self._engine.access.clock.wait_until_set()
        waited = timedelta(seconds=self._hass.loop.time() - listening_at)
        self.uptime.ready = True
        self.review()
        for watch in self._watches():
            if isinstance(watch, StateWatch):
                watch.go_on()
        await self._catch_up(since, dt_util.utcnow() - waited)

    async def _catch_up(
        self, since: dict[Schedule, float], until: datetime, _: datetime | None = None
    ) -> None:
        if left := await catch_up(self._engine, since, until):
            again = partial(self._catch_up, left, until)
            self._undo["again"] = call_later(self._hass, _ASK_AGAIN, again)
        else:
            self._engine.marker.close(Gap.MISSED_TIMES)

    @callback
    def _beat(self, _: datetime) -> None:
        start, self._last_beat = self._last_beat, dt_util.utcnow()
        before, after = dt_util.as_local(start), dt_util.as_local(self._last_beat)
        if before.utcoffset() != after.utcoffset():
            start_task(self._hass, self._run_skipped(start, self._last_beat), "skipped")
        self._note(_BEAT)

    async def _run_skipped(self, start: datetime, end: datetime) -> None:
        """Deliver the times of day that the clocks have just gone forward over."""
        skipped = [
            occurrence
            for watch in self._watches()
            if isinstance(watch, TimeSchedule)
            for occurrence in await watch.between(start, end)
            if occurrence.skipped
            and (end - occurrence.at).total_seconds()
            < catch_up_of(watch.trigger.automation)
        ]
        await deliver(self._hass, skipped)

    @callback
    def _end(self, _: Event) -> None:
        if "beat" in self._undo:
            self._note(0)
        self.stop()

    def _note(self, next_within: float) -> None:
        now = local_time()
        self._memory.set(RECORD, [round(now - _SPREAD, 2), round(now + next_within)])

    def _cancel(self, name: str) -> None:
        if undo := self._undo.pop(name, None):
            undo()


def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
