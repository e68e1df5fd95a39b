"""The marker: tells the next start whether runs have acted without a record.

The file has a line of text while the records are complete, and is empty otherwise.
Emptying a file works on a full disk, where the records cannot be written.
"""

import asyncio
from contextlib import suppress
from enum import Enum, auto
import os
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util.file import WriteError, write_utf8_file_atomic

from ...const import DOMAIN, LOGGER
from ..background import start_task

_TEXT = "Run Once has a record of all that it has done.\n"


class Gap(Enum):
    """Why the records are not complete."""

    # A run of this process has acted, and its record is only in memory.
    MEMORY = auto()
    # The previous process left a gap, and its runs or missed times are not settled.
    EARLIER_RUNS = auto()
    MISSED_TIMES = auto()


class Marker:
    """Keeps the file empty for as long as there is any gap in the records."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Name the file."""
        self._hass = hass
        self._path = Path(hass.config.path(STORAGE_DIR, f"{DOMAIN}.complete"))
        self.gaps: set[Gap] = set()
        # What the file says; none if there is no file, as before the first start.
        self._says_complete: bool | None = None
        self._writing = asyncio.Lock()

    async def load(self) -> None:
        """Read the marker that the previous process left."""
        with suppress(OSError):
            stat = await self._hass.async_add_executor_job(self._path.stat)
            self._says_complete = stat.st_size > 0
        if self._says_complete is False:
            LOGGER.warning("Before this start, runs acted that could not be recorded")
            self.gaps = {Gap.EARLIER_RUNS, Gap.MISSED_TIMES}
        start_task(self._hass, self._write(), "marker")

    def open(self, gap: Gap) -> asyncio.Task[None]:
        """Note a gap, and return the task that empties the file."""
        self.gaps.add(gap)
        return start_task(self._hass, self._write(), "marker")

    def close(self, gap: Gap) -> None:
        """Note that a gap has been filled."""
        if gap in self.gaps:
            self.gaps.remove(gap)
            start_task(self._hass, self._write(), "marker")

    async def _write(self) -> None:
        async with self._writing:
            if (complete := not self.gaps) != self._says_complete:
                with suppress(OSError, WriteError):
                    await self._hass.async_add_executor_job(self._put, complete)
                    self._says_complete = complete

    def _put(self, complete: bool) -> None:
        if complete:
            self._path.parent.mkdir(exist_ok=True)
            write_utf8_file_atomic(str(self._path), _TEXT)
        else:
            with self._path.open("wb") as file:
                # Or a power cut would bring the text back.
                os.fsync(file.fileno())
