"""Bulbs, which are off at first."""

from typing import Any

from homeassistant.components.light import ColorMode, LightEntity

from . import Device, platform


class Bulb(Device, LightEntity):
    """A bulb."""

    _attr_color_mode = ColorMode.ONOFF
    _attr_supported_color_modes = {ColorMode.ONOFF}  # noqa: RUF012

    @property
    def is_on(self) -> bool:
        """Whether the bulb is on."""
        return self.reported == "on"

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Send the command."""
        await self.send()


async_setup_platform = platform("light", Bulb)
