"""A guarded automation acts once, counted at the destination."""

import threading

import pytest

from rig.behaviours import Gate, hold_after_commit, hold_before_commit, status
from rig.waiting import until
from tests.configs import by_hand, guard, rest_commands, send, verification

from .asking import (
    ask,
    deliver,
    letters,
    reasons,
    state_of,
    wait_for_letters,
    wait_for_state,
    wait_until_idle,
)

PLAIN = ["twice", "burst", "many", "aba", "exact", "no_id", "braces", "off"]
RESTARTED = ["restart", "killed", "unanswered"]
ID_AND_CHANNEL = "{{ trigger.event.data.id }}_{{ trigger.event.data.channel }}"


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    through_script = {
        "action": "script.relay",
        "data": {"trigger": "{{ {'event': {'data': trigger.event.data} } }}"},
    }
    return make_shared_hass(
        {
            "rest_command": rest_commands(destination, timeout=60),
            "script": {"relay": {"mode": "parallel", "sequence": [send("scripted")]}},
            "automation": [
                *map(guard, PLAIN + RESTARTED),
                guard("part", key=ID_AND_CHANNEL),
                guard("uncommitted", **verification("uncommitted")),
                guard("unverified"),
                guard("direct", retries=0, on_success=[send("celebrated")]),
                guard("scripted", retries=0, actions=[through_script]),
                guard("synced"),
                by_hand("two_steps"),
            ],
        }
    )


def test_the_same_event_twice_acts_once(hass, destination):
    deliver(hass, "twice", "a")
    deliver(hass, "twice", "a")
    assert destination.ids("twice") == ["a"]


def test_the_same_event_50_times_at_once_acts_once(hass, destination):
    deliver(hass, "burst", *["a"] * 50)
    assert destination.ids("burst") == ["a"]


def test_200_different_events_at_once_all_act(hass, destination):
    ids = [f"e{n}" for n in range(200)]
    deliver(hass, "many", *ids)
    assert sorted(destination.ids("many")) == sorted(ids)
    assert ask(hass, "stats", scope="many")["done"] == 200


def test_a_b_a_acts_for_a_and_b(hass, destination):
    for id_ in "aba":
        deliver(hass, "aba", id_)
    assert destination.ids("aba") == ["a", "b"]


def test_ids_that_look_like_one_number_are_different_keys(hass, destination):
    for id_ in ("1.10", "1.1", "007", "7", 7, 0):
        deliver(hass, "exact", id_)
    assert [e.json["id"] for e in destination.effects("exact")] == [
        *("1.10", "1.1", "007", "7", 0)
    ]


@pytest.mark.parametrize("name", ["no_id", "part"])
def test_an_event_without_an_id_leaves_a_letter_and_does_not_act(
    hass, destination, name
):
    hass.fire(name, {"channel": "twitter"})
    hass.fire(name, {"channel": "twitter", "id": None})
    found = wait_for_letters(hass, name, 2)
    assert [letter["reason"] for letter in found] == ["bad_key"] * 2
    assert found[0]["payload"]["channel"] == "twitter"
    assert destination.calls(name) == []


def test_a_template_in_an_event_stays_text(hass, destination):
    deliver(hass, "braces", "{{ 7*7 }}", text="{{ 6*7 }}")
    assert destination.effects("braces")[0].json["text"] == "{{ 6*7 }}"
    assert state_of(hass, "braces", "49") is None


@pytest.mark.parametrize("name", ["direct", "scripted"])
def test_a_503_is_not_recorded_as_done_and_the_next_delivery_acts(
    hass, destination, name
):
    destination.script(name, status(503))
    deliver(hass, name, "a")
    assert state_of(hass, name, "a") == "failed"
    assert reasons(hass, name) == ["failed"]
    celebrated = len(destination.calls("celebrated"))

    deliver(hass, name, "a")
    assert destination.ids(name) == ["a"]
    assert letters(hass, name) == []
    if name == "direct":
        assert (celebrated, destination.ids("celebrated")) == (0, ["a"])


def test_a_run_switched_off_in_mid_call_is_in_doubt(hass, destination):
    gate = Gate()
    destination.script("off", hold_after_commit(gate))
    hass.fire("off", {"id": "a"})
    gate.wait()
    hass.call("automation", "turn_off", {"entity_id": "automation.off"})
    wait_for_state(hass, "off", "a", "in_doubt")
    gate.release()

    hass.call("automation", "turn_on", {"entity_id": "automation.off"})
    deliver(hass, "off", "a")
    assert destination.ids("off") == ["a"]
    assert reasons(hass, "off") == ["in_doubt"]


def test_two_steps_guard_without_a_blueprint_and_a_duplicate_logs_nothing(
    hass, destination
):
    before = len(hass.log())
    deliver(hass, "two_steps", "a")
    deliver(hass, "two_steps", "a", "a")
    assert destination.ids("two_steps") == ["a"]
    assert state_of(hass, "two_steps", "a") == "done"
    logged = hass.log()[before:]
    assert "WARNING" not in logged
    assert "ERROR" not in logged


def test_a_claim_is_answered_after_its_sync_and_a_duplicate_waits_for_none(
    hass, destination
):
    token = ask(hass, "claim", key="old")["token"]
    ask(hass, "complete", token=token)
    answers = []
    claiming = threading.Thread(
        target=lambda: answers.append(ask(hass, "claim", key="new"))
    )
    hass.shim.watch_syncs("run_once.db")
    hass.shim.hold_syncs()
    try:
        claiming.start()
        hass.fire("synced", {"id": "a"})
        until(lambda: hass.shim.syncs_begun > hass.shim.syncs_ended)
        again = hass.call_many(
            "run_once", "claim", [{"key": "old"}] * 20, response=True
        )
        assert [it["outcome"] for it in again] == ["duplicate"] * 20
        assert answers == []
        assert destination.calls("synced") == []
    finally:
        hass.shim.release_syncs()
    claiming.join()
    assert answers[0]["claimed"]
    wait_for_state(hass, "synced", "a", "done")


def test_a_key_is_remembered_through_a_clean_restart(hass, destination):
    deliver(hass, "restart", "a")
    before = len(hass.log())
    hass.restart()
    deliver(hass, "restart", "a")
    assert destination.ids("restart") == ["a"]
    assert "ERROR" not in hass.log()[before:]


def test_kill_9_at_each_point_gives_one_effect_or_a_letter(hass, destination):
    deliver(hass, "killed", "a")
    gate = Gate()
    destination.script("unanswered", hold_after_commit(gate))
    for name in ("uncommitted", "unverified"):
        destination.script(name, hold_before_commit(gate, commit=False))
    names = ("unanswered", "uncommitted", "unverified")
    for name in names:
        hass.fire(name, {"id": "a"})
    gate.wait(3)
    hass.kill()
    gate.release()
    hass.start()

    wait_until_idle(hass, "uncommitted")
    assert destination.ids("uncommitted") == ["a"]
    for name in ("killed", *names):
        deliver(hass, name, "a")
    assert {n: (destination.ids(n), reasons(hass, n)) for n in ("killed", *names)} == {
        "killed": (["a"], []),
        "unanswered": (["a"], ["in_doubt"]),
        "uncommitted": (["a"], []),
        "unverified": ([], ["in_doubt"]),
    }
