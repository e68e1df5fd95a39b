"""Has the database file scrubbed soon after work is closed, within a limit of wear."""

from contextlib import suppress
from datetime import datetime
from functools import partial
import math

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from ...const import LOGGER
from ...store import StoreError
from ...store.scrubbing import scrub
from ..background import Timer
from .access import Access

# Letters that are closed one after the other share a scrub.
_DELAY = 60
# Half an hour for each megabyte, so that at most 48 are rebuilt in a day.
_PAUSE_FOR_BYTE = 1800 / 2**20


class Scrubber:
    """Scrubs a minute after it is asked. A rebuild may have to wait for longer."""

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Begin with nothing to do."""
        self._hass = hass
        self._access = access
        self._due_at = math.inf
        self._may_rebuild_at = 0.0
        self._timer = Timer(hass, self._scrub)
        # Called at each scrub, for the other files that may keep an event's data.
        self.on_scrub: list[CALLBACK_TYPE] = []

    @callback
    def ask(self, delay: float = _DELAY) -> None:
        """Scrub after a delay, unless a scrub is due sooner."""
        if (due_at := self._hass.loop.time() + delay) < self._due_at:
            self._due_at = due_at
            self._timer.set(delay)

    async def flush(self) -> None:
        """Make the scrub that has been asked for, if any, now."""
        if self._timer.is_set:
            self._timer.clear()
            await self._scrub()

    async def _scrub(self, _: datetime | None = None) -> None:
        self._due_at = math.inf
        for listener in self.on_scrub:
            listener()
        now = self._hass.loop.time()
        job = partial(scrub, may_rebuild=now >= self._may_rebuild_at)
        # When the store opens again, the file itself says that the scrub is owed.
        with suppress(StoreError):
            result = await self._access.write(job)
            LOGGER.debug("The database file is scrubbed: %s", result)
            if result.rebuilt:
                self._may_rebuild_at = now + result.rebuilt * _PAUSE_FOR_BYTE
            if not result.is_log_empty:
                self.ask()
            elif result.awaits_rebuild:
                self.ask(max(self._may_rebuild_at - now, _DELAY))
