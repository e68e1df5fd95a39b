"""An outage heals by itself, order is kept, and a long replay loses nothing."""

from itertools import pairwise

import pytest

from rig.behaviours import OK, Gate, hold_after_commit, status
from rig.waiting import until
from tests.configs import by_hand, command, guard, plain, post

from .asking import ask, letters, wait_for_letters, wait_for_state
from .house import PUSH, build, protect, wait_for_outcomes

INTERVAL = 1.5
SETPOINTS = [str(degrees) for degrees in range(16, 22)]


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    automations = [
        plain("leak", command("valve.close_valve", "valve.main"), PUSH),
        plain("twin", post("twin")),
        by_hand("setpoints", min_interval=INTERVAL),
        guard("many"),
    ]
    return build(make_shared_hass, destination, ["valve.main"], automations)


def test_a_503_is_retried_only_while_the_label_is_on(hass, destination):
    destination.script("twin", status(503), OK, status(503))
    hass.fire("twin")
    wait_for_outcomes(hass, "twin", "done")
    entity = {"entity_id": "automation.twin", "labels": []}
    hass.ws({"type": "config/entity_registry/update", **entity})
    # This call returns when the run has ended.
    for _ in range(2):
        hass.call("automation", "trigger", {"entity_id": "automation.twin"})
    assert (len(destination.calls("twin")), len(destination.effects("twin"))) == (4, 2)
    wait_for_outcomes(hass, "twin", "done")


def test_setpoints_keep_order_and_interval_through_a_503_and_a_kill(hass, destination):
    destination.script("setpoints", OK, status(503))
    hass.fire_many("setpoints", [{"id": it} for it in SETPOINTS])
    wait_for_state(hass, "setpoints", "18", "done")
    hass.restart(kill=True)
    wait_for_outcomes(hass, "setpoints", *["done"] * 6, timeout=40)
    assert destination.ids("setpoints") == SETPOINTS
    times = [call.time for call in destination.effects("setpoints")]
    # The interval is between starts, and a call takes a moment to arrive.
    assert min(b - a for a, b in pairwise(times)) > INTERVAL * 0.8
    assert letters(hass, "setpoints") == []


def test_the_valve_shuts_and_the_push_comes_after_ten_minutes_down(hass, destination):
    protect(hass, "leak", give_up_after={"hours": 1})
    destination.stop()
    try:
        hass.fire("leak")
        (letter,) = wait_for_letters(hass, "leak")
        hass.shim.shift_clock(600)
        until(lambda: letters(hass, "leak")[0]["attempts"] > letter["attempts"])
    finally:
        destination.start()
    hass.shim.shift_clock(660)
    wait_for_outcomes(hass, "leak", "done")
    assert (hass.state("valve.main"), letters(hass, "leak")) == ("closed", [])
    assert [len(destination.calls(it)) for it in ("valve.main", "push")] == [1, 1]


def test_a_replay_of_1000_letters_that_takes_hours_gives_1000_effects(
    hass, destination
):
    ids = [str(number) for number in range(1000)]
    destination.behave("many", status(400))
    hass.fire_many("many", [{"id": it} for it in ids])
    until(lambda: ask(hass, "stats", scope="many")["failed"] == 1000, 120)
    first = Gate()
    destination.behave("many", hold_after_commit(first))
    assert ask(hass, "replay", scope="many")["replayed"] == 1000
    first.wait()
    hass.shim.shift_clock(3 * 3600)
    first.release()
    until(lambda: ask(hass, "stats", scope="many")["done"] == 1000, 120)
    assert (sorted(destination.ids("many")), letters(hass, "many")) == (sorted(ids), [])
