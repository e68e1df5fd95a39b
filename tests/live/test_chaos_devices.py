"""The devices of a chaos run misbehave, and its audits notice a wrong record."""

from urllib.request import urlopen

import pytest

from rig.chaos.audit import false_alarms, left_open, twice
from rig.chaos.devices import Devices
from rig.chaos.kinds import DOORS, LOCKS, TELEVISIONS, Event
from rig.chaos.report import Report

IDS = [f"e{number}" for number in range(40)]


@pytest.fixture(autouse=True)
def devices(destination):
    destination.reset()
    return Devices(destination, "0")


def tell(destination, kind, *ids):
    for id_ in ids:
        urlopen(destination.url(f"{kind.name}_1?id={id_}"), b"").close()
    return [Event(kind, id_) for id_ in ids]


@pytest.mark.parametrize("kind", [DOORS, TELEVISIONS], ids=lambda it: it.name)
def test_a_second_command_for_a_door_or_a_power_key_fails_the_run(destination, kind):
    tell(destination, kind, "a", "b", "a")
    tell(destination, LOCKS, "a", "a")
    found = list(twice(destination))
    assert found == [f"{kind.name}_1/a"]
    assert not Report(twice=found).passed


@pytest.mark.parametrize(
    ("kind", "failures"),
    [(LOCKS, ("jammed", "fell back")), (DOORS, ("reversed", "did not move"))],
    ids=("locks", "doors"),
)
def test_a_device_that_failed_and_has_no_letter_fails_the_run(
    destination, devices, kind, failures
):
    events = tell(destination, kind, *IDS)
    counts = [devices.mishaps()[f"{kind.name} {it}"] for it in failures]
    found = left_open(devices, events, {})
    assert all(counts)
    assert len(found) == sum(counts)
    assert not Report(left_open=found).passed
    assert left_open(devices, events, dict.fromkeys(IDS, "failed")) == []


@pytest.mark.parametrize("kind", [LOCKS, DOORS], ids=lambda it: it.name)
def test_a_letter_that_stays_for_a_device_that_obeyed_late_fails_the_run(
    destination, devices, kind
):
    events = tell(destination, kind, *IDS)
    found = false_alarms(devices, events, dict.fromkeys(IDS, "failed"))
    assert devices.mishaps()[f"{kind.name} reported late"]
    assert len(found) == len(IDS) - len(left_open(devices, events, {}))
    assert not Report(false_alarms=found).passed
    assert false_alarms(devices, events, {}) == []
