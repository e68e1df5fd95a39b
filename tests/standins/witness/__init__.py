"""Serves the calls of generated automations in a real process, and tells of them."""

import asyncio
from collections import Counter

import aiohttp

from homeassistant.core import SupportsResponse, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv

CONFIG_SCHEMA = cv.empty_config_schema("witness")


class Witness:
    def __init__(self, hass):
        self.hass = hass
        self.calls = []
        self.marks = Counter()
        # The ids of the calls that are to be turned away once.
        self.refusals = set()

    async def serve(self, call):
        id_ = call.data["id"]
        if id_ in self.refusals:
            self.refusals.remove(id_)
            raise HomeAssistantError("Busy") from aiohttp.ClientResponseError(
                aiohttp.RequestInfo("http://hub", "POST", {}), (), status=503
            )
        self.calls.append({**call.data, "action": f"{call.domain}.{call.service}"})
        if call.data["slow"]:
            await asyncio.sleep(0.01)
        if call.data["broken"]:
            raise HomeAssistantError("No answer came")
        return {"to": id_.partition("/")[2]} if call.return_response else None

    @callback
    def on_mark(self, event):
        self.calls.append({**event.data, "action": "event"})
        self.marks[lane := event.data["lane"]] += 1
        self.hass.states.async_set(f"sensor.{lane}", self.marks[lane])

    async def refuse(self, call):
        self.refusals.update(call.data["ids"])

    async def tell(self, _):
        return {"calls": self.calls, "refusals": list(self.refusals)}


async def async_setup(hass, _):
    witness, register = Witness(hass), hass.services.async_register
    optional, only = SupportsResponse.OPTIONAL, SupportsResponse.ONLY
    register("rest_command", "record", witness.serve, supports_response=optional)
    register("text", "set_value", witness.serve)
    register("weather", "get_record", witness.serve, supports_response=only)
    register("witness", "refuse", witness.refuse)
    register("witness", "tell", witness.tell, supports_response=only)
    hass.bus.async_listen("mark", witness.on_mark)
    return True
