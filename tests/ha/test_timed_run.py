"""A valve is opened once, and shut whatever happens."""

import pytest

from rig.behaviours import OK, Gate, hold_after_commit, status
from tests.configs import from_blueprint, on_event, send

from .appliances import do, house
from .test_progress import fall_asleep, idle_for

__all__ = ["house"]

TODAY = "2026-06-10"


def watering(**inputs):
    defaults = {
        "triggers": on_event("water"),
        "start": [send("open")],
        "duration": {"minutes": 10},
        "stop": [send("shut")],
    }
    return from_blueprint("timed_run", "water", **defaults | inputs)


def counts(destination):
    return len(destination.effects("open")), len(destination.effects("shut"))


async def begin(home, **inputs):
    """Trigger the automation, and wait until it is asleep."""
    await home.configure(watering(**inputs))
    await fall_asleep(home, "water")


async def ends(home, step=1):
    return await home.settled("water", TODAY, step)


async def assert_shut_on_time(home, destination):
    await idle_for(home, seconds=590)
    assert counts(destination) == (1, 0)
    await home.jump(seconds=10)
    assert await ends(home, step=0.05) == "done"
    assert counts(destination) == (1, 1)
    assert await home.letters() == []


async def test_it_opens_waits_and_shuts(home, destination):
    await begin(home)
    await assert_shut_on_time(home, destination)


async def test_it_runs_once_a_day_and_again_less_than_24_hours_later(home, destination):
    await begin(home)
    home.fire("water", "during")
    await assert_shut_on_time(home, destination)
    await home.deliver("water", "after")
    assert counts(destination) == (1, 1)
    await home.advance(hours=23)
    await fall_asleep(home, "water")
    await home.jump(minutes=10)
    assert await home.settled("water", "2026-06-11") == "done"
    assert counts(destination) == (2, 2)


async def test_an_edit_in_the_middle_shuts_it_on_time(home, destination):
    await begin(home)
    await home.configure(watering(duration={"minutes": 30}))
    await assert_shut_on_time(home, destination)


async def test_switching_the_automation_off_shuts_it_on_time(home, destination):
    await begin(home)
    await home.call("automation.turn_off", entity_id="automation.water")
    await assert_shut_on_time(home, destination)


async def test_a_reload_of_the_integration_shuts_it_on_time(home, destination):
    await begin(home)
    assert await home.hass.config_entries.async_reload(home.entry.entry_id)
    await assert_shut_on_time(home, destination)


async def test_neither_a_pause_nor_the_conditions_hold_up_the_stop(home, destination):
    home.hass.states.async_set("sensor.soil", "dry")
    dry = [{"condition": "state", "entity_id": "sensor.soil", "state": "dry"}]
    await home.call("run_once.record_success", breaker="water")
    await home.call("number.set_value", entity_id="number.water_cooldown", value=60)
    await begin(home, conditions=dry)
    home.hass.states.async_set("sensor.soil", "wet")
    await home.until(lambda: home.hass.states.get("switch.water_paused"))
    await home.call("switch.turn_on", entity_id="switch.water_paused")
    await home.call("automation.turn_off", entity_id="automation.water")
    await assert_shut_on_time(home, destination)


async def test_a_failed_condition_in_the_start_does_not_skip_the_stop(
    home, destination
):
    await begin(home, start=[send("open"), {"condition": "{{ false }}"}])
    await assert_shut_on_time(home, destination)


@pytest.mark.parametrize(
    "step",
    [
        {"stop": "Enough"},
        {"stop": "No pressure", "error": True},
        {"action": "no.such_action"},
        {"variables": {"x": "{{ 1 / 0 }}"}},
        {"wait_template": "{{ false }}", "timeout": 0, "continue_on_timeout": False},
        send("broken"),
    ],
    ids=["stop", "stop with error", "unknown action", "template", "timeout", "503"],
)
async def test_a_start_that_breaks_off_is_stopped_at_once_and_reported(
    home, destination, step
):
    destination.behave("broken", status(503))
    await home.configure(watering(start=[send("open"), step]))
    await home.deliver("water", "a")
    assert await ends(home, step=0.1) == "in_doubt"
    assert counts(destination) == (1, 1)
    (letter,) = await home.letters()
    assert "stop ran at once" in letter["error"]
    await home.deliver("water", "again")
    assert counts(destination) == (1, 1)


async def test_a_start_that_was_refused_is_not_repeated(home, destination):
    destination.script("open", status(503))
    await home.configure(watering())
    await home.deliver("water", "a")
    assert await ends(home) == "in_doubt"
    assert len(destination.calls("open")) == 1
    assert counts(destination) == (0, 1)


