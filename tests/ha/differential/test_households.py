"""A healthy house does exactly the same with the label, on all of it or on a part.

`DIFFERENTIAL_TIMES=10` runs ten times as many seeds.
"""

import asyncio
from contextlib import ExitStack
from contextvars import ContextVar
from random import Random
from unittest.mock import patch

import pytest

from homeassistant.components.automation import AutomationEntity
from homeassistant.helpers.script import _ScriptRun

from .household_runs import run
from .household_trial import differences, healthy
from .households import generate
from .test_differential import check, seeds

_BORN = ContextVar("born")


@seeds(28, together=14)
async def test_a_healthy_house_does_the_same_with_the_label(tmp_path, clock, seeds):
    check(await healthy(tmp_path, clock, map(generate, seeds)))


async def compare_plain(folder, clock, houses, *patches):
    """Return how the plain houses differ from themselves under some patches."""
    plains, hanging = await run(folder, clock, houses, "plain"), []
    for house, plain in zip(houses, plains, strict=True):
        errors = [text for _, text in plain.log if text.startswith("ERROR")]
        assert bool(errors) == bool(house.looping), (house.seed, errors)
        if any(plain.unfinished.values()) and not house.looping:
            hanging.append(house.seed)
    # Home Assistant itself loses a run whose caller is cancelled while it restarts.
    assert len(hanging) <= len(houses) // 10, hanging
    with ExitStack() as stack:
        for it in patches:
            stack.enter_context(it)
        # A house must not depend on its neighbours, or on the time of day.
        records = await run(folder, clock, houses[::-1], "plain")
    return [
        f"seed {house.seed}: {difference}"
        for house, record, plain in zip(houses, records[::-1], plains, strict=True)
        for difference in differences(house, record, plain)
    ]


def slow_writes(age):
    """Have each call of a run that is so old wait for some turns of the event loop."""
    luck, now = Random(0), asyncio.get_running_loop().time
    trigger, step = AutomationEntity.async_trigger, _ScriptRun._async_step

    async def note_birth(self, variables, *args, **options):
        # A run that `automation.trigger` starts is as old as its caller.
        if variables["trigger"]["platform"]:
            _BORN.set(now())
        return await trigger(self, variables, *args, **options)

    async def wait_for_write(self, *args, **options):
        if now() - _BORN.get() >= age and {"action", "event"} & self._action.keys():
            for _ in range(luck.randint(1, 30)):
                await asyncio.sleep(0)
        await step(self, *args, **options)

    return (
        patch.object(AutomationEntity, "async_trigger", note_birth),
        patch.object(_ScriptRun, "_async_step", wait_for_write),
    )


@seeds(14, together=14)
async def test_plain_is_like_plain_even_if_old_runs_wait(tmp_path, clock, seeds):
    houses = [*map(generate, seeds)]
    check(await compare_plain(tmp_path, clock, houses, *slow_writes(age=0.49)))


async def test_young_runs_that_wait_are_noticed(tmp_path, clock):
    houses = [generate(10), generate(6)]
    found = await compare_plain(tmp_path, clock, houses, *slow_writes(age=0))
    assert [it for it in found if it.startswith("seed 10: order: ")], found
    assert [it for it in found if it.startswith("seed 6: never ends: ")], found


async def hang(*_, **__):
    await asyncio.Event().wait()


async def spin(*_, **__):
    while True:  # noqa: ASYNC110
        await asyncio.sleep(0)


async def repeat_slowly(self, *_, **__):
    while True:
        await asyncio.sleep(60)
        self._hass.bus.async_fire("h2_again")


@pytest.mark.parametrize("step", [hang, spin, repeat_slowly])
async def test_a_run_that_never_ends_is_a_difference(tmp_path, clock, step):
    fault = patch.object(_ScriptRun, "_async_step", step)
    found = await compare_plain(tmp_path, clock, [generate(2)], fault)
    assert [it for it in found if ": never ends: " in it], found
