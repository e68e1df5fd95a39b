"""A file of named values that gets one line for each change.

Rewriting and syncing a whole file for each change would wear an SD card, and would take
longer the more the file holds.
"""

import asyncio
from contextlib import suppress
import json
import os
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.storage import STORAGE_DIR
from homeassistant.util.file import WriteError, write_utf8_file_atomic

from ...const import DOMAIN, LOGGER
from ..background import start_task

# The file is written afresh after so many appended lines, or so many bytes of them.
SPARE_LINES = 10_000
_SPARE_SIZE = 32 * 1024 * 1024


def _lines(values: dict[str, Any]) -> str:
    return "".join(f"{json.dumps(item)}\n" for item in values.items())


class AppendLog:
    """JSON values by name, in the order in which the names were first set."""

    def __init__(
        self, hass: HomeAssistant, name: str, *, version: int, pause: float
    ) -> None:
        """Name the file. After a failure, no write is tried for `pause` seconds."""
        self._hass = hass
        self._path = Path(hass.config.path(STORAGE_DIR, f"{DOMAIN}.{name}"))
        self._header = f"{json.dumps({'version': version})}\n"
        self._pause = pause
        self.values: dict[str, Any] = {}
        self._changes: dict[str, Any] = {}
        self._sync = False
        self._must_replace = False
        # Lines and bytes. None if the file must be replaced, since its end may be torn.
        self._appended: tuple[int, int] | None = None
        self._paused_until = 0.0
        self._writer: asyncio.Task[None] | None = None
        # Whether the write that takes the present changes, or the latest, succeeds.
        self._outcome: asyncio.Future[bool] = hass.loop.create_future()
        self._outcome.set_result(True)

    async def load(self) -> bool:
        """Read the file's whole lines. Return false if the file is no such log."""
        values = await self._hass.async_add_executor_job(self._read)
        self.values, self._appended = values or {}, None
        return values is not None

    @callback
    def set(self, name: str, value: Any, *, sync: bool = False) -> None:
        """Store a value, or remove the value if given None.

        A synced value survives a power cut.
        """
        if self.values.get(name) == value:
            return
        if value is None:
            del self.values[name]
        else:
            self.values[name] = value
        self._queue(name, value, sync)

    @callback
    def try_again(self) -> None:
        """End the pause after a failure, and write the changes that the file lacks."""
        if self._paused_until:
            self._paused_until = 0.0
            # After a failure any change replaces the whole file.
            self._queue("", None, sync=True)

    @callback
    def drop_old_lines(self) -> None:
        """Write the file afresh, so that no earlier value stays in its bytes."""
        if self._appended and self._appended[0]:
            self._must_replace = True
            self._queue("", None, sync=False)

    def _queue(self, name: str, value: Any, sync: bool) -> None:
        if not self._changes:
            self._outcome = self._hass.loop.create_future()
        self._changes[name] = value
        self._sync |= sync
        if self._writer is None or self._writer.done():
            self._writer = start_task(self._hass, self._write(), self._path.name)

    async def written(self) -> bool:
        """Wait until the changes so far are in the file.

        Return False if the write failed.
        """
        return await asyncio.shield(self._outcome)

    async def erase(self) -> None:
        """Forget every value, and delete the file."""
        if self._writer is not None:
            await self._writer
        self.values, self._appended = {}, None
        await self._hass.async_add_executor_job(self._delete)

    async def _write(self) -> None:
        # The run that the same event started goes first.
        await asyncio.sleep(0)
        while self._changes:
            changes, sync, outcome = self._changes, self._sync, self._outcome
            self._changes, self._sync = {}, False
            paused = self._hass.loop.time() < self._paused_until
            outcome.set_result(not paused and await self._try_to_write(changes, sync))

    async def _try_to_write(self, changes: dict[str, Any], sync: bool) -> bool:
        run = self._hass.async_add_executor_job
        lines, size = self._appended or (0, 0)
        worn = lines > SPARE_LINES or size > _SPARE_SIZE or not self.values
        worn, self._must_replace = worn or self._must_replace, False
        try:
            if self._appended is None or worn:
                await run(self._replace, dict(self.values))
                self._appended = 0, 0
            else:
                size += await run(self._append, changes, sync)
                self._appended = lines + len(changes), size
        except (OSError, WriteError) as err:
            LOGGER.warning("Cannot write %s: %s", self._path, err)
            self._paused_until = self._hass.loop.time() + self._pause
            self._appended = None
            await self._after_failure()
            return False
        return True

    async def _after_failure(self) -> None:
        """Handle a file that lacks the latest changes. By default the file is kept."""

    def _read(self) -> dict[str, Any] | None:
        values: dict[str, Any] = {}
        with suppress(OSError), self._path.open("rb") as file:
            if file.readline() != self._header.encode():
                return None
            for line in file:
                with suppress(ValueError, TypeError):
                    name, value = json.loads(line)
                    values[str(name)] = value
        return {name: value for name, value in values.items() if value is not None}

    def _replace(self, values: dict[str, Any]) -> None:
        self._path.parent.mkdir(exist_ok=True)
        text = self._header + _lines(values)
        write_utf8_file_atomic(str(self._path), text, private=True)

    def _append(self, changes: dict[str, Any], sync: bool) -> int:
        with self._path.open("a", encoding="utf-8") as file:
            size = file.write(_lines(changes))
            if sync:
                file.flush()
                os.fsync(file.fileno())
        return size

    def _delete(self) -> None:
        with suppress(OSError):
            self._path.unlink()
