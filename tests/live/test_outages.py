"""An outage heals by itself, order is kept, and a long replay loses nothing."""

from functools import partial
from itertools import pairwise

import pytest

from rig.behaviours import OK, Gate, hold_after_commit, status
from rig.waiting import until, until_counted
from tests.configs import by_hand, command, guard, plain, post

from .asking import ask, letters, skip, wait_for_letters
from .house import PUSH, build, protect, wait_for_outcomes

INTERVAL = 1000
SETPOINTS = [str(degrees) for degrees in range(16, 22)]


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    automations = [
        plain("leak", command("valve.close_valve", "valve.main"), PUSH),
        plain("twin", post("twin")),
        by_hand("setpoints", min_interval=INTERVAL, give_up_after=10 * INTERVAL),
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
    times = []

    def answer(call):
        times.append(call.time + hass.shim.clock_lead)
        return status(503) if len(times) == 2 else OK

    def has_made(calls):
        return (
            len(times) == calls and not ask(hass, "stats", scope="setpoints")["running"]
        )

    destination.behave("setpoints", answer)
    hass.fire_many("setpoints", [{"id": it} for it in SETPOINTS])
    for calls in range(1, len(SETPOINTS) + 1):
        until(partial(has_made, calls), seen=times.copy)
        if calls == 4:
            hass.restart(kill=True)
        # In two steps, so that a call which comes early has the chance.
        for share in (0.7, 0.3):
            skip(hass, share * INTERVAL)
    wait_for_outcomes(hass, "setpoints", *["done"] * 6)
    assert destination.ids("setpoints") == SETPOINTS
    assert min(b - a for a, b in pairwise(times)) > INTERVAL * 0.99
    assert letters(hass, "setpoints") == []


def test_the_valve_shuts_and_the_push_comes_after_ten_minutes_down(hass, destination):
    protect(hass, "leak", give_up_after={"hours": 1})
    destination.stop()
    try:
        hass.fire("leak")
        (letter,) = wait_for_letters(hass, "leak")
        skip(hass, 600)
        until(lambda: letters(hass, "leak")[0]["attempts"] > letter["attempts"])
    finally:
        destination.start()
    skip(hass, 60)
    wait_for_outcomes(hass, "leak", "done")
    assert (hass.state("valve.main"), letters(hass, "leak")) == ("closed", [])
    assert [len(destination.calls(it)) for it in ("valve.main", "push")] == [1, 1]


def test_a_replay_of_1000_letters_that_takes_hours_gives_1000_effects(
    hass, destination
):
    ids = [str(number) for number in range(1000)]
    destination.behave("many", status(400))
    hass.fire_many("many", [{"id": it} for it in ids])
    until_counted(lambda: ask(hass, "stats", scope="many")["failed"], 1000)
    first = Gate()
    destination.behave("many", hold_after_commit(first))
    assert ask(hass, "replay", scope="many")["replayed"] == 1000
    first.wait()
    skip(hass, 3 * 3600)
    first.release()
    until_counted(lambda: ask(hass, "stats", scope="many")["done"], 1000)
    assert (sorted(destination.ids("many")), letters(hass, "many")) == (sorted(ids), [])
