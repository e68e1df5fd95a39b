"""Bulbs, which are off at first."""

from typing import Any

from homeassistant.components.light import ColorMode, LightEntity

from . import Device, platform


class Bulb(Device, LightEntity):
    """A bulb with a dimmer on the wall."""

    _attr_color_mode = ColorMode.BRIGHTNESS
    _attr_supported_color_modes = {ColorMode.BRIGHTNESS}  # noqa: RUF012

    @property
    def is_on(self) -> bool:
        """Whether the bulb is on."""
        return self.reported in ("on", "dim")

    @property
    def brightness(self) -> int:
        """How bright the bulb is when it is on."""
        return 100 if self.reported == "dim" else 255

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Send the command."""
        await self.send()

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Do nothing, since people say this only to a bulb that is off."""


async_setup_platform = platform("light", Bulb)
