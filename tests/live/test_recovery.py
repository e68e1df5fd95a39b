"""Failures recover, against a real process and through kill -9."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from rig.behaviours import (
    COMMIT_THEN_HANG,
    OK,
    Behaviour,
    Gate,
    hold_before_commit,
    slow,
    status,
)
from rig.client import HassError
from rig.waiting import until
from tests.configs import by_hand, claim, guard, send, verification

from .asking import (
    ask,
    deliver,
    letters,
    reasons,
    state_of,
    wait_for_letters,
    wait_until_idle,
)
from .house import hasty, with_hasty

SECRET = "hunter2"
TWO_STEPS = [send("first"), send("two_steps")]
MISSPELT = "{{ found.staus == 200 }}"


def timing_out(name, **inputs):
    return guard(name, actions=[hasty(send(name))], **inputs)


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    leaky = f"{destination.url('leaky')}?token={SECRET}"
    shared = {
        "action": "script.one_at_a_time",
        "data": {"e": "{{ trigger.event.data }}"},
    }
    in_script = send("single") | {"data": {"name": "single", "event": "{{ e }}"}}
    held = {"hold": True, "give_up_after": 600}
    return make_shared_hass(
        {
            "rest_command": with_hasty(destination)
            | {"leaky": {"url": leaky, "method": "post", "timeout": 2}},
            "script": {
                "one_at_a_time": {"mode": "single", "sequence": [in_script]},
                "for_guests": {"sequence": [*claim(key="k"), {"event": "let_in"}]},
                "prying": {"sequence": [{"action": "run_once.purge"}]},
            },
            "automation": [
                *map(guard, ("down", "recovers", "replayed")),
                timing_out("blind"),
                *(timing_out(n, **verification(n, 60)) for n in ("timeout", "late")),
                timing_out("no_look_up", **verification("no_look_up")),
                guard(
                    "two_steps",
                    actions=TWO_STEPS,
                    retries=1,
                    **verification("two_steps"),
                ),
                timing_out("misspelt", **verification("misspelt", check=MISSPELT)),
                guard("trips", retries=0, breaker="trips", give_up_after=3),
                *(guard(n, **held) for n in ("held", "crashed")),
                guard("waits", retry_delay=100, give_up_after=3600),
                guard("overdue", retry_delay=1800, give_up_after=3600),
                guard("single", actions=[shared], give_up_after=8),
                by_hand("leaky", {"action": "rest_command.leaky"}),
                by_hand(
                    "leaky2", {"action": "run_once.request", "data": {"url": leaky}}
                ),
            ],
        },
    )


def trip(hass, name):
    hass.call_many("run_once", "record_failure", [{"breaker": name}] * 5)
    until(lambda: hass.state(f"number.{name}_cooldown"))


def cool_down(hass, name):
    hass.call(
        "number", "set_value", {"entity_id": f"number.{name}_cooldown", "value": 1}
    )


def test_a_503_is_retried_a_second_apart_and_then_slowly_with_a_letter(
    hass, destination
):
    gate = Gate()
    destination.script("down", *[status(503)] * 4, hold_before_commit(gate))
    destination.script("recovers", status(503), status(503))
    hass.fire("down", {"id": "a"})
    deliver(hass, "recovers", "a")
    (letter,) = wait_for_letters(hass, "down")
    gate.release()
    assert (letter["reason"], letter["attempts"], letter["retrying"]) == (
        "failed",
        4,
        True,
    )
    wait_until_idle(hass, "down")
    times = [call.time for call in destination.calls("down")]
    for (earlier, later), least in zip(pairwise(times), (1, 1, 1, 10), strict=True):
        assert later - earlier >= least
    for name in ("down", "recovers"):
        assert (destination.ids(name), reasons(hass, name)) == (["a"], [])


def test_a_timeout_never_gives_a_second_effect(hass, destination):
    wanted = {
        "timeout": "done",
        "late": "done",
        "blind": "in_doubt",
        "no_look_up": "in_doubt",
        "misspelt": "in_doubt",
    }
    destination.behave_on_lookup("no_look_up", status(500))
    gate = Gate()
    late = Behaviour(outwait_client=True, before=gate, ending="drop")
    for name in wanted:
        destination.script(name, late if name == "late" else COMMIT_THEN_HANG)
        hass.fire(name, {"id": "a"})
    until(lambda: len(destination.lookups("late")) > 2)
    gate.release()
    for name in wanted:
        wait_until_idle(hass, name)
        deliver(hass, name, "a")
    assert {name: state_of(hass, name, "a") for name in wanted} == wanted
    assert [len(destination.calls(name)) for name in wanted] == [1] * 5


def test_step_one_is_not_repeated_when_step_two_fails(hass, destination):
    destination.behave("two_steps", status(503))
    deliver(hass, "two_steps", "a")
    assert len(destination.calls("two_steps")) == 2
    assert reasons(hass, "two_steps") == ["failed"]

    destination.behave("two_steps", OK)
    deliver(hass, "two_steps", "a")
    assert destination.ids("first") == destination.ids("two_steps") == ["a"]
    assert reasons(hass, "two_steps") == []


def test_the_fifth_failure_opens_the_breaker_and_the_sixth_makes_no_call(
    hass, destination
):
    destination.behave("trips", status(503))
    for key in "abcdef":
        deliver(hass, "trips", key)
    assert len(destination.calls("trips")) == 5
    assert reasons(hass, "trips") == [*["failed"] * 5, "rejected"]
    until(lambda: hass.state("sensor.trips_breaker") == "open")


def test_20_held_callers_give_one_probe_and_then_arrive_once_each(hass, destination):
    trip(hass, "held")
    ids = [f"e{n}" for n in range(20)]
    hass.fire_many("held", [{"id": id_} for id_ in ids])
    until(lambda: ask(hass, "stats", scope="held")["waiting"] == 20)
    gate = Gate()
    destination.behave("held", hold_before_commit(gate))
    cool_down(hass, "held")
    gate.wait()
    until(lambda: hass.state("sensor.run_once_waiting") == "19")
    assert len(destination.calls("held")) == 1
    gate.release()
    wait_until_idle(hass, "held")
    assert sorted(destination.ids("held")) == sorted(ids)
    until(lambda: hass.state("sensor.held_breaker") == "closed")


def test_50_events_that_share_a_single_script_are_each_done_or_a_letter(
    hass, destination
):
    destination.behave("single", slow(0.05))
    ids = [f"e{n}" for n in range(50)]
    deliver(hass, "single", *ids)
    lettered = [letter["key"] for letter in letters(hass, "single")]
    assert sorted(destination.ids("single") + lettered) == sorted(ids)
    assert (
        ask(hass, "stats", scope="single")["done"] == len(destination.ids("single")) > 1
    )


def test_a_guest_may_claim_in_a_script_and_read_breakers_and_no_more(hass):
    trip(hass, "guarded")
    refused = {
        "list_dead_letters": {},
        "replay": {"all": True},
        "discard": {"all": True},
        "claim": {"key": "a"},
        "complete": {"token": "a.b"},
        "forget": {"key": "a"},
        "lookup": {"key": "a"},
        "request": {"url": hass.url},
    }
    calls = [
        *(("run_once", action, data, True) for action, data in refused.items()),
        ("run_once", "record_failure", {"breaker": "guarded"}, False),
        ("switch", "turn_on", {"entity_id": "switch.guarded_paused"}, False),
        ("button", "press", {"entity_id": "button.guarded_reset"}, False),
        (
            "number",
            "set_value",
            {"entity_id": "number.guarded_cooldown", "value": 1},
            False,
        ),
        ("script", "prying", {}, False),
    ]
    for domain, action, data, response in calls:
        with pytest.raises(HassError, match=r"(?i)unauthorized"):
            hass.guest.call(domain, action, data, response=response)
    breaker = ask(hass.guest, "breaker_status")["breakers"]["guarded"]
    assert (breaker["state"], breaker["paused"]) == ("open", False)
    hass.guest.call("script", "for_guests")
    until(lambda: state_of(hass, "script.for_guests", "k") == "done")


def test_a_token_in_a_failing_url_shows_in_nothing_of_ours(hass, destination):
    destination.script("leaky", COMMIT_THEN_HANG, status(500))
    stream = {"type": "subscribe_events", "event_type": "run_once_dead_letter"}
    with hass.subscribe(stream) as events:
        for name in ("leaky", "leaky2"):
            deliver(hass, name, "a")
        until(lambda: len(events) == 2)
    ours = [
        line
        for line in hass.log().splitlines()
        if "run_once" in line or "leaky2" in line
    ]
    shown = [events, ours, hass.get("/api/states").text, letters(hass, "leaky")]
    assert "http://127.0.0.1" in str(events)
    assert SECRET not in str(shown)


def test_breakers_retries_probes_and_letters_survive_kill_9(hass, destination):
    destination.script("replayed", status(400))
    deliver(hass, "replayed", "a")
    trip(hass, "stays_open")
    trip(hass, "crashed")
    gate = Gate()
    destination.script("crashed", hold_before_commit(gate, commit=False))
    hass.fire_many("crashed", [{"id": "probe"}, {"id": "next"}])
    until(lambda: ask(hass, "stats", scope="crashed")["waiting"] == 2)
    cool_down(hass, "crashed")
    gate.wait()
    for name in ("waits", "overdue"):
        destination.script(name, status(503), OK)
        hass.fire(name, {"id": "a"})
        until(lambda name=name: state_of(hass, name, "a") == "waiting")

    hass.kill()
    gate.release()
    hass.shim.advance_clock(100)
    hass.start()
    until(lambda: hass.state("sensor.stays_open_breaker") == "open")
    for name in ("waits", "crashed"):
        wait_until_idle(hass, name)
    assert destination.ids("waits") == ["a"]
    assert (len(destination.ids("crashed")), reasons(hass, "crashed")) == (
        1,
        ["in_doubt"],
    )

    (letter,) = letters(hass, "replayed")
    with ThreadPoolExecutor() as presses:
        list(presses.map(lambda _: ask(hass, "replay", id=letter["id"]), range(2)))
    wait_for_letters(hass, "replayed", 0)
    assert destination.ids("replayed") == ["a"]

    hass.kill()
    hass.shim.advance_clock(3600)
    hass.start()
    assert wait_for_letters(hass, "overdue")[0]["reason"] == "expired"
    assert len(destination.calls("overdue")) == 1
