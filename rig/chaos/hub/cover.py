"""Garage doors, each of which is either to be closed or to be opened."""

from typing import Any

from homeassistant.components.cover import CoverDeviceClass, CoverEntity

from . import Device, platform


class Door(Device, CoverEntity):
    """A garage door."""

    _attr_device_class = CoverDeviceClass.GARAGE

    @property
    def is_closed(self) -> bool:
        """Whether the door is down."""
        return self.reported == "closed"

    @property
    def is_closing(self) -> bool:
        """Whether the door moves down."""
        return self.reported == "closing"

    @property
    def is_opening(self) -> bool:
        """Whether the door moves up."""
        return self.reported == "opening"

    async def async_close_cover(self, **kwargs: Any) -> None:
        """Send the command."""
        await self.send()

    async def async_open_cover(self, **kwargs: Any) -> None:
        """Send the command."""
        await self.send()


async_setup_platform = platform("cover", Door)
