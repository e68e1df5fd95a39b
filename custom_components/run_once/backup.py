"""Keep the SQLite file whole while a backup copies it. Claims go on meanwhile."""

from contextlib import suppress

from homeassistant.core import HomeAssistant

from .engine import DATA_ENGINE
from .store import StoreError
from .store.databases import SQLite
from .store.upkeep import apply_checkpoints


async def _hold(hass: HomeAssistant, *, held: bool) -> None:
    access = hass.data[DATA_ENGINE].access
    if not isinstance(access.database, SQLite):
        return
    # Apart from the write, so that a store that is down learns of it when it reopens.
    access.database.checkpoints_held = held
    # An error here would fail the user's whole backup.
    with suppress(StoreError):
        await access.write(apply_checkpoints)


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Let only the write-ahead log grow, since any part of that is whole."""
    await _hold(hass, held=True)


async def async_post_backup(hass: HomeAssistant) -> None:
    """Fold the log into the file again."""
    await _hold(hass, held=False)
