"""An integration for the devices of a chaos run, whose states are at the destination.

A device shows only what the hub reports, whatever the hub answered to a command.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import product
import math
import time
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
_AWAY = "away"


class Hub:
    """The destination, which takes commands and reports the states that follow."""

    def __init__(self, hass: HomeAssistant, url: str) -> None:
        """Take the destination's address, and begin to ask for states."""
        self._session, self._url = async_get_clientsession(hass), url
        self.devices: list[Device] = []
        self.states: dict[str, dict[str, str]] = {}
        self.has_answered = asyncio.Event()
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
            asked_at = time.monotonic()
            with suppress(HomeAssistantError):
                self.states = await self.post("states")
                self.has_answered.set()
                for device in self.devices:
                    if device.changed_at < asked_at:
                        device.show(device.at_the_hub())
            await asyncio.sleep(_POLL)


class Device(Entity):
    """The device of one event."""

    _attr_should_poll = False
    changed_at = -math.inf

    def __init__(
        self, hub: Hub, names: list[str], event: str, config: ConfigType
    ) -> None:
        """Take the names of its commands, and the id of their effects."""
        self._hub, self._names, self._event = hub, names, event
        self._attr_assumed_state = config["assumed_state"]
        self._at_first = _AWAY if config["starts_away"] else ""
        self.reported = self.at_the_hub()

    @property
    def available(self) -> bool:
        """Whether the hub can reach the device."""
        return self.reported != _AWAY

    async def async_added_to_hass(self) -> None:
        """Listen to the hub."""
        self._hub.devices.append(self)

    def at_the_hub(self) -> str:
        """Return the hub's latest report, which is empty until the device has moved."""
        return self._hub.states.get(self._names[0], {}).get(self._event, self._at_first)

    def show(self, state: str) -> None:
        """Show a state that the hub has reported."""
        if state != self.reported:
            self.reported, self.changed_at = state, time.monotonic()
            self.async_write_ha_state()

    async def send(self, command: int = 0) -> None:
        """Send a command, and say what Home Assistant has shown, and for how long."""
        seen = {"shown": self.reported, "for": str(time.monotonic() - self.changed_at)}
        await self._hub.post(self._names[command], id=self._event, **seen)

    async def switch_on(self) -> None:
        """Send the first command of a pair, which the hub confirms in its answer."""
        await self.send()
        self.show("on")


def platform(
    domain: str, kind: type[Device]
) -> Callable[..., Coroutine[Any, Any, None]]:
    """Return a platform's `async_setup_platform`."""

    async def set_up(
        hass: HomeAssistant, config: ConfigType, add: AddEntitiesCallback, _: object
    ) -> None:
        if "hub" not in hass.data:
            hass.data["hub"] = Hub(hass, config["url"])
        await (hub := hass.data["hub"]).has_answered.wait()
        devices = []
        for names, id_ in product(config["names"], config["ids"]):
            devices.append(device := kind(hub, names, id_, config))
            device.entity_id = f"{domain}.{names[0]}_{id_}"
        add(devices)

    return set_up
