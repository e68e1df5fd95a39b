"""Keep the SQLite file whole while a backup copies it. Claims go on meanwhile."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path
import sqlite3

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN
from .engine import DATA_ENGINE
from .engine.storage.connecting import local_file

_READER: HassKey[ExitStack] = HassKey(f"{DOMAIN}_backup")


def _begin_reading(path: Path, stack: ExitStack) -> None:
    # An error here would fail the user's whole backup.
    with suppress(sqlite3.Error):
        uri = f"{path.as_uri()}?mode=ro"
        reader = sqlite3.connect(uri, uri=True, check_same_thread=False)
        stack.enter_context(closing(reader))
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM sqlite_master").fetchall()


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Hold a read open, so that SQLite keeps every later change in its log alone."""
    if (engine := hass.data.get(DATA_ENGINE)) and not engine.access.shared:
        await engine.access.history.flush()
        await engine.refusals.flush()
        await engine.scrubber.flush()
    stack = hass.data.setdefault(_READER, ExitStack())
    await hass.async_add_executor_job(_begin_reading, local_file(hass), stack)


async def async_post_backup(hass: HomeAssistant) -> None:
    """Let the log be folded into the file again."""
    if (stack := hass.data.pop(_READER, None)) is not None:
        await hass.async_add_executor_job(stack.close)
