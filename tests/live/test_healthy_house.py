"""On real state triggers, a labelled house does what its plain twin does."""

import pytest

from rig.waiting import until
from tests.configs import command, plain

from .asking import ask, letters, wait_until_idle
from .house import build, outcomes, protect

TWINS = ("plain", "labelled")
HELPERS = ("door", "change", "flag", "start", "middle", "ping", "pong")


def automations(twin):
    def helper(name):
        return f"input_boolean.{twin}_{name}"

    def on(name, source, *steps, **more):
        triggers = [{"trigger": "state", "entity_id": helper(source), "to": None}]
        return plain(f"{twin}_{name}", *steps, triggers=triggers, **more)

    def turn(how, name):
        return command(f"input_boolean.{how}", helper(name))

    def count(text):
        """Return a once call."""
        return command("counter.increment", f"counter.{twin}_{text}")

    opened = "{{ trigger.to_state.state == 'on' }}"
    alarm = {"if": opened, "then": [{"delay": 3600}, count("alarm")]}
    is_off = {"condition": "state", "entity_id": helper("flag"), "state": "off"}
    branches = [[count("b1"), count("b2")], turn("turn_on", "middle")]
    return [
        on("alarm", "door", alarm, mode="restart"),
        on("clear", "change", turn("turn_off", "flag")),
        on("see", "change", count("seen"), conditions=[is_off]),
        on("first", "start", count("a1"), count("a2"), {"parallel": branches}),
        on("second", "start", count("c1")),
        on("third", "middle", count("d1")),
        on("ping", "ping", turn("toggle", "pong"), count("rounds")),
        on("pong", "pong", turn("toggle", "ping"), count("rounds")),
    ]


ORDER = ["a1", "a2", "c1", "b1", "b2", "d1"]
COUNTERS = ("alarm", "seen", "rounds", *ORDER)


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    def helpers(names):
        return {f"{twin}_{name}": {} for twin in TWINS for name in names}

    config = {"input_boolean": helpers(HELPERS), "counter": helpers(COUNTERS)}
    hass = build(make_shared_hass, destination, [], [], **config)
    hass.set_automations([it for twin in TWINS for it in automations(twin)])
    protect(hass, *(it["id"] for it in automations("labelled")))
    return hass


@pytest.fixture(params=TWINS)
def twin(request):
    return request.param


def turn(hass, twin, how, name):
    hass.call("input_boolean", how, {"entity_id": f"input_boolean.{twin}_{name}"})


def count(hass, twin, name):
    return int(hass.state(f"counter.{twin}_{name}"))


def attach_last(hass, name):
    """Fix the order of triggers, which Home Assistant attaches in no fixed order."""
    for action in ("turn_off", "turn_on"):
        hass.call("automation", action, {"entity_id": f"automation.{name}"})


def settle(hass, twin, *names):
    for name in names:
        wait_until_idle(hass, f"{twin}_{name}")
        assert letters(hass, f"{twin}_{name}") == []


def test_a_run_that_makes_no_call_replaces_the_older_run(hass, twin):
    scope, is_labelled = f"{twin}_alarm", twin == "labelled"
    turn(hass, twin, "turn_on", "door")
    until(lambda: hass.attributes(f"automation.{scope}")["current"])
    until(lambda: ask(hass, "stats", scope=scope)["running"] == is_labelled)
    turn(hass, twin, "turn_off", "door")
    settle(hass, twin, "alarm")
    assert count(hass, twin, "alarm") == 0
    assert outcomes(hass, scope) == ["replaced", "released"] * is_labelled


def test_the_second_automation_on_a_change_sees_what_the_first_did(hass, twin):
    attach_last(hass, f"{twin}_see")
    turn(hass, twin, "turn_on", "flag")
    turn(hass, twin, "turn_on", "change")
    settle(hass, twin, "clear", "see")
    assert count(hass, twin, "seen") == 1
    assert outcomes(hass, f"{twin}_clear") == ["done"] * (twin == "labelled")


def test_once_calls_keep_their_order_across_automations_and_branches(hass, twin):
    def counted():
        changed = (it["data"]["entity_id"] for it in events)
        prefix = f"counter.{twin}_"
        return [it.removeprefix(prefix) for it in changed if it.startswith(prefix)]

    attach_last(hass, f"{twin}_second")
    changes = {"type": "subscribe_events", "event_type": "state_changed"}
    with hass.subscribe(changes) as events:
        turn(hass, twin, "turn_on", "start")
        settle(hass, twin, "first", "second", "third")
        until(lambda: len(counted()) >= len(ORDER), seen=counted)
    assert counted() == ORDER


def test_automations_that_toggle_each_other_end_and_no_restart_starts_them(hass):
    def rounds():
        for twin in TWINS:
            for name in ("ping", "pong"):
                wait_until_idle(hass, f"{twin}_{name}")
        return [count(hass, twin, "rounds") for twin in TWINS]

    for twin in TWINS:
        turn(hass, twin, "turn_on", "ping")
    # One of a pair may be running whenever the other is looked at.
    until(lambda: rounds() == rounds())
    ended_at = rounds()
    assert min(ended_at) > 2
    assert ended_at[1] <= ended_at[0]
    hass.restart()
    assert rounds() == ended_at
    # The error with which Home Assistant ends the loop is kept, and not retried.
    (letter,) = letters(hass, "labelled_ping") + letters(hass, "labelled_pong")
    assert ("endless loop" in letter["error"], letter["retrying"]) == (True, False)
