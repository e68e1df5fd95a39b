"""Limits what one scope stores, so that a flood cannot fill the disk."""

from contextlib import suppress
from dataclasses import replace

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.start import async_at_started

from ...core.model.messages import Request
from ...core.rules.folding import not_kept_while_full
from ...store import Changes, StoreError, Transaction
from ...store.sizes import bytes_by_scope
from ..admin.monitor import Monitor
from ..background import Timer, start_task
from ..storage.access import Access

MAX_SCOPE_SIZE = 128 * 1024 * 1024
# The scopes are measured each time that this share of the limit has been written.
_STEP = 1 / 32
# How soon a full scope is measured again after a change.
_RECHECK = 5


def _full_scopes(tx: Transaction) -> dict[str, int]:
    return {
        scope: not_kept_while_full(tx, scope)
        for scope, size in bytes_by_scope(tx).items()
        # The next measurement would come too late.
        if size > MAX_SCOPE_SIZE * (1 - _STEP)
    }


class Room:
    """Measures in the background, so that a claim only looks at memory."""

    def __init__(self, hass: HomeAssistant, access: Access, monitor: Monitor) -> None:
        """Begin with room in every scope."""
        self._hass = hass
        self._access = access
        self._monitor = monitor
        # The scopes that are full, and how many deliveries each has not kept.
        self.full: dict[str, int] = {}
        self._written = 0
        self._measuring = self._again = False
        self._timer = Timer(hass, self._measure)

    def start(self) -> CALLBACK_TYPE:
        """Measure whenever the store opens, and return the way to stop."""
        stop_access = self._access.listen(self._measure)
        stop_monitor = self._monitor.listen(self._recheck_soon)
        # Measuring any sooner would delay the start of Home Assistant.
        stop_waiting = async_at_started(self._hass, self._measure)

        def stop() -> None:
            stop_waiting()
            stop_access()
            stop_monitor()
            self._timer.clear()

        return stop

    def fit(self, request: Request) -> Request:
        """Return a request with as much of its delivery as its scope can keep."""
        # Clean-up that could not be resumed would not begin.
        if request.scope not in self.full or request.policy.always_finish:
            return request
        delivery = replace(request.delivery, saved=None, payload=None, no_room=True)
        return replace(request, delivery=delivery)

    def note(self, changes: Changes) -> None:
        """Count the bytes of a commit, and measure the scopes again if needed."""
        self._written += changes.kept_bytes
        if self._written >= MAX_SCOPE_SIZE * _STEP:
            self._measure()
        elif changes.kept_bytes:
            self._recheck_soon()

    @callback
    def _recheck_soon(self) -> None:
        if self.full and not self._timer.is_set:
            self._timer.set(_RECHECK)

    @callback
    def _measure(self, _: object = None) -> None:
        self._timer.clear()
        self._written, self._again = 0, True
        if not self._measuring:
            self._measuring = True
            start_task(self._hass, self._read(), "room")

    async def _read(self) -> None:
        try:
            with suppress(StoreError):
                while self._again:
                    self._again = False
                    if (full := await self._access.scan(_full_scopes)) != self.full:
                        self.full = full
                        self._monitor.refresh_soon()
        finally:
            self._measuring = False
