"""A person hears of what a run that was switched off has left open or running."""

import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from tests.configs import plain, post

from .appliances import become, do, house, labelled, let_pass, start
from .test_alerts import alert, phone
from .test_label import JOB, protect

__all__ = ["house", "phone"]

WAIT = {"delay": 600}
OPEN, CLOSE = (do(f"valve.{it}_valve", "valve.main") for it in ("open", "close"))
PUMP_ON, PUMP_OFF = (do(f"switch.turn_{it}", "switch.pump") for it in ("on", "off"))


async def switch_off(home, after=5):
    await let_pass(home, after, step=1)
    await home.call("automation.turn_off", entity_id=JOB)
    await let_pass(home, 2, step=1)


@pytest.mark.parametrize("after", [0, 5])
@pytest.mark.parametrize(
    ("entity_id", "first", "back", "at_rest"),
    [
        ("valve.main", "open_valve", "close_valve", {"is_closed": True}),
        ("switch.pump", "turn_on", "turn_off", {"is_on": False}),
        ("lock.front", "unlock", "lock", {"is_locked": True}),
        ("cover.garage", "open_cover", "close_cover", {"is_closed": True}),
    ],
)
async def test_a_letter_names_the_device_until_it_is_put_back(
    home, house, entity_id, first, back, at_rest, after
):
    device, domain = house[entity_id], entity_id.partition(".")[0]
    first, back = (do(f"{domain}.{it}", entity_id) for it in (first, back))
    await labelled(home, first, WAIT, back)
    await start(home)
    await switch_off(home, after)
    await let_pass(home, 900, step=300)
    (letter,) = await home.letters()
    assert f"put this back: {back['action']} for {entity_id}" in letter["error"]
    device.show(**at_rest)
    await let_pass(home, 1, step=1)
    assert (len(device.commands), await home.letters()) == (1, [])


@pytest.mark.parametrize(
    "steps",
    [
        [{"if": [], "then": [OPEN, WAIT]}, {"if": [], "then": [CLOSE]}],
        [{"action": "script.water"}],
        [
            {"variables": {"zone": "valve.main"}},
            *(OPEN, WAIT, do("valve.close_valve", "{{ zone }}")),
        ],
        [OPEN, WAIT, CLOSE, OPEN, WAIT, CLOSE],
        [OPEN, {"action": "hub.act"}, CLOSE],
    ],
    ids=["nested", "script", "template", "twice", "waits for a retry"],
)
async def test_a_replay_shuts_the_valve_once(home, house, destination, steps):
    async def act(_):
        if home.hass.states.is_state("sensor.hub", "down"):
            raise TimeoutError

    home.hass.services.async_register("hub", "act", act)
    await become(home, "sensor.hub", "down")
    scripts = {"water": [OPEN, WAIT, CLOSE], "plan_b": [post("plan_b")]}
    await home.configure(
        plain("job", *steps), **{k: {"sequence": v} for k, v in scripts.items()}
    )
    await protect(home, fallback="script.plan_b", safe_to_repeat=True)
    await start(home)
    await switch_off(home, after=1)
    await become(home, "sensor.hub", "up")
    await home.call("automation.turn_on", entity_id=JOB)
    assert (await home.ask("replay", all=True))["replayed"] == 1
    await let_pass(home, 3, step=1)
    await let_pass(home, 900, step=300)
    assert (house["valve.main"].commands, await home.letters()) == (
        ["open", "close"],
        [],
    )
    assert destination.ids("plan_b") == []


@pytest.mark.parametrize(
    "steps",
    [
        [do("light.turn_on", "light.hall"), WAIT, do("light.turn_off", "light.hall")],
        [OPEN, WAIT, post("job")],
        [WAIT, CLOSE],
        [OPEN, CLOSE, WAIT, OPEN, CLOSE],
        [PUMP_OFF, WAIT, PUMP_ON],
        [{"if": [], "then": [OPEN, WAIT], "else": [CLOSE]}],
    ],
    ids=["light", "stays open", "not opened", "shut again", "off", "other branch"],
)
async def test_a_run_that_leaves_nothing_running_makes_no_noise(home, house, steps):
    await labelled(home, *steps)
    await start(home)
    await switch_off(home)
    assert await home.letters() == []


@pytest.mark.parametrize(("sensor", "letters"), [("motion", 0), ("moisture", 1)])
async def test_a_switch_that_motion_has_turned_on_counts_as_a_light(
    home, house, sensor, letters
):
    trigger = {"trigger": "state", "entity_id": "binary_sensor.hall", "to": "on"}
    await become(home, "binary_sensor.hall", "off", device_class=sensor)
    await labelled(home, PUMP_ON, WAIT, PUMP_OFF, triggers=[trigger])
    await become(home, "binary_sensor.hall", "on", device_class=sensor)
    await switch_off(home)
    assert len(await home.letters()) == letters


@pytest.mark.parametrize(
    ("shuts", "told"), [(True, []), (False, ["job: Could not close Lawn."])]
)
async def test_whoever_shuts_the_valve_at_once_gets_no_alert(
    home, house, phone, shuts, told
):
    house["valve.main"].show(name="Lawn")
    await labelled(home, OPEN, WAIT, CLOSE, others=[alert(phones=[phone.id])])
    await home.advance(seconds=31)
    await start(home)
    await switch_off(home)
    if shuts:
        await home.call("valve.close_valve", entity_id="valve.main")
    await let_pass(home, 120, step=40)
    assert [notice["message"] for notice in phone.notices] == told


async def test_a_script_that_is_stopped_leaves_the_same_letter(home, house):
    await home.configure(water={"sequence": [OPEN, WAIT, CLOSE]})
    await protect(home, "script.water")
    await home.call("script.turn_on", entity_id="script.water")
    await let_pass(home, 2, step=1)
    await home.call("script.turn_off", entity_id="script.water")
    await let_pass(home, 900, step=300)
    (letter,) = await home.letters()
    assert letter["step"]["action"] == "valve.close_valve"
    assert house["valve.main"].commands == ["open"]


async def test_a_run_that_a_newer_run_replaces_leaves_no_letter(home, house):
    await labelled(home, OPEN, WAIT, CLOSE, mode="restart")
    events = async_capture_events(home.hass, "run_once_dead_letter")
    for _ in range(2):
        await start(home)
        await let_pass(home, 2, step=1)
    await let_pass(home, 900, step=300)
    assert (house["valve.main"].commands, events) == (["open", "open", "close"], [])
