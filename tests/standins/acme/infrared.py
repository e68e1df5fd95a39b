"""An infrared blaster, through which real integrations send their keys."""

from homeassistant.components.infrared import InfraredEmitterEntity

from .device import Device, platform


class Blaster(Device, InfraredEmitterEntity):
    async def async_send_command(self, command):
        await self.command("key")


async_setup_entry = platform("infrared", Blaster)