async def test_a_forced_replay_of_a_failed_start_opens_and_shuts(home, destination):
    destination.script("open", status(503))
    await home.configure(watering())
    await home.deliver("water", "a")
    await ends(home)
    await home.ask("replay", all=True, force=True)
    await home.until(lambda: destination.effects("open"), step=0.1)
    await idle_for(home, seconds=500)
    assert counts(destination) == (1, 1)
    assert await ends(home, step=10) == "done"
    assert counts(destination) == (1, 2)
    assert await home.letters() == []


async def test_a_start_that_stops_before_acting_leaves_the_day_free(home, destination):
    await home.configure(watering(start=[{"stop": "It rains"}, send("open")]))
    await home.deliver("water", "a")
    assert await ends(home) is None
    assert counts(destination) == (0, 0)
    assert await home.letters() == []


async def test_switched_off_during_the_start_it_is_shut_at_once(home, destination):
    gate = Gate()
    destination.script("open", hold_after_commit(gate))
    await home.configure(watering())
    home.fire("water", "a")
    await home.until(lambda: gate.arrived)
    await home.call("automation.turn_off", entity_id="automation.water")
    gate.release()
    assert await ends(home, step=0.1) == "in_doubt"
    assert counts(destination) == (1, 1)


@pytest.mark.parametrize("duration", ["soon", "{{ 1 / 0 }}"])
async def test_a_bad_duration_does_not_leave_it_open(home, destination, duration):
    await home.configure(watering(duration=duration))
    await home.deliver("water", "a")
    assert await ends(home, step=0.1) == "in_doubt"
    assert counts(destination) == (1, 1)


async def test_the_stop_outlasts_a_long_outage_and_a_person_hears(home, destination):
    destination.behave("shut", status(503))
    await begin(home)
    await home.jump(minutes=10)
    await home.until(home.letters, step=1)
    for _ in range(30):
        await home.advance(hours=1)
    assert counts(destination) == (1, 0)
    assert await home.reasons() == ["failed"]
    destination.behave("shut", OK)
    await home.until(lambda: destination.effects("shut"), step=1)
    await home.finish()
    assert counts(destination) == (1, 1)
    assert await home.letters() == []


async def test_the_stop_after_a_failed_start_is_retried_too(home, destination):
    destination.script("open", status(500))
    destination.script("shut", *[status(503)] * 6)
    await home.configure(watering())
    await home.deliver("water", "a")
    assert await ends(home) == "in_doubt"
    assert len(destination.calls("open")) == len(destination.effects("shut")) == 1
    assert await home.reasons() == ["in_doubt"]


async def test_deleting_the_automation_in_the_middle_leaves_a_letter(home, destination):
    await begin(home)
    await home.configure()
    await home.jump(minutes=10)
    await home.until(home.letters, step=1)
    await home.configure(watering())
    assert await ends(home) == "done"
    assert counts(destination) == (1, 1)


@pytest.mark.parametrize(
    ("then", "state"), [([], "done"), ([{"action": "no.such_action"}], "in_doubt")]
)
async def test_a_script_that_runs_until_the_stop_does_not_hold_it_up(
    home, destination, then, state
):
    blink = {"target": {"entity_id": "script.blink"}}
    await home.configure(
        watering(
            start=[send("open"), blink | {"action": "script.turn_on"}, *then],
            stop=[send("shut"), blink | {"action": "script.turn_off"}],
        ),
        blink={"sequence": [{"wait_template": "{{ false }}"}]},
    )
    home.fire("water", "a")
    await home.until(lambda: home.hass.states.is_state("script.blink", "on"))
    assert await ends(home) == state
    assert counts(destination) == (1, 1)


LOCK_GATE = do("lock.lock", "lock.front") | {"continue_on_error": True}


@pytest.fixture
def gate_lock(house):
    """Return a lock that times out, and whose state cannot show what it did."""
    house["lock.front"].show(assumed_state=True)
    house["lock.front"].hang()
    return house["lock.front"]


async def test_an_urgent_failure_that_the_start_goes_past_leaves_a_letter(
    home, destination, gate_lock
):
    await begin(home, start=[LOCK_GATE, send("open")])
    await idle_for(home, seconds=590)
    assert [it["urgent"] for it in await home.letters()] == [True]
    assert counts(destination) == (1, 0)
    await home.jump(seconds=10)
    assert await ends(home) == "in_doubt"
    assert (counts(destination), gate_lock.commands) == ((1, 1), ["lock"])


@pytest.mark.parametrize("end", [{"stop": "Enough"}, {"action": "no.such_action"}])
async def test_such_a_failure_does_not_keep_the_stop_from_a_start_that_breaks_off(
    home, destination, gate_lock, end
):
    await home.configure(watering(start=[LOCK_GATE, send("open"), end]))
    await home.deliver("water", "a")
    assert await ends(home, step=0.1) == "in_doubt"
    assert (counts(destination), gate_lock.commands) == ((1, 1), ["lock"])
