"""A return is a duplicate only of a run that has dealt with the same state."""

import json

import pytest

from tests.configs import from_blueprint

from .conftest import SENSOR, automation, tell
from .test_returns import FINISHED, KINDS, STATE, device_trigger

HOME = {"condition": "state", "entity_id": "sensor.mode", "state": "home"}
TV = {"entity_id": "media_player.tv"}
TV_ON = {"trigger": "state", "to": "on", **TV}
SHOW = [tell("{{ trigger.to_state.state if trigger.to_state else 'gone' }}")]


async def mode(house, state):
    await house.set(state, entity_id="sensor.mode")


async def away(house, state, entity_id=SENSOR, **duration):
    await house.set("unavailable", entity_id=entity_id)
    await house.wait(**duration)
    await house.set(state, entity_id=entity_id)


@KINDS
@pytest.mark.parametrize(
    "config",
    [
        {"conditions": [HOME]},
        {"actions": [HOME, tell()]},
        {"actions": [{"if": [HOME], "then": [tell()]}]},
    ],
    ids=["conditions", "a condition step", "if"],
)
async def test_a_firing_that_conditions_declined_is_no_original(
    house, trigger, unmet, met, still_met, config
):
    await house.set(unmet)
    await house.protect(automation(trigger, **config))
    await house.set(met, "unavailable", met)
    assert house.effects == 0
    await mode(house, "home")
    await house.set("unavailable", still_met, "unavailable", met)
    assert house.effects == 1


@pytest.mark.parametrize("place", ["conditions", "actions"])
async def test_a_declined_firing_is_no_original_after_a_power_cut(house, place):
    config = {place: [HOME, tell()] if place == "actions" else [HOME]}
    await house.protect(automation(FINISHED, **config))
    await house.set("finished")
    await house.cut_power()
    await house.set("unavailable")
    await mode(house, "home")
    await house.boot(minutes=1)
    await house.set("finished", "unavailable", "finished")
    assert house.effects == 1


async def test_a_firing_that_the_mode_dropped_is_no_original(house):
    hold = {"trigger": "event", "event_type": "hold", "id": "hold"}
    steps = [{"if": "{{ trigger.id == 'hold' }}", "then": {"delay": 5}, "else": tell()}]
    await house.protect(automation(FINISHED, hold, mode="single", actions=steps))
    house.hass.bus.async_fire("hold")
    await house.home.jump(seconds=1)
    house.hass.states.async_set(SENSOR, "finished")
    await house.home.jump(seconds=1)
    await house.wait(seconds=10)
    assert house.effects == 0
    await house.set(*["unavailable", "finished"] * 2)
    assert house.effects == 1


async def flicker(house, *states):
    """Go through states a second apart, without waiting for the runs to end."""
    for state in states:
        house.hass.states.async_set(SENSOR, state)
        await house.home.jump(seconds=1)


async def test_a_run_that_the_departure_stopped_is_no_original(house):
    present = {"condition": "{{ has_value(trigger.entity_id) }}"}
    steps = [{"delay": 0.1}, present, tell("first"), {"delay": 9}, tell("last")]
    await house.protect(automation(STATE, mode="restart", actions=steps))
    await flicker(house, *["finished"] * 3, *["unavailable"] * 3, *["finished"] * 3)
    await house.wait(seconds=20)
    assert house.told.count("last") == 1


async def test_a_run_that_has_yet_to_act_is_an_original(house):
    branch = {"if": "{{ true }}", "then": {"variables": {"a": 1}}}
    await house.protect(automation(FINISHED, actions=[branch, {"delay": 9}, tell()]))
    await flicker(house, "finished", "unavailable", "finished")
    await house.wait(seconds=20)
    assert house.effects == 1


async def test_a_run_that_waits_for_its_turn_is_an_original(house):
    steps = [{"variables": {"a": 1}}, tell()]
    await house.protect(automation(FINISHED, actions=steps), min_interval=60)
    await house.set("finished", "running", "finished", "unavailable", "finished")
    for _ in range(4):
        await house.wait(seconds=61)
    assert house.effects == 2


async def test_a_state_from_before_the_automation_has_no_original(house):
    await house.set("finished")
    await house.protect(automation(FINISHED))
    await house.set(*["unavailable", "finished"] * 2)
    assert house.effects == 1


async def test_an_old_press_is_never_news(house):
    button = {"entity_id": "button.bell"}
    pressed = "2026-06-01T10:00:00+00:00"
    await house.set(pressed, **button)
    await house.protect(automation(STATE | button | {"not_to": "unavailable"}))
    await away(house, pressed, days=2, **button)
    assert house.effects == 0


