"""Remembers changes of the time zone, so that a period does not begin again."""

from datetime import datetime, tzinfo
from typing import TypedDict

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers.storage import Store as File
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN
from ..core.model.periods import Period, ZoneChange
from .background import start_task

# No period is longer.
_MONTH = 32 * 24 * 3600


class _Saved(TypedDict):
    zone: str
    # When the zone changed, and what it was until then. The oldest is first.
    changes: list[tuple[float, str]]


class TimeZones:
    """The present time zone, and the time zones that were recently in use."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Name the file."""
        self._hass = hass
        self._file = File[_Saved](hass, 1, f"{DOMAIN}.time_zone", atomic_writes=True)
        self._zone: tzinfo | None = None
        self._changes: list[ZoneChange] = []

    async def start(self) -> None:
        """Note each change of time zone, including a change during the restart."""
        if saved := await self._file.async_load():
            self._zone = await dt_util.async_get_time_zone(saved["zone"])
            self._changes = [
                ZoneChange(at, zone)
                for at, name in saved["changes"]
                if (zone := await dt_util.async_get_time_zone(name))
            ]
        self._note_change()
        self._hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, self._note_change)

    def label(self, period: Period, moment: datetime) -> str:
        """Name the period that holds a local moment."""
        # Home Assistant announces a change only after it has saved it.
        self._note_change()
        return period.label(moment, self._changes)

    @callback
    def _note_change(self, _: Event | None = None) -> None:
        before, self._zone = self._zone, dt_util.get_default_time_zone()
        if str(before) == str(self._zone):
            return
        if before is not None:
            now = dt_util.utcnow().timestamp()
            recent = [
                change for change in self._changes if abs(now - change.at) < _MONTH
            ]
            self._changes = [*recent, ZoneChange(now, before)]
        changes = [(change.at, str(change.before)) for change in self._changes]
        saved = _Saved(zone=str(self._zone), changes=changes)
        start_task(self._hass, self._file.async_save(saved), "time zone")


DATA_TIME_ZONES: HassKey[TimeZones] = HassKey(f"{DOMAIN}_time_zones")
