"""A late call yields to what somebody has done since, and to its own conditions."""

# ruff: noqa: F811 - the tests take the imported fixture

import pytest

from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar, entity_registry as er
from tests.configs import plain

from .appliances import become, come_back, do, house, labelled, let_pass, start  # noqa: F401
from .test_label import outcomes

HEAT = do("climate.set_hvac_mode", "climate.hall", hvac_mode="heat")
WARM = do("climate.set_temperature", "climate.hall", temperature=21)
ON = do("light.turn_on", "light.hall")
ARM = do("alarm_control_panel.alarm_arm_away", "alarm_control_panel.house")
LOCK = do("lock.lock", "lock.front")


def state_is(entity_id, state):
    return {"condition": "state", "entity_id": entity_id, "state": state}


@pytest.mark.parametrize("who", ["nobody", "person", "automation", "wall switch"])
async def test_a_held_up_step_leaves_a_garage_that_somebody_opened(
    home, house, hass_admin_user, who
):
    garage, thermostat = house["cover.garage"], house["climate.hall"]
    opener = plain("opener", do("cover.open_cover", "cover.garage"))
    await labelled(home, WARM, do("cover.close_cover", "cover.garage"), others=[opener])
    garage.show(is_closed=who == "wall switch")
    thermostat.hang()
    await start(home)
    await let_pass(home, 20, step=5)
    if who == "person":
        context = Context(user_id=hass_admin_user.id)
        await home.call("cover.open_cover", context, entity_id="cover.garage")
    elif who == "automation":
        await start(home, "opener")
    elif who == "wall switch":
        garage.show(is_closed=False)
    await let_pass(home, 40, step=5)
    thermostat.hang(hangs=False)
    await let_pass(home, 150)
    assert garage.commands.count("close") == (who == "nobody")
    assert (thermostat.target_temperature, await home.letters()) == (21, [])


async def test_a_held_up_call_goes_only_to_the_untouched_lights(home, house):
    await labelled(home, WARM, do("light.turn_on", "light.hall", "light.porch"))
    house["climate.hall"].hang()
    await start(home)
    await home.call("homeassistant.turn_off", entity_id="light.porch")
    house["climate.hall"].hang(hangs=False)
    await let_pass(home, 100)
    assert house["light.hall"].commands == ["on"]
    assert (house["light.porch"].commands, await home.letters()) == (["off"], [])


async def test_a_command_to_an_area_touches_the_lights_that_it_has_now(home, house):
    porch = ar.async_get(home.hass).async_create("Porch").id
    goodnight = {"entity_id": "light.hall", "area_id": porch}
    await labelled(home, WARM, do("light.turn_on", "light.porch"))
    await home.call("light.turn_off", **goodnight)
    er.async_get(home.hass).async_update_entity("light.porch", area_id=porch)
    house["climate.hall"].hang()
    await start(home)
    await home.call("light.turn_off", **goodnight)
    house["climate.hall"].hang(hangs=False)
    await let_pass(home, 100)
    assert house["light.porch"].commands == ["off"]


@pytest.mark.parametrize(("pressed", "sent"), [("close", ["close"]), ("open", [])])
async def test_only_another_goal_cancels_the_close_of_a_valve(
    home, house, pressed, sent
):
    valve = house["valve.main"]
    await labelled(home, do("valve.close_valve", "valve.main"))
    valve.show(available=False)
    await start(home)
    await let_pass(home, 60, step=20)
    await home.call(f"valve.{pressed}_valve", entity_id="valve.main")
    await let_pass(home, 60, step=20)
    await come_back(home, valve)
    assert valve.commands == sent


async def test_a_return_with_another_value_is_no_change(home, house):
    thermostat = house["climate.hall"]
    await labelled(home, WARM)
    thermostat.show(available=False)
    await start(home)
    await let_pass(home, 60, step=20)
    await come_back(home, thermostat, target_temperature=16)
    assert (thermostat.commands, await home.letters()) == ([21], [])


@pytest.mark.parametrize(
    ("entity_id", "on"),
    [("light.hall", {"is_on": True}), ("media_player.tv", {"state": "on"})],
)
@pytest.mark.parametrize(
    ("settings", "sent"), [({}, []), ({"give_up_after": 120}, ["off"])]
)
async def test_what_gets_power_at_the_wall_is_left_on(
    home, house, entity_id, on, settings, sent
):
    entity = house[entity_id]
    off = do(f"{entity_id.partition('.')[0]}.turn_off", entity_id)
    await labelled(home, off, settings=settings)
    entity.show(available=False)
    await start(home)
    await let_pass(home, 60, step=20)
    await come_back(home, entity, **on)
    assert (entity.commands, await home.letters()) == (sent, [])


async def test_a_thermostat_that_was_away_gets_mode_and_temperature(home, house):
    thermostat = house["climate.hall"]
    await labelled(home, HEAT, WARM)
    thermostat.show(available=False)
    await start(home)
    await let_pass(home, 60, step=20)
    await come_back(home, thermostat)
    assert (thermostat.commands, await outcomes(home)) == (["heat", 21], ["done"])


async def test_what_a_runs_own_command_changes_besides_is_no_touch(home, house):
    thermostat = house["climate.hall"]
    await labelled(home, HEAT, WARM)
    thermostat.hang()
    await start(home)
    await let_pass(home, 40, step=5)
    thermostat.hang(hangs=False)
    await let_pass(home, 150)
    assert (thermostat.commands[-2:], await outcomes(home)) == (["heat", 21], ["done"])