@pytest.mark.parametrize(("style", "hours"), [("", 24), ("label", 2), ("guard", 2)])
async def test_a_return_after_longer_than_ttl_is_new(house, style, hours):
    ttl = {"ttl": {"hours": hours}} if style else {}
    if style == "guard":
        inputs = {"triggers": [FINISHED], "actions": [tell()], **ttl}
        await house.configure(from_blueprint("guard", "job", **inputs))
    else:
        await house.protect(automation(FINISHED), **ttl)
    await house.set("finished")
    for minutes, effects in [(-1, 1), (-1, 1), (1, 2), (-1, 2)]:
        await away(house, "finished", hours=hours, minutes=minutes)
        assert house.effects == effects


async def test_a_television_that_was_off_comes_on_anew(house):
    await house.protect(automation(TV_ON))
    await house.set("on", **TV)
    for seconds, effects in [(50, 1), (70, 2), (50, 2), (70, 3)]:
        await away(house, "on", seconds=seconds, **TV)
        assert house.effects == effects


@pytest.mark.parametrize(("states", "effects"), [([], 1), (["unavailable"], 2)])
async def test_a_restart_does_not_hide_whether_a_television_was_off(
    house, states, effects
):
    await house.protect(automation(TV_ON))
    await house.set("on", *states, **TV)
    await house.cut_power()
    await house.set("unavailable", **TV)
    await house.boot(minutes=5)
    await house.set("on", **TV)
    assert house.effects == effects


async def test_what_version_0_2_remembered_still_stops_a_return(house):
    await house.protect(automation(FINISHED))
    await house.set("finished")
    header, *lines = house.file.read_text().splitlines()
    old = [json.dumps([name, value[:6]]) for name, value in map(json.loads, lines)]
    house.file.write_text("\n".join([header, *old, ""]))
    await house.cut_power()
    await house.set("unavailable")
    await house.boot(minutes=1)
    await house.set("finished")
    assert house.effects == 1


@pytest.mark.parametrize(
    "settings", [{}, {"window": 0.001}, {"key": "{{ now().isoformat() }}"}]
)
@pytest.mark.parametrize("extra", [{}, {"to": None}, {"not_to": "idle"}])
async def test_ignore_dropouts_leaves_only_real_changes(house, extra, settings):
    job = automation(STATE | extra, actions=SHOW)
    await house.protect(job, ignore_dropouts=True, **settings)
    await house.set("on", "unavailable", "on", "unknown", "unavailable", None, "on")
    await away(house, "on", days=2)
    assert house.told == ["on"]
    await house.set("unavailable", "off", "on")
    assert house.told == ["on", "off", "on"]


async def test_ignore_dropouts_needs_no_original(house):
    await house.set("on", **TV)
    await house.protect(automation(STATE | TV), ignore_dropouts=True)
    await away(house, "on", minutes=5, **TV)
    assert house.effects == 0


@pytest.mark.parametrize(
    ("kind", "ignores", "told"),
    [
        ("changed_states", False, ["unavailable", "on"]),
        ("changed_states", True, []),
        ("turned_on", True, ["on"]),
    ],
)
async def test_ignore_dropouts_is_for_turned_on_or_off(house, kind, ignores, told):
    own = {"entity_id": "switch.washer"}
    trigger = device_trigger(house.hass, "switch", type=kind)
    await house.set("on", **own)
    await house.protect(automation(trigger, actions=SHOW), ignore_dropouts=ignores)
    await house.set("unavailable", "on", **own)
    assert house.told == told


@pytest.mark.parametrize(
    ("extra", "told"),
    [({"to": "unavailable"}, ["unavailable"]), ({"from": "unavailable"}, ["on"])],
)
async def test_ignore_dropouts_spares_a_trigger_that_names_absence(house, extra, told):
    await house.set("on")
    await house.protect(automation(STATE | extra, actions=SHOW), ignore_dropouts=True)
    await house.set("unavailable", "on")
    assert house.told == told


async def test_an_ignored_dropout_does_not_cut_short_a_run_in_mode_restart(house):
    job = automation(STATE, mode="restart", actions=[{"delay": 9}, *SHOW])
    await house.protect(job, ignore_dropouts=True)
    await flicker(house, "on", "unavailable", "on")
    await house.wait(seconds=7)
    assert house.told == ["on"]
