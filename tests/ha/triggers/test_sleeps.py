"""A run that sleeps through a gap learns of the states that changed in the gap."""

import pytest

from .conftest import automation, tell
from .test_returns import device_trigger

FAN = "fan.washer"
GO = {"trigger": "event", "event_type": "go"}
OFF = {"trigger": "state", "entity_id": FAN, "to": "off"}
KINDS = {
    "state": OFF,
    "numeric": {
        "trigger": "numeric_state",
        "entity_id": FAN,
        "value_template": "{{ (state.state == 'off') | int }}",
        "above": 0,
    },
    "device": None,
    "newer": {"trigger": "fan.turned_off", "target": {"entity_id": FAN}},
}
WAIT = "{{ wait.completed }} {{ wait.trigger.items() | list | sort(attribute=0) | map('first') | join(',') }} {{ wait.trigger.platform }} {{ wait.trigger.idx }} {{ wait.trigger.description }} {{ wait.trigger.from_state.state }}"  # noqa: E501


@pytest.fixture(autouse=True)
def runs_may_sleep(house):
    house.settle = house.home.clock.rest


async def fan(house, *states):
    await house.set(*states, entity_id=FAN)


async def waiting_for(house, trigger, **more):
    never = {"trigger": "event", "event_type": "never"}
    wait = {"wait_for_trigger": [never, trigger], **more}
    await fan(house, "on")
    await house.protect(automation(GO, actions=[wait, tell(WAIT)]))


async def go(house):
    house.hass.bus.async_fire("go")
    await house.wait(seconds=2)


async def gap(house, *states):
    """Take the automation away, as a reload does, while the fan changes."""
    await house.wait(seconds=1)
    (before,) = house._automations
    hass, edited = house.hass, before | {"description": f"{before.get('description')}."}

    entry_id = house.home.entry.entry_id
    await hass.config_entries.async_unload(entry_id)
    await house.configure(edited)
    await fan(house, *states)
    await hass.config_entries.async_setup(entry_id)
    await house.wait(seconds=3)
    await house.wait(seconds=1)


@pytest.mark.parametrize("kind", KINDS)
async def test_a_wait_that_is_met_in_a_gap_looks_like_any_other(house, kind):
    trigger = KINDS[kind] or device_trigger(house.hass, "fan", type="turned_off")
    await waiting_for(house, trigger)
    await go(house)
    await fan(house, "off", "on")
    await go(house)
    await gap(house, "off")
    await house.wait(minutes=5)
    as_usual, after_gap = house.told
    assert after_gap == as_usual


async def test_a_for_that_began_before_the_gap_keeps_its_end(house):
    await waiting_for(house, OFF | {"for": 60})
    await go(house)
    await fan(house, "off")
    await house.wait(seconds=30)
    await gap(house, "unavailable")
    await fan(house, "off")
    await house.wait(seconds=18)
    assert house.effects == 0
    await house.wait(seconds=10)
    assert house.effects == 1
    await house.wait(minutes=5)
    assert house.effects == 1


async def test_a_state_from_before_the_gap_meets_no_wait_but_a_later_change_does(house):
    await waiting_for(house, OFF)
    await fan(house, "off")
    await go(house)
    await gap(house, "unavailable")
    await fan(house, "off")
    assert house.effects == 0
    await fan(house, "on", "off")
    assert house.effects == 1


MOTION = {"trigger": "state", "entity_id": FAN, "from": "off", "to": "on"}


async def asleep_through_a_gap(house):
    """Let a delay run out in a gap, after which the fan has yet to load."""
    await fan(house, "off")
    steps = [tell("on"), {"delay": 100}, tell("off")]
    await house.protect(automation(GO, MOTION, mode="restart", actions=steps))
    await go(house)
    await house.wait(seconds=95)
    await gap(house, "unavailable")
    await house.wait(seconds=10)
    await house.wait(seconds=3)


@pytest.mark.parametrize(
    ("state", "told"), [("on", ["on", "on"]), ("off", ["on", "off"])]
)
async def test_a_delay_that_ran_out_in_a_gap_waits_for_its_trigger_to_load(
    house, state, told
):
    await asleep_through_a_gap(house)
    assert house.told == ["on"]
    await fan(house, state)
    await house.wait(seconds=3)
    assert house.told == told


async def test_an_entity_that_never_loads_holds_a_run_for_half_a_minute(house):
    await asleep_through_a_gap(house)
    await house.wait(seconds=15)
    assert house.told == ["on", "off"]
    await house.wait(minutes=5)
    assert (house.effects, await house.home.letters()) == (2, [])


async def test_a_wait_does_not_time_out_before_its_entity_has_loaded(house):
    await waiting_for(house, OFF, timeout=100)
    await go(house)
    await house.wait(seconds=95)
    await gap(house, "unavailable")
    await house.wait(seconds=10)
    await fan(house, "off")
    await house.wait(seconds=3)
    assert [text.split()[0] for text in house.told] == ["True"]
