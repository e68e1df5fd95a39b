"""The time for which Home Assistant was off makes a step late, unless it slept."""

import asyncio

from tests.configs import plain

from .machine import Machine, act


async def after_time_off(tmp_path, clock, seconds):
    steps = act("first"), {"delay": 300}, act("second"), {"delay": 300}, act("third")
    machine = Machine(tmp_path, clock, plain("job", *steps))
    async with machine.running():
        await machine.trigger("job", then_wait=10)
    await asyncio.sleep(seconds)
    async with machine.running():
        await asyncio.sleep(900)
        return machine.calls, [letter["reason"] for letter in await machine.letters()]


async def test_a_deadline_that_passes_between_two_waits_is_expired(tmp_path, clock):
    assert await after_time_off(tmp_path, clock, 1800) == (["first"], ["expired"])


async def test_a_delay_that_ends_on_time_after_a_restart_is_not_late(tmp_path, clock):
    assert await after_time_off(tmp_path, clock, 250) == (
        ["first", "second", "third"],
        [],
    )
