"""A labelled run resumes where it stopped, and each command is confirmed."""

import pytest

from rig.behaviours import HANG, OK, Gate, hold_after_commit, status
from rig.waiting import until
from tests.configs import command, plain, post

from .asking import ask, letters, wait_for_letters, wait_until_stored
from .house import IGNORES, PUSH, build, connect, outcomes, protect, wait_for_outcomes

DEVICES = [
    *("light.healthy", "light.dead", "light.hall", "lock.door", "lock.front"),
    *("lock.back", "switch.gate", "valve.main"),
]
TRUE = "{{ true }}"
# Each puts some steps inside a step of another kind.
INSIDE = {
    "top": lambda name, steps: steps,
    "if": lambda name, steps: [{"if": TRUE, "then": steps}],
    "choose": lambda name, steps: [
        {"choose": [{"conditions": TRUE, "sequence": steps}]}
    ],
    "repeat": lambda name, steps: [{"repeat": {"count": 1, "sequence": steps}}],
    "parallel": lambda name, steps: [{"parallel": [{"sequence": steps}, {"delay": 0}]}],
    "script": lambda name, steps: [{"action": f"script.{name}"}],
}


def two_steps(name):
    return [post(f"{name}_one"), post(f"{name}_two")]


def valve_after(name):
    return [post(name), command("valve.close_valve", "valve.main")]


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    nested = {f"two_{it}": (it, two_steps) for it in INSIDE}
    nested |= {f"valve_{it}": (it, valve_after) for it in INSIDE}
    off = command("light.turn_off", "light.healthy", "light.dead")
    automations = [
        *(plain(n, *INSIDE[it](n, steps(n))) for n, (it, steps) in nested.items()),
        plain("night", off, command("lock.lock", "lock.door"), PUSH),
        plain("locks", command("lock.lock", "lock.front", "lock.back")),
        plain("gate", command("switch.turn_on", "switch.gate")),
        plain("hall", command("light.turn_on", "light.hall")),
        *(
            plain(it, *(post(f"{it}_{n}") for n in range(3)))
            for it in ("force", "mark")
        ),
    ]
    scripts = {name: {"sequence": steps(name)} for name, (_, steps) in nested.items()}
    hass = build(
        make_shared_hass,
        destination,
        DEVICES,
        automations,
        script=scripts,
        impatient=("lock.door", "switch.gate"),
    )
    protect(hass, "locks", "gate", "hall", verify_timeout=1)
    return hass


def test_good_night_with_a_dead_bulb_and_a_lock_that_times_out(hass, destination):
    hass.call("light", "turn_on", {"entity_id": ["light.healthy", "light.dead"]})
    connect(hass, "light.dead", available=False)
    destination.script("lock.door", HANG)
    hass.fire("night")
    until(lambda: destination.effects("push"))
    assert hass.state("lock.door") == "locked"
    assert destination.ids("light.dead") == ["on"]
    connect(hass, "light.dead", available=True)
    wait_for_outcomes(hass, "night", "done")
    # Somebody may have given the bulb power at the wall.
    assert destination.ids("light.dead") == ["on"]
    assert destination.ids("light.healthy") == ["on", "off"]
    assert (len(destination.calls("push")), letters(hass, "night")) == (1, [])


def test_each_of_two_effects_comes_once_when_the_second_fails(hass, destination):
    names = [f"two_{it}" for it in INSIDE]
    for name in names:
        destination.script(f"{name}_two", status(503), status(503))
        hass.fire(name)
    for name in names:
        wait_for_outcomes(hass, name, "done")
        assert len(destination.calls(f"{name}_one")) == 1
        assert (len(destination.calls(f"{name}_two")), letters(hass, name)) == (3, [])


def test_a_failing_step_does_not_delay_the_valve_after_it(hass, destination):
    names = [f"valve_{it}" for it in INSIDE]
    retries = Gate()
    for name in names:
        destination.script(name, status(503), hold_after_commit(retries))
        hass.fire(name)
    retries.wait(len(names))
    assert len(destination.calls("valve.main")) == len(names)
    retries.release()
    for name in names:
        wait_for_outcomes(hass, name, "done")
        assert len(destination.effects(name)) == 1
    assert len(destination.calls("valve.main")) == len(names)


def test_only_the_lock_that_did_not_move_is_told_again(hass, destination):
    destination.script("lock.back", IGNORES)
    hass.fire("locks")
    wait_for_outcomes(hass, "locks", "done")
    assert destination.ids("lock.front") == ["lock"]
    assert (destination.ids("lock.back"), hass.state("lock.back")) == (
        ["lock"] * 2,
        "locked",
    )


def test_a_momentary_switch_is_never_pulsed_twice(hass, destination):
    destination.behave("switch.gate", IGNORES)
    hass.fire("gate")
    wait_for_outcomes(hass, "gate", "done")
    destination.script("switch.gate", HANG)
    hass.fire("gate")
    wait_for_outcomes(hass, "gate", "done", "in_doubt")
    assert len(destination.calls("switch.gate")) == 2


def test_a_light_that_someone_has_switched_since_is_left_alone(hass, destination):
    protect(hass, "hall", verify_timeout=600)
    destination.script("light.hall", IGNORES, OK)
    hass.fire("hall")
    wait_for_outcomes(hass, "hall", "waiting")
    hass.call("light", "turn_off", {"entity_id": "light.hall"})
    wait_for_outcomes(hass, "hall", "replaced")
    assert (destination.ids("light.hall"), letters(hass, "hall")) == (["on", "off"], [])


def test_a_crash_in_a_once_step_is_a_letter_that_names_it(hass, destination):
    # A clean stop puts the labels on disk.
    hass.restart()
    gate = Gate()
    for name in ("force", "mark"):
        destination.script(f"{name}_1", hold_after_commit(gate))
        hass.fire(name)
    gate.wait(2)
    wait_until_stored(hass, "force", "mark")
    hass.restart(kill=True)
    gate.release()

    def counts(name):
        return [len(destination.effects(f"{name}_{n}")) for n in range(3)]

    (forced,), (marked,) = (
        wait_for_letters(hass, "force"),
        wait_for_letters(hass, "mark"),
    )
    assert (forced["reason"], marked["has_rest"]) == ("in_doubt", True)
    assert forced["step"] == {"place": "1", "action": "rest_command.send"}
    assert counts("force") == counts("mark") == [1, 1, 0]
    ask(hass, "replay", id=forced["id"], force=True)
    ask(hass, "resolve", id=marked["id"], resume=True)
    until(lambda: outcomes(hass, "force") == outcomes(hass, "mark") == ["done"])
    assert (counts("force"), counts("mark")) == ([1, 2, 1], [1, 1, 1])
    assert letters(hass, "force") == letters(hass, "mark") == []
