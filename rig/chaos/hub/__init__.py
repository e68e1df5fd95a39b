"""An integration for the devices of a chaos run, whose states are at the destination.

A device shows only what the hub reports, whatever the hub answered to a command.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import aiohttp

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_platform import AddEntitiesCallback
from homeassistant.helpers.typing import ConfigType

_POLL = 0.25
_TIMEOUT = aiohttp.ClientTimeout(total=1)


class Hub:
    """The destination, which takes commands and reports the states that follow."""

    def __init__(self, hass: HomeAssistant, url: str) -> None:
        """Take the destination's address, and begin to ask for states."""
        self._session, self._url = async_get_clientsession(hass), url
        self.devices: list[Device] = []
        hass.async_create_background_task(self._poll(), "hub")

    async def post(self, name: str, **query: str) -> Any:
        """Return the answer to a request, or raise as a radio's integration does."""
        try:
            async with self._session.post(
                self._url + name, params=query, timeout=_TIMEOUT, raise_for_status=True
            ) as answer:
                return await answer.json()
        except (aiohttp.ClientError, TimeoutError) as err:
            raise HomeAssistantError("The hub did not take it") from err

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL)
            with suppress(HomeAssistantError):
                states = await self.post("states")
                for device in self.devices:
                    device.take_report(states[device.step].get(device.event))


class Device(Entity):
    """The device of one step of one event. It is unavailable until the hub answers."""

    _attr_should_poll = False
    _attr_available = False
    # What the hub reports; none until a command has moved the device.
    reported: str | None = None

    def __init__(self, hub: Hub, step: str, event: str, *, assumed: bool) -> None:
        """Take the name and the id of its effect."""
        self._hub, self.step, self.event = hub, step, event
        self._attr_assumed_state = assumed

    async def async_added_to_hass(self) -> None:
        """Listen to the hub."""
        self._hub.devices.append(self)

    async def send(self) -> None:
        """Send the device's only command."""
        await self._hub.post(self.step, id=self.event)

    def take_report(self, state: str | None) -> None:
        """Show the state that the hub reports."""
        if not self.available or state != self.reported:
            self._attr_available, self.reported = True, state
            self.async_write_ha_state()


def platform(
    domain: str, kind: type[Device]
) -> Callable[..., Coroutine[Any, Any, None]]:
    """Return a platform's `async_setup_platform`."""

    async def set_up(
        hass: HomeAssistant, config: ConfigType, add: AddEntitiesCallback, _: object
    ) -> None:
        if "hub" not in hass.data:
            hass.data["hub"] = Hub(hass, config["url"])
        hub, steps = hass.data["hub"], config["names"]
        devices = [
            kind(hub, step, id_, assumed=config["assumed_state"])
            for step in steps
            for id_ in config["ids"]
        ]
        for device in devices:
            device.entity_id = f"{domain}.{device.step}_{device.event}"
        add(devices)

    return set_up
