"""Takes one step as the engine does, and returns how its call is judged."""

import asyncio

import pytest

from custom_components.run_once.runs.evidence.call_kinds import kind_of_step
from custom_components.run_once.runs.evidence.calls import CallWatcher
from homeassistant.core import Context
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import Script, async_validate_actions_config
from homeassistant.helpers.trace import trace_clear


class Steps:
    def __init__(self, hass):
        self.hass = hass
        self.watcher = CallWatcher(hass)
        self.script = None

    async def validated(self, step):
        steps = cv.SCRIPT_SCHEMA([step])
        return (await async_validate_actions_config(self.hass, steps))[0]

    async def kind_before(self, step):
        return kind_of_step(self.hass, await self.validated(step), {})

    def take(self, step):
        return asyncio.create_task(self._take(step))

    def call(self, action, entity_id=None, **data):
        target = {"target": {"entity_id": entity_id}} if entity_id else {}
        return self.take({"action": action, "data": data, **target})

    async def _take(self, step):
        config, context = await self.validated(step), Context()
        self.script = Script(self.hass, [config], "test", "script")
        trace_clear()
        observation = self.watcher.begin(config, context)
        try:
            await self.script.async_run({}, context)
        except asyncio.CancelledError:
            return observation.end(None, cut_off=True)
        except Exception as err:  # noqa: BLE001
            return observation.end(err, cut_off=False)
        return observation.end(None, cut_off=False)


def verdict(result):
    """Return `done`, or a failure's cause and whether it is clean."""
    if (failure := result.failure) is None:
        return "done"
    return f"{failure.cause}, {'in doubt' if failure.doubt else 'clean'}"


@pytest.fixture
def steps(home):
    return Steps(home.hass)
