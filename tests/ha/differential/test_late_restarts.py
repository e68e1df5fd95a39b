"""The time for which Home Assistant was off makes a step late, unless it slept."""

import asyncio

import pytest

from homeassistant.core import CoreState
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.setup import async_setup_component
from tests.configs import command, plain
from tests.ha.appliances import Bulb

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


class LockAndLight(Machine):
    """Has a lock that times out until the first restart, and a light."""

    starts = 0

    async def _set_up(self, hass):
        self.starts += 1

        async def serve(call):
            if call.domain == "lock" and self.starts == 1:
                raise TimeoutError
            self.calls.append(call.service)

        for action in ("lock.lock", "light.turn_on", "light.turn_off"):
            hass.services.async_register(*action.split("."), serve)
        await super()._set_up(hass)


@pytest.mark.parametrize("crashes", [False, True], ids=["stop", "crash"])
@pytest.mark.parametrize(
    ("by_hand", "calls"),
    [([], ["lock", "turn_on"]), (["turn_off"], ["turn_off", "lock"])],
)
async def test_a_touch_from_before_a_restart_still_counts(
    tmp_path, clock, crashes, by_hand, calls
):
    steps = command("lock.lock", "lock.door"), command("light.turn_on", "light.hall")
    machine = LockAndLight(tmp_path, clock, plain("job", *steps))
    async with machine.running():
        await machine.trigger("job", then_wait=20)
        for service in by_hand:
            target = {"entity_id": "light.hall"}
            await machine.hass.services.async_call("light", service, target, True)
        await asyncio.sleep(2)
        if crashes:
            machine.crash()
    async with machine.running():
        await asyncio.sleep(200)
        assert (machine.calls, await machine.letters()) == (calls, [])


class Lamp(Machine):
    """Has a lamp that times out until the third start. The second is never over."""

    starts, by_hand = 0, False

    async def _set_up(self, hass):
        self.starts += 1
        self.lamp = Bulb("light.hall", is_on=True)
        if self.starts == 2:
            hass.set_state(CoreState.starting)
        await super()._set_up(hass)
        assert await async_setup_component(hass, "light", {})
        await hass.data[DATA_INSTANCES]["light"].async_add_entities([self.lamp])
        if self.by_hand and self.starts == 2:
            target = {"entity_id": "light.hall"}
            await hass.services.async_call("light", "turn_on", target, True)
        self.lamp.hang(hangs=self.starts < 3)


@pytest.mark.parametrize(("by_hand", "commands"), [(False, ["off"]), (True, [])])
async def test_a_touch_during_a_start_counts_for_a_target_from_a_template(
    tmp_path, clock, by_hand, commands
):
    step = {"action": "light.turn_off", "target": {"entity_id": "{{ 'light.hall' }}"}}
    machine = Lamp(tmp_path, clock, plain("job", step))
    machine.by_hand = by_hand
    async with machine.running():
        await machine.trigger("job", then_wait=20)
    async with machine.running():
        await asyncio.sleep(1)
        machine.crash()
    async with machine.running():
        await asyncio.sleep(200)
        assert (machine.lamp.commands, await machine.letters()) == (commands, [])


class Changing(LockAndLight):
    """Also has a garage and a valve, which show the given states at each start."""

    def __init__(self, *args, shown):
        super().__init__(*args)
        self._shown = shown

    async def _set_up(self, hass):
        for entity_id in ("cover.garage", "valve.main"):
            hass.states.async_set(entity_id, self._shown[self.starts])

        async def close(call):
            self.calls.append(call.service)
            for entity_id in call.data["entity_id"]:
                hass.states.async_set(entity_id, "closed")

        for domain in ("cover", "valve"):
            hass.services.async_register(domain, f"close_{domain}", close)
        await super()._set_up(hass)


@pytest.mark.parametrize("crashes", [False, True], ids=["stop", "crash"])
@pytest.mark.parametrize(
    ("shown", "garage"),
    [
        (["closed", "open"], []),
        (["open", "open"], ["close_cover"]),
        (["unavailable", "open"], ["close_cover"]),
    ],
)
async def test_a_held_up_step_leaves_a_garage_that_was_opened_while_off(
    tmp_path, clock, crashes, shown, garage
):
    steps = (
        command("lock.lock", "lock.door"),
        command("cover.close_cover", "cover.garage"),
        command("valve.close_valve", "valve.main"),
    )
    machine = Changing(tmp_path, clock, plain("job", *steps), shown=shown)
    async with machine.running():
        await machine.trigger("job", then_wait=20)
        if crashes:
            machine.crash()
    async with machine.running():
        await asyncio.sleep(200)
        assert machine.calls == ["lock", *garage, "close_valve"]
        assert await machine.letters() == []
