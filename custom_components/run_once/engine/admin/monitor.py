"""Keeps the counts and breakers that people see in step with the store."""

from dataclasses import replace
from datetime import datetime

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ...const import BREAKER_PREFIX, DOMAIN, EVENT_BREAKER
from ...core.rules.breaker import Breaker, BreakerState
from ...store import Changes, StoreError
from ...store.reports import Overview, overview
from ..background import Timer, start_task
from ..storage.access import Access
from .views import breaker_view

# A burst of operations makes one state a second, not one each.
_QUIET_TIME = 1


class Monitor:
    """Caches the counts and breakers that entities and the panel show.

    It reads only when something has changed, so an idle store is left alone.
    """

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Begin with nothing to show."""
        self._hass = hass
        self._access = access
        self.overview = Overview({}, 0, 0, {})
        # False until the first read, and while the store is down.
        self.available = False
        self._listeners: list[CALLBACK_TYPE] = []
        self._announced: dict[str, tuple[BreakerState, bool]] = {}
        self._started = self._busy = self._stale = False
        self._quiet_timer = Timer(hass, self._rested)
        self._probe_timer = Timer(hass, self._publish)

    def listen(self, listener: CALLBACK_TYPE) -> CALLBACK_TYPE:
        """Call back whenever there may be something new to show."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def start(self) -> CALLBACK_TYPE:
        """Read the store, and return a function that stops the monitor."""
        self._started = True
        self.overview = Overview({}, 0, 0, {})
        stop_listening = self._access.listen(self._on_access)
        await self.refresh()

        def stop() -> None:
            stop_listening()
            self._started = self._busy = self.available = False
            self._quiet_timer.clear()
            self._probe_timer.clear()

        return stop

    @callback
    def _on_access(self) -> None:
        if self._access.problem is not None:
            # The quiet time would show a working store after calls have begun to fail.
            self.available = False
            self._publish()
        self.refresh_soon()

    def note(self, changes: Changes) -> None:
        """Follow a commit. A breaker is shown at once, so that no state is missed."""
        visible = False
        for breaker in changes.breakers:
            self.overview.breakers[breaker.name] = breaker
            visible |= self._announce(breaker)
        if visible:
            self._publish()
        if changes.letters or changes.agenda or changes.sleeps or changes.breakers:
            self.refresh_soon()

    @callback
    def refresh_soon(self) -> None:
        """Read the store now, or when the quiet time since the last read is over."""
        self._stale = True
        if self._started and not self._busy:
            self._busy = True
            start_task(self._hass, self._refresh_and_rest(), "monitor")

    async def _refresh_and_rest(self) -> None:
        self._stale = False
        await self.refresh()
        if self._started:
            self._quiet_timer.set(_QUIET_TIME)

    @callback
    def _rested(self, _: datetime) -> None:
        self._busy = False
        if self._stale:
            self.refresh_soon()

    async def refresh(self) -> None:
        """Read the store now."""
        before = dict(self.overview.breakers)
        try:
            read = await self._access.scan(overview)
        except StoreError:
            self.available = False
        else:
            # What was committed during the read is newer than what was read.
            newer = {
                name: breaker
                for name, breaker in self.overview.breakers.items()
                if breaker is not before.get(name)
                and (
                    name not in read.breakers
                    or breaker.version > read.breakers[name].version
                )
            }
            self.overview = replace(read, breakers=read.breakers | newer)
            self.available = True
        self._publish()

    def _announce(self, breaker: Breaker) -> bool:
        """Fire the event if a breaker is new to us or has changed, and say so."""
        now = self._access.now()
        status = breaker.state(now), breaker.paused
        before = self._announced.get(breaker.name)
        self._announced[breaker.name] = status
        if before is not None and before != status:
            data = {
                "breaker": breaker.name,
                # The logbook finds an entity's events by this.
                "entity_id": er.async_get(self._hass).async_get_entity_id(
                    "sensor", DOMAIN, f"{BREAKER_PREFIX}{breaker.name}:breaker"
                ),
                "previous_state": before[0].value,
            }
            self._hass.bus.async_fire(EVENT_BREAKER, data | breaker_view(breaker, now))
        return before != status

    @callback
    def _publish(self, _: datetime | None = None) -> None:
        if not self._started:
            return
        now = self._access.now()
        breakers = self.overview.breakers
        self._announced = {k: v for k, v in self._announced.items() if k in breakers}
        for breaker in breakers.values():
            self._announce(breaker)
        self._probe_timer.clear()
        # Nothing is written when a breaker becomes half open.
        waits = [
            at - now for b in breakers.values() if (at := b.next_probe) and at > now
        ]
        if waits:
            self._probe_timer.set(min(waits))
        for listener in list(self._listeners):
            listener()
