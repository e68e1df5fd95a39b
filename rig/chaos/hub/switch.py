"""Relays, which are off at first."""

from typing import Any

from homeassistant.components.switch import SwitchEntity

from . import Device, platform


class Relay(Device, SwitchEntity):
    """The relay of a pump, or of something that is toggled."""

    @property
    def is_on(self) -> bool:
        """Whether the relay is on."""
        return self.reported == "on"

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Send the first command."""
        await self.switch_on()

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Send the last command, which for a toggle is the same."""
        await self.send(-1)


async_setup_platform = platform("switch", Relay)
