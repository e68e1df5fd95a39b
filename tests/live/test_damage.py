"""A full disk, a crash while the store is down, and reloads under load."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event

import pytest

from rig.behaviours import Gate, hold_after_commit, slow, status
from rig.client import HassError
from rig.waiting import until
from tests.configs import guard, rest_commands, verification

from .asking import ask, deliver, letters, state_of, wait_for_state, wait_until_idle

PLAIN = ("full", "crashed", "plain", "steady")


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    patient = {"give_up_after": 600, "retry_delay": 0.1}
    return make_shared_hass(
        {
            "rest_command": rest_commands(destination, timeout=60),
            "automation": [
                *(guard(name, **patient) for name in PLAIN),
                guard("verified", **patient, **verification("verified")),
            ],
        },
    )


def problems(hass):
    issues = hass.ws({"type": "repairs/list_issues"})["issues"]
    return [it["translation_key"] for it in issues if it["issue_id"] == "store"]


def runs(hass, name):
    return hass.attributes(f"automation.{name}")["current"]


def fill_disk_in_mid_call(hass, destination, name, matching):
    """Leave one done key, one outcome that cannot be stored, and two new events."""
    deliver(hass, name, "old")
    gate = Gate()
    destination.script(name, hold_after_commit(gate))
    hass.fire(name, {"id": "running"})
    gate.wait()
    hass.shim.fill_disk(matching)
    gate.release()
    hass.fire_many(name, [{"id": id_} for id_ in ("a", "b", "a", "old")])
    until(lambda: problems(hass) == ["store_disk_full"], seen=lambda: problems(hass))
    until(lambda: not runs(hass, name))
    assert destination.ids(name) == ["old", "running"]


def assert_caught_up(hass, destination, name):
    until(lambda: not problems(hass))
    wait_for_state(hass, name, "b", "done")
    wait_until_idle(hass, name)
    assert sorted(destination.ids(name)) == ["a", "b", "old", "running"]
    assert state_of(hass, name, "running") == "done"
    assert letters(hass, name) == []


def test_on_a_full_disk_nothing_acts_and_all_goes_on_once_there_is_room(
    hass, destination
):
    try:
        fill_disk_in_mid_call(hass, destination, "full", ".storage")
    finally:
        hass.shim.free_disk()
    assert_caught_up(hass, destination, "full")


def test_what_waits_for_the_store_survives_kill_9(hass, destination):
    try:
        fill_disk_in_mid_call(hass, destination, "crashed", "run_once.db")
        hass.restart(kill=True)
        until(
            lambda: problems(hass) == ["store_disk_full"], seen=lambda: problems(hass)
        )
        assert destination.ids("crashed") == ["old", "running"]
    finally:
        hass.shim.free_disk()
    assert_caught_up(hass, destination, "crashed")


@contextmanager
def load(hass, *names):
    """Send new and old events without a break, and give the list of their ids."""
    sent, enough = [], Event()

    def send():
        while not enough.is_set():
            sent.append(f"e{len(sent)}")
            for name in names:
                hass.fire_many(name, [{"id": sent[-1]}, {"id": sent[len(sent) // 2]}])

    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(send)
        try:
            yield sent
        finally:
            enough.set()
        sending.result()


def reload(hass):
    entry_id = hass.entries()[0]["entry_id"]
    assert (
        hass.post(f"/api/config/config_entries/entry/{entry_id}/reload").status == 200
    )


def wait_until_open(hass):
    def is_open():
        with suppress(HassError):
            return ask(hass, "stats")

    until(is_open)


def test_reloads_under_load_repeat_nothing_and_lose_nothing(hass, destination):
    names, refused = ("plain", "verified"), set()

    def fate(call):
        """Refuse some events once, so that work also waits through a reload."""
        if call.id.endswith("0") and (call.path, call.id) not in refused:
            refused.add((call.path, call.id))
            return status(503)
        return slow(0.1)

    for name in names:
        destination.behave(name, fate)
    before = len(hass.log())
    with load(hass, *names) as sent:
        for _ in range(6):
            count = len(sent) + 5
            until(lambda count=count: len(sent) >= count)
            reload(hass)

    wait_until_open(hass)
    for name in names:
        wait_until_idle(hass, name, 60)
        assert letters(hass, name) == []
        assert sorted(destination.ids(name)) == sorted(sent)
    assert problems(hass) == []
    assert "Traceback" not in hass.log()[before:]


def test_a_slow_disk_reopens_while_events_keep_coming(hass, destination):
    hass.shim.delay_syncs(0.1)
    try:
        with load(hass, "steady") as sent:
            until(lambda: len(sent) > 2)
            reload(hass)
            wait_until_open(hass)
    finally:
        hass.shim.delay_syncs(0)
    wait_until_idle(hass, "steady", 60)
    assert sorted(destination.ids("steady")) == sorted(sent)
