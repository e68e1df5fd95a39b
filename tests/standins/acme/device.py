"""A device whose commands are posted to the destination, under its entity id.

It obeys if the answer is 200, and stays as it is without a word if it is 202, like a
dead node of a mesh. If no answer comes, it raises as the radio integrations do.
"""

import asyncio

from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity import Entity, ToggleEntity

from . import post


class Device(Entity):
    _attr_should_poll = False

    def __init__(self, entity_id):
        self.entity_id = self._attr_unique_id = entity_id

    async def async_added_to_hass(self):
        self.hass.data["acme"][self.entity_id] = self
        if self.entity_id in self.platform.config_entry.data.get("away", ()):
            self._attr_available = False

    def set_available(self, available):
        self._attr_available = available
        self.async_write_ha_state()

    async def command(self, name, **changes):
        patient = self.entity_id in self.platform.config_entry.data.get("patient", ())
        try:
            async with asyncio.timeout(60 if patient else 2):
                response = await post(self.hass, self.entity_id, name)
        except TimeoutError as err:
            raise HomeAssistantError("The device did not respond") from err
        if response.status == 200:
            for attribute, value in changes.items():
                setattr(self, f"_attr_{attribute}", value)
            self.async_write_ha_state()


class OnOff(Device, ToggleEntity):
    _attr_is_on = False

    async def async_turn_on(self, **_):
        await self.command("on", is_on=True)

    async def async_turn_off(self, **_):
        await self.command("off", is_on=False)


def platform(domain, cls):
    """Return a platform's `async_setup_entry`."""

    async def async_setup_entry(hass, entry, add):
        add(cls(it) for it in entry.data["entities"] if it.startswith(f"{domain}."))

    return async_setup_entry