@pytest.mark.parametrize(("then", "sent"), [("0", ["arm"]), ("1", [])])
async def test_a_house_is_not_armed_after_somebody_has_come_home(
    home, house, then, sent
):
    panel = house["alarm_control_panel.house"]
    house["light.hall"].show(is_on=True)
    await become(home, "sensor.people", "0")
    conditions = [state_is("sensor.people", "0"), state_is("light.hall", "on")]
    await labelled(home, do("light.turn_off", "light.hall"), ARM, conditions=conditions)
    panel.show(available=False)
    await start(home)
    await let_pass(home, 60, step=20)
    await become(home, "sensor.people", then)
    await come_back(home, panel)
    assert (panel.commands, len(await home.letters())) == (sent, 1 - len(sent))


@pytest.mark.parametrize(("then", "sent"), [("0", ["arm"]), ("1", [])])
async def test_only_the_changed_part_of_an_and_is_left_out(home, house, then, sent):
    panel = house["alarm_control_panel.house"]
    house["light.hall"].show(is_on=True)
    await become(home, "sensor.people", "0")
    both = {"and": [state_is("sensor.people", "0"), state_is("light.hall", "on")]}
    await labelled(home, do("light.turn_off", "light.hall"), ARM, conditions=[both])
    panel.show(available=False)
    await start(home)
    await let_pass(home, 60, step=20)
    await become(home, "sensor.people", then)
    await come_back(home, panel)
    assert panel.commands == sent


@pytest.mark.parametrize(
    "condition", [state_is("light.hall", "off"), "{{ is_state('light.hall', 'off') }}"]
)
async def test_a_run_goes_on_after_a_call_that_acted_and_timed_out(
    home, house, condition
):
    await labelled(home, ON, do("light.turn_on", "light.porch"), conditions=[condition])
    house["light.hall"].times_out = True
    await start(home)
    await let_pass(home, 150)
    assert (house["light.porch"].commands, await home.letters()) == (["on"], [])
    assert await outcomes(home) == ["done"]


@pytest.mark.parametrize(
    ("away", "then", "sent"), [(60, "on", 1), (300, "on", 0), (300, "off", 1)]
)
async def test_the_triggers_state_must_hold_after_two_minutes(
    home, house, away, then, sent
):
    lock = house["lock.front"]
    await become(home, "binary_sensor.door", "on")
    shut = {"trigger": "state", "entity_id": "binary_sensor.door", "to": "off"}
    await labelled(home, LOCK, triggers=[shut])
    lock.show(is_locked=False, available=False)
    await become(home, "binary_sensor.door", "off")
    await let_pass(home, away, step=60)
    await become(home, "binary_sensor.door", then)
    await come_back(home, lock)
    assert (len(lock.commands), len(await home.letters())) == (sent, 1 - sent)


async def test_a_valve_shuts_whatever_has_become_of_the_conditions(home, house):
    await become(home, "sensor.people", "0")
    close = do("valve.close_valve", "valve.main")
    await labelled(home, close, conditions=[state_is("sensor.people", "0")])
    house["valve.main"].show(available=False)
    await start(home)
    await become(home, "sensor.people", "1")
    await let_pass(home, 300, step=60)
    await come_back(home, house["valve.main"])
    assert house["valve.main"].commands == ["close"]


@pytest.mark.parametrize("labels", [["job"], ["job", "other"]])
async def test_a_first_call_is_not_sent_again_over_one_that_came_just_after(
    home, house, labels
):
    lamp = house["light.hall"]
    lamp.show(is_on=True)
    # The lamp reports only where it ends up, which is where it was.
    lamp.obeys = False
    on_job = {"triggers": [{"trigger": "state", "entity_id": "sensor.door"}]}
    await home.configure(
        plain("job", do("light.turn_off", "light.hall"), **on_job),
        plain("other", do("light.turn_on", "light.hall"), **on_job),
    )
    await home.call("run_once.protect", entity_id=[f"automation.{it}" for it in labels])
    await become(home, "sensor.door", "open")
    await let_pass(home, 200)
    assert (lamp.commands, await home.letters()) == (["off", "on"], [])


@pytest.mark.parametrize("reports_after", [8, 50])
async def test_a_pump_that_reports_late_that_it_is_on_is_still_switched_off(
    home, house, reports_after
):
    pump = house["switch.pump"]
    on, off = (do(f"switch.turn_{it}", "switch.pump") for it in ("on", "off"))
    await labelled(home, on, {"delay": 2}, off)
    pump.obeys = False
    await start(home)
    pump.hang()
    await let_pass(home, reports_after, step=1)
    pump.show(is_on=True)
    pump.hang(hangs=False)
    await let_pass(home, 120)
    assert (pump.is_on, await home.letters()) == (False, [])


@pytest.mark.parametrize(("reports_after", "stays_on"), [(5, False), (50, True)])
async def test_an_instance_that_did_not_hear_the_on_takes_its_change_for_the_runs_own(
    home, house, reports_after, stays_on
):
    pump, thermostat = house["switch.pump"], house["climate.hall"]
    on, off = (do(f"switch.turn_{it}", "switch.pump") for it in ("on", "off"))
    await labelled(home, on, {"delay": 2}, WARM, off)
    pump.obeys = False
    thermostat.hang()
    await start(home)
    await let_pass(home, reports_after, step=5)
    # As on the instance that takes the run over, and sees only the states.
    home.entry.runtime_data.attempts.touch_log.touches.forget()
    pump.show(is_on=True)
    pump.obeys = True
    thermostat.hang(hangs=False)
    await let_pass(home, 60)
    # So late a report may be a person's doing or the run's, and a letter asks.
    assert (pump.is_on, len(await home.letters())) == (stays_on, stays_on)
