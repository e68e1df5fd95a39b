"""The doorbell, the noisy button, the garage and the watering, on a real process."""

from datetime import UTC, datetime, timedelta
import time

import pytest

from rig.behaviours import OK, Gate, hold_after_commit, hold_before_commit, status
from rig.waiting import until
from tests.configs import from_blueprint, on_event, rest_commands

from .asking import (
    ask,
    deliver,
    letters,
    wait_for_letters,
    wait_until_asleep,
    wait_until_idle,
)

DOOR = "cover.garage"
PRESS = {"device_ieee": "00:11", "command": "on"}
WATERING = 1800
NOON = datetime(2027, 6, 1, 12, tzinfo=UTC)


def post(name):
    return [{"action": "rest_command.send", "data": {"name": name, "event": {}}}]


def debounced(name, window):
    inputs = {"triggers": on_event(name), "actions": post(name), "window": window}
    return from_blueprint("ignore_repeats", name, **inputs)


def reach(name, states):
    inputs = {"triggers": on_event(name), "actions": post(name), "verify_timeout": 2}
    return from_blueprint("reach_state", name, entity=DOOR, states=states, **inputs)


def watering(name, duration):
    inputs = {"start": post(f"{name}_open"), "stop": post(f"{name}_shut")}
    return from_blueprint(
        "timed_run", name, triggers=on_event(name), duration=duration, **inputs
    )


def keyless(name, trigger):
    return from_blueprint("guard", name, triggers=[trigger], actions=post(name))


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    bell = {
        "name": "bell",
        "unique_id": "bell",
        "event_type": "ring",
        "event_types": "{{ ['ring'] }}",
    }
    hass = make_shared_hass(
        {
            "rest_command": rest_commands(destination, timeout=60),
            "template": [{"triggers": on_event("press"), "event": [bell]}],
            "automation": [
                keyless("bell", {"trigger": "state", "entity_id": "event.bell"}),
                keyless("night", {"trigger": "time", "at": "02:30"}),
                debounced("button", 2),
                debounced("tag", 2 * WATERING),
                debounced("cut_press", 600),
                reach("close", "closed"),
                reach("open", "open"),
                watering("lawn", WATERING),
                watering("beds", WATERING),
                watering("pots", 2 * WATERING),
            ],
        },
        time_zone="Europe/Berlin",
        start=False,
    )
    # A watering is once a day, so midnight must not fall between two events.
    hass.shim.set_clock(NOON)
    return hass.start()


def wait_for(destination, name, count):
    until(
        lambda: len(destination.effects(name)) >= count,
        seen=lambda: destination.calls(name),
    )


def test_a_doorbell_rings_once_for_each_press(hass, destination):
    destination.script("bell", status(503))
    hass.fire("press")
    wait_for(destination, "bell", 1)
    rang, attributes = hass.state("event.bell"), hass.attributes("event.bell")

    hass.set_state("event.bell", "unavailable")
    hass.set_state("event.bell", rang, attributes)
    hass.call("template", "reload")
    wait_until_idle(hass, "bell")
    assert len(destination.effects("bell")) == 1

    hass.set_state("event.bell", "unavailable")
    hass.fire("press")
    hass.fire("press")
    wait_until_idle(hass, "bell")
    assert len(destination.effects("bell")) == 3
    assert letters(hass, "bell") == []


def test_a_noisy_button_acts_once_for_each_press(hass, destination):
    off = PRESS | {"command": "off"}
    hass.fire_many("button", [PRESS, PRESS | {"linkquality": 3}, off, PRESS])
    wait_until_idle(hass, "button")
    assert len(destination.effects("button")) == 2
    time.sleep(2)
    hass.fire("button", PRESS)
    wait_until_idle(hass, "button")
    assert len(destination.effects("button")) == 3


def test_a_garage_gets_another_command_only_if_it_has_not_stirred(hass, destination):
    second, third = Gate(), Gate()
    destination.script("close", OK, *map(hold_after_commit, (second, third)))
    hass.set_state(DOOR, "open")
    hass.fire_many("close", [{}] * 3)
    second.wait()
    hass.set_state(DOOR, "closing")
    calls = {"type": "subscribe_events", "event_type": "call_service"}
    with hass.subscribe(calls) as events:
        second.release()
        until(lambda: any(it["data"]["service"] == "verify_state" for it in events))
    for state in ("closed", "opening", "open"):
        hass.set_state(DOOR, state)
    wait_until_idle(hass, "close")
    assert len(destination.effects("close")) == 2
    assert letters(hass, "close") == []

    hass.fire("close")
    third.wait()
    deliver(hass, "open", "a")
    third.release()
    wait_until_idle(hass, "close")
    assert len(destination.effects("close")) == 3
    assert letters(hass, "close") == []
    assert ask(hass, "history", scope="close")["operations"][0]["outcome"] == "replaced"


def fall_asleep(hass, name):
    hass.fire(name)
    wait_until_asleep(hass, name)


def assert_watered_once(hass, destination, name, skipped):
    wait_for(destination, f"{name}_shut", 1)
    hass.fire(name)
    wait_until_idle(hass, name)
    (opened,) = destination.calls(f"{name}_open")
    (shut,) = destination.calls(f"{name}_shut")
    assert shut.time - opened.time + skipped >= WATERING
    assert letters(hass, name) == []


def test_work_in_hand_outlasts_a_restart_and_a_kill(hass, destination):
    fall_asleep(hass, "beds")
    hass.restart()
    fall_asleep(hass, "lawn")
    hass.fire("tag", {"tag_id": "a"})
    wait_until_idle(hass, "tag")
    gate = Gate()
    destination.script("pots_open", hold_after_commit(gate))
    destination.script("cut_press", hold_before_commit(gate, commit=False))
    hass.fire("pots")
    hass.fire("cut_press", PRESS)
    gate.wait(2)
    hass.kill()
    gate.release()
    # The first watering has a few seconds left.
    skipped = destination.calls("beds_open")[0].time + WATERING - time.time() - 3
    hass.shim.advance_clock(skipped)
    hass.start()

    # Killed during its start, it is shut at once.
    wait_for_letters(hass, "pots")
    assert len(destination.calls("pots_open")) == 1
    assert len(destination.calls("pots_shut")) == 1
    # A press that was cut off is not lost, and a window is not forgotten.
    assert wait_for_letters(hass, "cut_press")[0]["payload"] == PRESS
    hass.fire("tag", {"tag_id": "a"})
    wait_until_idle(hass, "tag")
    assert len(destination.effects("tag")) == 1

    assert_watered_once(hass, destination, "beds", skipped)
    assert_watered_once(hass, destination, "lawn", skipped)


def test_half_past_two_runs_once_when_the_clocks_go_back(hass, destination):
    target = {"entity_id": "automation.night"}

    def is_armed_in_time(due):
        hass.call("automation", "turn_off", target)
        hass.shim.set_clock(due - timedelta(seconds=2))
        # A timer that is already set would not notice the clock.
        hass.call("automation", "turn_on", target)
        return time.time() + hass.shim.clock_lead < due.timestamp()

    def pass_half_past(day, utc_hour):
        due = datetime(2027, 10, day, utc_hour, 30, tzinfo=UTC)
        until(lambda: is_armed_in_time(due))
        fired = f"2027-10-{day}T{utc_hour:02}:30"
        until(lambda: fired in str(hass.attributes(target["entity_id"])))
        wait_until_idle(hass, "night")

    for day, utc_hour, effects in [(30, 0, 1), (31, 0, 2), (31, 1, 2)]:
        pass_half_past(day, utc_hour)
        assert len(destination.effects("night")) == effects
