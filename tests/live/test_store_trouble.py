"""A store that is full, damaged, hanging or gone does not stop a labelled house."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from rig.waiting import until
from tests.configs import KEY, command, plain, post

from .asking import letters, wait_for_letters, wait_until_asleep, wait_until_idle
from .house import PUSH, build, outcomes, protect, wait_for_outcomes
from .test_damage import problems, runs
from .test_triggers import boot

PUMPS = ("full", "disabled", "deleted", "crashed")
LEAKS = ("event", "window", "keyless")
IS_FULL = "{{ is_state('sensor.tank', 'full') }}"
AT = "input_datetime.{}"


def pump(name):
    switch = f"switch.{name}"
    steps = command("switch.turn_on", switch), {"wait_template": IS_FULL}, post(name)
    triggers = [{"trigger": "time", "at": AT.format(name)}]
    return plain(name, *steps, command("switch.turn_off", switch), triggers=triggers)


def leak(name):
    entity_id = "event.leak" if name == "event" else f"sensor.{name}"
    triggers = [{"trigger": "state", "entity_id": entity_id, "not_to": "unavailable"}]
    # After the delay, even a run with no key is on its way to the disk.
    steps = {"delay": 0.6}, PUSH, command("valve.close_valve", f"valve.{name}")
    return plain(name, *steps, triggers=triggers, mode="parallel")


@pytest.fixture(scope="module")
def hass(make_shared_hass, destination):
    devices = [*(f"switch.{it}" for it in PUMPS), *(f"valve.{it}" for it in LEAKS)]
    automations = [*map(pump, PUMPS), *map(leak, LEAKS), plain("invoice")]
    automations.append(pump("missed") | {"actions": [post("missed")]})
    helper = {"has_date": True, "has_time": True}
    helpers = dict.fromkeys((*PUMPS, "missed"), helper)
    hass = build(
        make_shared_hass,
        destination,
        devices,
        automations,
        input_datetime=helpers,
    )
    protect(hass, "window", window=600)
    protect(hass, "invoice", key=KEY)
    # Home Assistant saves labels late, or when it stops.
    hass.restart()
    return hass


@pytest.fixture(autouse=True)
def fresh_counts(destination):
    destination.reset()


def schedule(hass, name, seconds):
    """Set a time. Home Assistant works it out, so that it cannot pass on the way."""
    due = f"{{{{ now().timestamp() | int + {seconds} }}}}"
    step = command("input_datetime.set_datetime", AT.format(name))
    hass.ws({"type": "execute_script", "sequence": step | {"data": {"timestamp": due}}})
    return datetime.fromtimestamp(hass.attributes(AT.format(name))["timestamp"], UTC)


def start_pump(hass, name):
    hass.set_state("sensor.tank", "low")
    schedule(hass, name, seconds=2)
    until(lambda: hass.state(f"switch.{name}") == "on")
    wait_until_asleep(hass, name)


def assert_pumped_once(hass, destination, name):
    hass.set_state("sensor.tank", "full")
    until(lambda: not runs(hass, name))
    assert destination.ids(f"switch.{name}") == ["on", "off"]
    assert len(destination.calls(name)) == 1


@contextmanager
def full_disk(hass):
    hass.shim.fill_disk(".storage")
    try:
        yield
    finally:
        hass.shim.free_disk()


def hanging_disk(hass):
    return hass.shim.syncs_held()


@contextmanager
def damaged_database(hass):
    hass.stop()
    file = hass.config_dir / ".storage" / "run_once.db"
    whole = file.read_bytes()
    file.write_bytes(b"This was never a database. " * 200)
    hass.start()
    try:
        yield
    finally:
        hass.stop()
        file.write_bytes(whole)
        hass.start()


def test_a_pump_goes_off_although_the_disk_fills_in_its_wait(hass, destination):
    start_pump(hass, "full")
    with full_disk(hass):
        assert_pumped_once(hass, destination, "full")
    until(lambda: not problems(hass))
    wait_for_outcomes(hass, "full", "done")
    assert_pumped_once(hass, destination, "full")


@pytest.mark.parametrize("trouble", [full_disk, damaged_database, hanging_disk])
def test_a_leak_shuts_its_valve_once_and_a_keyed_event_waits(
    hass, destination, trouble
):
    def shut():
        return [len(destination.calls(f"valve.{it}")) for it in LEAKS]

    with trouble(hass):
        fired_at = datetime.now(UTC).isoformat()
        hass.fire("invoice", {"id": fired_at})
        for _ in range(2):
            hass.set_state("event.leak", "unavailable")
            hass.set_state("event.leak", fired_at)
            hass.set_state("sensor.window", "unavailable")
            hass.set_state("sensor.window", fired_at)
        hass.set_state("sensor.keyless", fired_at)
        until(lambda: shut() == [1, 1, 1], seen=shut)
        until(lambda: not any(runs(hass, name) for name in LEAKS))
        # Duplicates are answered all the while, which must not hide a hanging disk.
        until(lambda: hass.fire("invoice", {"id": "old"}) or problems(hass))
        assert destination.calls("invoice") == []
    until(lambda: fired_at in destination.ids("invoice"))
    for name in (*LEAKS, "invoice"):
        wait_until_idle(hass, name)
    assert (shut(), len(destination.calls("push"))) == ([1, 1, 1], 3)
    assert destination.ids("invoice").count(fired_at) == 1
    assert [letters(hass, name) for name in LEAKS] == [[], [], []]


def test_after_acting_from_memory_the_next_start_trusts_no_record(hass, destination):
    due = schedule(hass, "missed", seconds=1800)
    hass.restart()
    start_pump(hass, "crashed")
    hass.shim.fill_disk("run_once.")
    assert_pumped_once(hass, destination, "crashed")
    hass.kill()
    hass.shim.free_disk()
    hass.start()
    hass.set_state("sensor.tank", "full")
    (letter,) = wait_for_letters(hass, "crashed")
    assert (letter["reason"], len(destination.calls("crashed"))) == ("in_doubt", 1)
    assert destination.ids("switch.crashed").count("on") == 1

    marker = hass.config_dir / ".storage" / "run_once.complete"
    until(marker.read_text)
    hass.stop()
    marker.write_text("")
    boot(hass, due + timedelta(minutes=1))
    (letter,) = wait_for_letters(hass, "missed")
    assert "may or may not have run" in letter["error"]
    assert destination.calls("missed") == []


@pytest.mark.parametrize("how", ["disabled", "deleted"])
def test_without_run_once_a_run_goes_on_as_plain_and_is_not_resumed(
    hass, destination, how
):
    (entry,) = hass.entries()
    disable = {"type": "config_entries/disable", "entry_id": entry["entry_id"]}
    start_pump(hass, how)
    if how == "disabled":
        hass.ws(disable | {"disabled_by": "user"})
    else:
        hass.request("DELETE", f"/api/config/config_entries/entry/{entry['entry_id']}")
    assert_pumped_once(hass, destination, how)

    hass.restart()
    if how == "disabled":
        hass.ws(disable | {"disabled_by": None})
    else:
        hass.add_entry()
    until(lambda: outcomes(hass, how) == ["switched_off"])
    wait_until_idle(hass, how)
    assert_pumped_once(hass, destination, how)
    assert letters(hass, how) == []
