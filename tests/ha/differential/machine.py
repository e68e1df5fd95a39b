"""A machine on which Home Assistant starts, stops and crashes, in this process."""

import asyncio
from contextlib import asynccontextmanager, closing
from copy import deepcopy
from pathlib import Path
import shutil
import sqlite3
from tempfile import mkdtemp

from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_test_home_assistant,
    mock_storage,
)

from custom_components.run_once.const import DOMAIN
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er
from homeassistant.loader import DATA_CUSTOM_COMPONENTS
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util, yaml as yaml_util

_DATABASE = ".storage/run_once.db"


def act(name):
    """Return a once call, which the machine notes. The name "kill" crashes it."""
    return {"action": "hub.act", "data": {"name": name}}


class Machine:
    """Keeps the disk and the calls between starts, and labels the automations."""

    def __init__(self, folder, clock, *automations):
        self.calls = []
        self.hass = None
        self._clock = clock
        self._config = {"automation": list(automations)}
        self._folder = Path(mkdtemp(dir=folder))
        (self._folder / ".storage").mkdir()
        yaml_util.save_yaml(self._folder / "configuration.yaml", self._config)
        self._storage = {}
        self._crashed = None

    @asynccontextmanager
    async def running(self):
        """Start Home Assistant, and stop it afterwards. All after a crash is undone."""
        folder = str(self._folder)
        with mock_storage(self._storage):
            async with async_test_home_assistant(config_dir=folder) as self.hass:
                try:
                    await self._set_up(self.hass)
                    yield
                finally:
                    await self.hass.async_stop(force=True)
        if self._crashed:
            self._folder, self._storage, moment = self._crashed
            self._crashed = None
            self._clock.move_to(moment)
        await asyncio.sleep(3)

    def _is_labelled(self, automation):
        return "use_blueprint" not in automation

    async def _set_up(self, hass):
        hass.data.pop(DATA_CUSTOM_COMPONENTS)
        hass.services.async_register("hub", "act", self._serve)
        registry = er.async_get(hass)
        for automation in self._config["automation"]:
            if self._is_labelled(automation):
                name = automation["id"]
                entry = registry.async_get_or_create(
                    "automation", "automation", name, suggested_object_id=name
                )
                registry.async_update_entity(entry.entity_id, labels={DOMAIN})
        for domain in ("homeassistant", "script", "automation"):
            assert await async_setup_component(hass, domain, deepcopy(self._config))
        # A task copies the example blueprints, and fails if our set-up overtakes it.
        await hass.async_block_till_done()
        entry = MockConfigEntry(domain=DOMAIN, entry_id="entry")
        entry.add_to_hass(hass)
        assert await hass.config_entries.async_setup(entry.entry_id)

    @callback
    def _serve(self, call):
        if not self._crashed:
            self.calls.append(call.data["name"])
            if call.data["name"] == "kill":
                self.crash()

    def crash(self):
        """Have the next start find the disk and the time as they are now."""
        copy = Path(mkdtemp(dir=self._folder.parent))
        skip = shutil.ignore_patterns("run_once.db", "run_once.db-*")
        shutil.copytree(self._folder, copy, ignore=skip, dirs_exist_ok=True)
        with (
            closing(sqlite3.connect(self._folder / _DATABASE)) as database,
            closing(sqlite3.connect(copy / _DATABASE)) as target,
        ):
            database.backup(target)
        self._crashed = copy, deepcopy(self._storage), dt_util.utcnow()

    async def trigger(self, name, *, then_wait):
        await asyncio.sleep(1)
        self.hass.bus.async_fire(name, {"id": "a"})
        await asyncio.sleep(then_wait)

    async def ask(self, action, **data):
        return await self.hass.services.async_call(
            DOMAIN, action, data, blocking=True, return_response=True
        )

    async def letters(self):
        return (await self.ask("list_dead_letters"))["dead_letters"]

    async def outcomes(self):
        return [it["outcome"] for it in (await self.ask("history"))["operations"]]
