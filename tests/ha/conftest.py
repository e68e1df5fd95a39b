"""A Home Assistant in this process, with a real database and a real destination."""

import asyncio
from datetime import timedelta
import logging

import pytest
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_fire_time_changed_exact,
)

from custom_components.run_once.const import DOMAIN
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util, yaml as yaml_util
from homeassistant.util.async_ import cancelling
from rig.destination import Destination
from tests.configs import rest_commands
from tests.ha.acme import acme  # noqa: F401
from tests.ha.clock import steady_clock
from tests.ha.databases import serve_postgres
from tests.ha.luck import same_luck  # noqa: F401
from tests.ha.observing import steps  # noqa: F401
from tests.ha.shortcuts import (  # noqa: F401
    blueprints_read_once,
    enable_event_loop_debug,
    fewer_collections,
    quick_freezing,
    quick_sqlite,
)

# The plugin asks for every statement, and for every step of a set-up.
for name in ("sqlalchemy.engine", "homeassistant.loader", "homeassistant.setup"):
    logging.getLogger(name).setLevel(logging.WARNING)


class Home:
    """What a user does to Home Assistant, and sees of it."""

    def __init__(self, hass, entry, clock):
        self.hass = hass
        self.entry = entry
        self.clock = clock

    async def configure(self, *automations, **scripts):
        """Write the automations and scripts, and reload them."""
        path = self.hass.config.path("configuration.yaml")
        config = {"automation": list(automations), "script": scripts}
        await self.hass.async_add_executor_job(yaml_util.save_yaml, path, config)
        for domain in ("script", "automation"):
            await self.call(f"{domain}.reload")

    async def call(self, action, context=None, **data):
        await self.hass.services.async_call(
            *action.split("."), data, blocking=True, context=context
        )

    async def ask(self, action, context=None, **data):
        """Call one of our actions, and return its response."""
        await self.clock.rest()
        return await self.hass.services.async_call(
            "run_once", action, data, True, context, return_response=True
        )

    def fire(self, name, *ids, **data):
        for id_ in ids:
            self.hass.bus.async_fire(name, {"id": id_, **data})

    async def deliver(self, name, *ids, **data):
        """Fire an event for each id, and wait until their runs have been recorded."""
        self.fire(name, *ids, **data)
        await self.finish()

    async def finish(self, *, background=False):
        """Wait until every run has ended, and all that follows has been done."""
        while True:
            await self.hass.async_block_till_done(background)
            await self.clock.rest()
            if all(
                cancelling(it) for it in self.hass._tasks - {asyncio.current_task()}
            ):
                return

    async def jump(self, **duration):
        """Once all is at rest, move the clock in one step, and fire the timers."""
        await self.clock.rest()
        self.clock.move_to(dt_util.utcnow() + timedelta(**duration))
        async_fire_time_changed_exact(self.hass)
        await asyncio.sleep(0)

    async def advance(self, **duration):
        """Jump, and wait for all that follows. No run may be asleep afterwards."""
        await self.jump(**duration)
        await self.finish()

    async def until(self, check, step=0):
        """Wait for a check, which may be async, moving the clock `step` s a round."""
        for _ in range(1000):
            await self.clock.rest()
            result = check()
            if await result if asyncio.iscoroutine(result) else result:
                return
            await self.jump(seconds=step)
            await asyncio.sleep(0.005)
        pytest.fail("The check never held")

    async def state_of(self, scope, key):
        return (await self.ask("lookup", scope=scope, key=key))["state"]

    async def settled(self, scope, key, step=0.2):
        """Move the clock until a key neither runs nor waits, and return its state."""

        async def ended():
            return await self.state_of(scope, key) not in ("running", "waiting")

        await self.until(ended, step)
        return await self.state_of(scope, key)

    async def letters(self, **selection):
        return (await self.ask("list_dead_letters", **selection))["dead_letters"]

    async def reasons(self, **selection):
        return sorted(letter["reason"] for letter in await self.letters(**selection))


@pytest.fixture(scope="session")
def one_postgres():
    yield from serve_postgres()


@pytest.fixture
def hass_config_dir(hass_tmp_config_dir):
    return hass_tmp_config_dir


@pytest.fixture
def destination(socket_enabled):
    with Destination() as server:
        yield server


@pytest.fixture
async def clock():
    with steady_clock(asyncio.get_running_loop()) as clock:
        yield clock


@pytest.fixture
async def home(clock, hass, enable_custom_integrations, destination):
    """Run Once set up, with `rest_command.send` and `.find` for the destination."""
    config = {"rest_command": rest_commands(destination, timeout=10)}
    for domain in ("homeassistant", "rest_command", "script", "automation"):
        assert await async_setup_component(hass, domain, config)
    # A task copies the example blueprints, and fails if our set-up overtakes it.
    await clock.rest()
    entry = MockConfigEntry(domain=DOMAIN)
    entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)
    home = Home(hass, entry, clock)
    await home.finish()
    return home
