"""Instances that share a PostgreSQL database act once between them.

The second is a restored backup of the first, and its clock is an hour ahead.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
import random
import shutil
import time

import pytest

from rig.behaviours import OK, Gate, hold_after_commit, hold_before_commit, status
from rig.proxy import Proxy
from rig.waiting import until, until_counted
from tests.configs import by_hand, post, rest_commands

from .asking import ask, deliver, letters, reasons, state_of, wait_for_state

LEASE = 15
OUTAGE = "binary_sensor.run_once_database"


@pytest.fixture(scope="module")
def config(destination):
    return {
        "rest_command": rest_commands(destination, timeout=3600),
        "script": {"plan_b": {"mode": "parallel", "sequence": [post("plan_b")]}},
        "automation": [
            by_hand("fell", fallback="script.plan_b"),
            *map(by_hand, ["many", "long", "outage", "lost_claim", "lost_record"]),
            by_hand("ordered", min_interval=1),
            by_hand("chaos", give_up_after=600),
            by_hand("retried", retry_delay=2),
            by_hand("tripped", retries=0, breaker=True),
        ],
    }


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def proxy(postgres):
    with Proxy(postgres.port) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def trio(make_shared_hass, config, url, proxy, tmp_path_factory):
    """Start two instances, and a cold third that uses the proxy."""
    proxied = make_shared_hass(
        config, entry={"database_url": proxy.through(url)}, start=False, warm=False
    )
    proxied.start(wait=False)
    first = make_shared_hass(config, entry={"database_url": url})
    backup = tmp_path_factory.mktemp("restored")
    shutil.copytree(first.config_dir / ".storage", backup / ".storage")
    second = make_shared_hass(config, config_dir=backup, start=False)
    second.shim.shift_clock(3600)
    for hass in (second, proxied):
        hass.start()
    for hass in (first, second, proxied):
        wait_for_store(hass)
    return first, second, proxied


@pytest.fixture
def pair(trio):
    return trio[:2]


def wait_for_store(hass):
    until(lambda: hass.state(OUTAGE) == "off", seen=hass.log)
    until(lambda: hass.state("automation.many") == "on")


def store_issues(hass):
    issues = hass.ws({"type": "repairs/list_issues"})["issues"]
    return [i["translation_key"] for i in issues if i["issue_id"] == "store"]


def fire_at_all(instances, name, ids):
    with ThreadPoolExecutor() as pool:
        events = [{"id": id_} for id_ in ids]
        list(pool.map(lambda hass: hass.fire_many(name, events), instances))


def shown_letters(hass):
    return hass.state("sensor.run_once_dead_letters")


def runs(hass, name):
    return hass.attributes(f"automation.{name}")["current"]


@pytest.fixture(scope="module")
def long_runs(trio, destination):
    """Keep a call of each instance open, while the next tests use the time."""
    gate = Gate()
    destination.behave("long", hold_before_commit(gate))
    for number, hass in enumerate(trio[:2]):
        hass.fire("long", {"id": number})
    gate.wait(2)
    return gate, time.monotonic()


@pytest.mark.usefixtures("long_runs")
def test_a_fallback_starts_on_only_one_instance(pair, destination):
    destination.behave("fell", status(400))
    for count, hass in enumerate(pair, 1):
        deliver(hass, "fell", count)
        # An instance that shows the letter has had its chance to start the script.
        until(lambda count=count: {shown_letters(it) for it in pair} == {str(count)})
        until(lambda count=count: len(destination.calls("plan_b")) >= count)
    ask(pair[0], "discard", scope="fell")
    until(lambda: {shown_letters(it) for it in pair} == {"0"})
    assert len(destination.calls("plan_b")) == 2


def test_1000_events_sent_to_both_act_once_each(pair, destination):
    ids = [f"e{n}" for n in range(1000)]
    fire_at_all(pair, "many", ids)
    until_counted(lambda: ask(pair[0], "stats", scope="many")["done"], 1000)
    until(lambda: not any(runs(hass, "many") for hass in pair))
    assert sorted(destination.ids("many")) == sorted(ids)
    for hass in pair:
        until(lambda hass=hass: hass.state("sensor.run_once_duplicates") == "1000")


def test_order_and_interval_hold_across_two_instances(pair, destination):
    destination.script("ordered", OK, OK, status(503))
    setpoints = [str(degrees) for degrees in range(16, 22)]
    for number, setpoint in enumerate(setpoints):
        hass = pair[number % 2]
        hass.fire("ordered", {"id": setpoint})
        until(lambda hass=hass, key=setpoint: state_of(hass, "ordered", key))
    wait_for_state(pair[0], "ordered", setpoints[-1], "done")
    assert destination.ids("ordered") == setpoints
    calls = destination.calls("ordered")
    assert [call.id for call in calls] == sorted([*setpoints, "18"])
    assert min(b.time - a.time for a, b in pairwise(calls)) >= 1
    assert letters(pair[1], "ordered") == []


def test_a_clock_that_is_an_hour_off_changes_no_expiry_lease_or_retry(
    pair, destination
):
    claim = {"scope": "clock", "ttl": 600, "lease": 600}
    for key, (one, other) in enumerate((pair, pair[::-1])):
        token = ask(one, "claim", key=key, **claim)["token"]
        assert ask(other, "claim", key=key, **claim)["outcome"] == "in_progress"
        ask(one, "complete", token=token)
        assert ask(other, "claim", key=key, **claim)["outcome"] == "duplicate"
    destination.script("retried", status(503))
    pair[1].fire("retried", {"id": "a"})
    wait_for_state(pair[0], "retried", "a", "done")
    failed, retried = destination.calls("retried")
    assert retried.time - failed.time >= 1.9


def test_a_breaker_is_shared_with_one_probe_in_all_and_entities_follow(
    pair, destination
):
    first, second = pair
    destination.behave("tripped", status(503))
    deliver(first, "tripped", *"abcde")
    until(lambda: second.state("sensor.tripped_breaker") == "open")
    until(lambda: second.state("sensor.run_once_dead_letters") == "5")
    second.fire("tripped", {"id": "f"})
    until(lambda: reasons(first, "tripped") == ["failed"] * 5 + ["rejected"])

    gate = Gate()
    destination.behave("tripped", hold_before_commit(gate))
    cooldown = {"entity_id": "number.tripped_cooldown", "value": 1}
    second.call("number", "set_value", cooldown)
    gate.wait()
    until(lambda: first.state("sensor.tripped_breaker") == "half_open")
    with ThreadPoolExecutor() as pool:
        for side, hass in enumerate(pair):
            events = [{"id": f"{side}-{n}"} for n in range(10)]
            pool.submit(hass.fire_many, "tripped", events)
    until(lambda: len(letters(first, "tripped")) == 6 + 20)
    assert gate.arrived == 1
    gate.release()
    until(lambda: {hass.state("sensor.tripped_breaker") for hass in pair} == {"closed"})
    until(lambda: reasons(first, "tripped") == ["failed"] * 5)
    assert len(set(destination.ids("tripped"))) == len(destination.ids("tripped")) == 21

    ask(second, "discard", scope="tripped")
    until(lambda: first.state("sensor.run_once_dead_letters") == "0")


@pytest.mark.parametrize("name", ["lost_claim", "lost_record"])
def test_a_commit_whose_answer_is_lost_acts_once(trio, proxy, destination, name):
    watcher, _, hass = trio
    faults, gate = proxy.faults, Gate()
    destination.script(name, hold_after_commit(gate))
    if name == "lost_claim":
        proxy.lose_commit_answer(after=name)
    hass.fire(name, {"id": "a"})
    gate.wait()
    if name == "lost_record":
        proxy.lose_commit_answer(after=name)
    gate.release()
    until(lambda: proxy.faults == faults + 1)
    wait_for_state(watcher, name, "a", "done")
    until(lambda: not runs(hass, name))
    wait_for_store(hass)
    assert destination.ids(name) == ["a"]
    assert letters(watcher, name) == []


def test_copies_of_one_backup_leave_each_others_live_claims_alone(
    pair, long_runs, destination
):
    first, second = pair
    assert first.storage.read("core.uuid") == second.storage.read("core.uuid")
    gate, began = long_runs
    until(lambda: time.monotonic() > began + LEASE + 5)
    assert ask(first, "stats", scope="long")["running"] == 2
    gate.release()
    until(lambda: ask(first, "stats", scope="long")["done"] == 2)
    assert len(destination.calls("long")) == 2
    assert letters(first, "long") == []


def test_deliveries_and_outcomes_wait_through_an_outage_and_a_kill(
    pair, postgres, destination
):
    first, second = pair
    gate = Gate()
    destination.script("outage", hold_after_commit(gate), OK)
    first.fire("outage", {"id": "before"})
    gate.wait()
    postgres.stop()
    try:
        gate.release()
        fire_at_all(pair, "outage", ["both"])
        first.fire("outage", {"id": "kept"})
        until(lambda: len(first.storage.backlog()) == 3)
        first.restart(kill=True)
        until(lambda: store_issues(first) == ["store_unreachable"])
        assert first.state(OUTAGE) == second.state(OUTAGE) == "on"
        assert first.state("sensor.run_once_dead_letters") == "unavailable"
        first.fire("outage", {"id": "after"})
        until(lambda: len(first.storage.backlog()) == 4)
        assert destination.ids("outage") == ["before"]
    finally:
        postgres.start()
    for hass in pair:
        wait_for_store(hass)
    until(lambda: ask(second, "stats", scope="outage")["done"] == 4)
    assert sorted(destination.ids("outage")) == ["after", "before", "both", "kept"]
    assert store_issues(first) == letters(first, "outage") == []


def test_a_server_that_stops_at_random_under_load_doubles_and_loses_nothing(
    pair, postgres, destination
):
    chance, sent = random.Random(0), []

    def stop_and_start():
        for immediate in (True, False, True):
            time.sleep(chance.uniform(1, 3))
            postgres.stop(immediate=immediate)
            time.sleep(chance.uniform(0, 1))
            postgres.start()

    with ThreadPoolExecutor() as pool:
        chaos = pool.submit(stop_and_start)
        while not chaos.done():
            ids = [f"c{len(sent) + n}" for n in range(5)]
            sent += ids
            fire_at_all(pair, "chaos", ids)
            time.sleep(0.1)
        chaos.result()
    for hass in pair:
        wait_for_store(hass)
    until_counted(lambda: ask(pair[0], "stats", scope="chaos")["done"], len(sent))
    assert Counter(destination.ids("chaos")) == Counter(sent)


def test_no_log_has_the_password_or_a_blocking_call(trio, postgres):
    for hass in trio:
        assert postgres.password not in hass.log()
        assert "Detected blocking call" not in hass.log()
