"""What is done from memory while the disk is full is not done again after a crash."""

import asyncio
from contextlib import contextmanager
import errno
import os
from pathlib import Path
from unittest.mock import patch

import pytest

from custom_components.run_once.engine.storage.append_log import AppendLog
from custom_components.run_once.store import Store, StoreError, StoreProblem
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.setup import async_setup_component
from tests.configs import KEY, command, plain
from tests.ha.appliances import Relay

from .machine import Machine, act


@contextmanager
def full_disk():
    full = OSError(errno.ENOSPC, "No space left on device")
    with (
        patch.object(Store, "write", side_effect=StoreError(StoreProblem.DISK_FULL)),
        patch.object(AppendLog, "_append", side_effect=full),
        patch.object(AppendLog, "_replace", side_effect=full),
    ):
        yield


class Gate(Machine):
    """Has a relay that gives a pulse, and so always shows "off"."""

    async def _set_up(self, hass):
        self.relay = Relay("switch.gate", is_on=False)
        self.relay.obeys, self.relay.commands = False, self.calls
        await super()._set_up(hass)
        assert await async_setup_component(hass, "switch", {})
        await hass.data[DATA_INSTANCES]["switch"].async_add_entities([self.relay])


@pytest.mark.parametrize("settings", [{}, {"key": KEY}], ids=["no key", "key"])
async def test_a_relay_that_came_back_meanwhile_gets_no_second_pulse(
    tmp_path, clock, settings
):
    machine = Gate(
        tmp_path, clock, plain("job", command("switch.turn_on", "switch.gate"))
    )
    async with machine.running():
        protect = {"entity_id": "automation.job", **settings}
        await machine.hass.services.async_call("run_once", "protect", protect, True)
        machine.relay.show(available=False)
        await machine.trigger("job", then_wait=2)
        with full_disk():
            machine.relay.show(available=True)
            await asyncio.sleep(2)
            machine.crash()
        assert machine.calls == ["on"]
    async with machine.running():
        await asyncio.sleep(60)
        assert machine.calls == ["on"]
        assert [it["reason"] for it in await machine.letters()] == ["in_doubt"]


async def test_the_warning_for_the_next_start_would_outlast_a_power_cut(
    tmp_path, clock
):
    machine, synced = Machine(tmp_path, clock, plain("job", {"delay": 2}, act("a"))), []
    async with machine.running():
        marker = Path(machine.hass.config.path(".storage", "run_once.complete"))
        await machine.trigger("job", then_wait=1)
        with full_disk(), patch("os.fsync", lambda it: synced.append(os.fstat(it))):
            await asyncio.sleep(4)
            emptied = (await asyncio.to_thread(marker.stat)).st_ino, 0
        assert machine.calls == ["a"]
        assert emptied in [(it.st_ino, it.st_size) for it in synced]
