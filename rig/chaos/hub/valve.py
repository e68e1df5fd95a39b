"""Valves, which are closed at first."""

from homeassistant.components.valve import ValveEntity, ValveEntityFeature

from . import Device, platform


class Valve(Device, ValveEntity):
    """A valve."""

    _attr_reports_position = False
    _attr_supported_features = ValveEntityFeature.OPEN | ValveEntityFeature.CLOSE

    @property
    def is_closed(self) -> bool:
        """Whether no water runs."""
        return self.reported != "on"

    async def async_open_valve(self) -> None:
        """Send the first command."""
        await self.switch_on()

    async def async_close_valve(self) -> None:
        """Send the last command."""
        await self.send(-1)


async_setup_platform = platform("valve", Valve)
