"""With default settings, a guard does all that the plain automation would."""

from functools import partial

import pytest

from rig.behaviours import OK, status
from rig.waiting import until
from tests.configs import by_hand, claim, command, guard, post, send

from .asking import ask, letters, reasons
from .house import IGNORES, PUSH, build, connect, outcomes, wait_for_outcomes
from .test_damage import problems

DEVICES = ["valve.main", "valve.cellar", "light.a", "light.b", "switch.pump"]
WET = {"trigger": "state", "entity_id": "binary_sensor.leak", "to": "on"}
DOOR = {"trigger": "event", "event_type": "door"}
WAIT = {"wait_for_trigger": [DOOR], "timeout": 0.2, "continue_on_timeout": False}
TIMED = {
    "triggers": [{"trigger": "event", "event_type": "pump"}],
    "start": [command("switch.turn_on", "switch.pump")],
    "duration": 0.2,
    "stop": [command("switch.turn_off", "switch.pump")],
}


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    shut = command("valve.close_valve", "valve.main")
    changes = [{"trigger": "state", "entity_id": "sensor.mood", "to": None}]
    automations = [
        guard("leak", triggers=[WET], key="", actions=[shut, PUSH]),
        guard("lights", actions=[command("light.turn_on", "light.a", "light.b")]),
        guard(
            "waiting",
            actions=[WAIT | {"timeout": "{{ trigger.event.data.t }}"}, send("waiting")],
        ),
        guard("mood", triggers=changes, key="", actions=[post("mood")]),
        guard("by_guard", actions=[post("by_guard")]),
        by_hand("by_hand", post("by_hand")),
        guard("motion", mode="restart", actions=[send("motion"), {"delay": 600}]),
        by_hand("unchecked") | {"actions": [claim()[0], send("unchecked")]},
        guard("no_braces", key="trigger.event.data.id"),
        {
            "id": "pump",
            "alias": "pump",
            "use_blueprint": {"path": "run_once/timed_run.yaml", "input": TIMED},
        },
    ]
    hass = build(make_shared_hass, destination, DEVICES, [])
    hass.set_automations(automations)
    return hass


def leak(hass, destination):
    """Report a leak, and wait until the valve has been told to shut."""
    before = len(destination.calls("valve.main"))
    hass.set_state("binary_sensor.leak", "off")
    hass.set_state("binary_sensor.leak", "on")
    until(lambda: len(destination.calls("valve.main")) == before + 1)
    until(lambda: not hass.attributes("automation.leak")["current"])


def test_the_valve_shuts_on_the_21st_leak_and_with_the_database_down(hass, destination):
    def pushes_owed():
        # One letter counts all but the newest five.
        return sum(letter["not_kept"] or 1 for letter in letters(hass, "leak"))

    destination.behave("push", status(503))
    for _ in range(21):
        leak(hass, destination)
    until(lambda: pushes_owed() == 21)
    try:
        hass.shim.fill_disk("run_once.db")
        leak(hass, destination)
        until(lambda: problems(hass) == ["store_disk_full"])
        leak(hass, destination)
    finally:
        hass.shim.free_disk()
    until(lambda: not problems(hass))
    # The pushes that failed meanwhile are not lost either.
    until(lambda: pushes_owed() == 23, seen=lambda: outcomes(hass, "leak"))
    assert destination.ids("valve.main") == ["close"] * 23
    ask(hass, "discard", scope="leak")


def test_a_dead_bulb_keeps_no_command_from_the_other_and_has_one_letter(
    hass, destination
):
    connect(hass, "light.b", available=False)
    for number in range(8):
        hass.fire("lights", {"id": number})
        until(lambda: len(destination.calls("light.a")) == number + 1)  # noqa: B023
    until(lambda: reasons(hass, "lights") == ["failed"])
    connect(hass, "light.b", available=True)
    until(lambda: not letters(hass, "lights"))
    assert (len(destination.ids("light.a")), destination.ids("light.b")) == (8, ["on"])


def test_waits_that_time_out_leave_no_letter_and_stop_nothing(hass, destination):
    hass.fire_many("waiting", [{"id": number, "t": 0.1} for number in range(5)])
    wait_for_outcomes(hass, "waiting", *["timed_out"] * 5)
    hass.fire("waiting", {"id": "met", "t": 60})
    until(lambda: ask(hass, "lookup", scope="waiting", key="met").get("waits_for"))
    hass.fire("door")
    wait_for_outcomes(hass, "waiting", *["timed_out"] * 5, "done")
    assert (destination.ids("waiting"), letters(hass, "waiting")) == (["met"], [])


def test_a_guard_with_no_key_acts_on_each_change_of_state(hass, destination):
    for mood in ("calm", "cross", "calm"):
        hass.set_state("sensor.mood", mood)
    wait_for_outcomes(hass, "mood", "done", "done", "done")
    assert len(destination.effects("mood")) == 3


@pytest.mark.parametrize("name", ["by_guard", "by_hand"])
def test_the_editors_run_acts_although_the_key_reads_the_trigger(
    hass, destination, name
):
    for _ in range(2):
        hass.call("automation", "trigger", {"entity_id": f"automation.{name}"})
    assert (len(destination.effects(name)), letters(hass, name)) == (2, [])


def test_a_claim_step_that_is_run_alone_leaves_nothing_open(hass):
    step = claim(key="tried", scope="editor")[0]
    hass.ws({"type": "execute_script", "sequence": step})
    assert ask(hass, "stats", scope="editor")["total"] == 0
    assert outcomes(hass, "editor") == ["released"]


def test_in_the_mode_restart_a_newer_event_leaves_no_letter(hass, destination):
    def waits(key):
        return ask(hass, "lookup", scope="motion", key=key).get("waits_for") == "wait"

    for key in "abc":
        hass.fire("motion", {"id": key})
        until(partial(waits, key))
    hass.fire("motion", {"id": "c"})
    until(lambda: ask(hass, "lookup", scope="motion", key="c")["refused"])
    # The duplicate has not cut the latest run short.
    wait_for_outcomes(hass, "motion", "replaced", "replaced", "running")
    assert (destination.ids("motion"), letters(hass, "motion")) == (list("abc"), [])


def test_a_claim_with_no_condition_after_it_still_acts_once(hass, destination):
    hass.fire_many("unchecked", [{"id": "a"}] * 3)
    wait_for_outcomes(hass, "unchecked", "done")
    until(lambda: not hass.attributes("automation.unchecked")["current"])
    assert destination.ids("unchecked") == ["a"]


def test_a_key_with_no_braces_leaves_a_letter_that_names_them(hass, destination):
    hass.fire_many("no_braces", [{"id": number} for number in (1, 2, 3)])
    until(lambda: reasons(hass, "no_braces") == ["bad_key"] * 3)
    assert "braces" in letters(hass, "no_braces")[0]["error"]


def test_timed_run_sends_a_lost_stop_again(hass, destination):
    destination.script("switch.pump", OK, IGNORES)
    hass.fire("pump")
    until(lambda: destination.ids("switch.pump") == ["on", "off"])
    wait_for_outcomes(hass, "pump", "waiting")
    assert hass.state("switch.pump") == "on"
    hass.shim.shift_clock(31)
    wait_for_outcomes(hass, "pump", "done")
    assert destination.ids("switch.pump") == ["on", "off", "off"]
    assert (hass.state("switch.pump"), letters(hass, "pump")) == ("off", [])
