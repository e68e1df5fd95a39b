"""What a person has changed reaches the stored work, though a restart comes between."""

import asyncio

from tests.configs import by_hand, plain

from .machine import Machine, act


async def test_a_ttl_that_is_edited_before_a_restart_applies(tmp_path, clock):
    job = by_hand("job", act("ring"), ttl="forever")
    machine = Machine(tmp_path, clock, job)
    async with machine.running():
        await machine.trigger("job", then_wait=600)
    job["actions"][0]["data"]["ttl"] = 60
    async with machine.running():
        for _ in range(2):
            await machine.trigger("job", then_wait=10)
    assert machine.calls == ["ring", "ring"]


async def test_a_switch_off_while_the_store_is_closed_outlasts_a_restart(
    tmp_path, clock
):
    machine = Machine(tmp_path, clock, plain("job", {"delay": 300}, act("ring")))
    async with machine.running():
        await machine.trigger("job", then_wait=10)
    async with machine.running():
        await asyncio.sleep(10)
        hass, job = machine.hass, {"entity_id": "automation.job"}
        await hass.config_entries.async_unload("entry")
        off = job | {"stop_actions": False}
        await hass.services.async_call("automation", "turn_off", off, blocking=True)
        await hass.services.async_call("automation", "turn_on", job, blocking=True)
        await asyncio.sleep(10)
    async with machine.running():
        await asyncio.sleep(600)
        assert (machine.calls, await machine.outcomes()) == ([], ["switched_off"])
        await machine.trigger("job", then_wait=600)
    assert machine.calls == ["ring"]
