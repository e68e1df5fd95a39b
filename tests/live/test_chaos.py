"""A short run of scripts/chaos, and the proof that it can fail."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest

from rig.chaos.audit import out_of_order
from rig.chaos.boundaries import BOUNDARIES
from rig.chaos.home import AT_RANDOM, BEFORE_UPGRADE, IN_RECOVERY, IN_UPGRADE
from rig.chaos.kinds import ORDERED, SETTINGS, Event
from rig.chaos.plans import SETUPS, Kill, Plan, carry_out, plan
from rig.chaos.report import Report


@pytest.mark.timeout(600)
def test_a_kill_at_each_boundary_repeats_nothing_and_loses_nothing(tmp_path):
    kills = [Kill(it, cut="not synced" in it.name) for it in BOUNDARIES]
    kills += [Kill(IN_RECOVERY, cut=False), Kill(AT_RANDOM, cut=True)]
    plans = {
        "shared": Plan(SETUPS["postgresql"], kills[:5], load=16),
        "from_0.1.0": Plan(SETUPS["sqlite-upgrade"], kills[5:11], load=16),
        "from_0.2.0": Plan(SETUPS["sqlite-0.2.0"], kills[11:], load=16),
    }
    with ThreadPoolExecutor() as pool:
        homes = pool.map(lambda name: carry_out(plans[name], tmp_path / name), plans)
        report = sum(homes, Report())

    assert report.kept_promises, str(report)
    others = {IN_RECOVERY, AT_RANDOM, BEFORE_UPGRADE, IN_UPGRADE}
    assert set(report.kills) == {it.name for it in BOUNDARIES} | others
    assert report.cuts_with_loss
    # How many calls time out depends on the machine, but a setting is always retried.
    settled = report.operations[SETTINGS.name] - report.letters[SETTINGS.name]
    assert settled > 0


@pytest.mark.parametrize(
    ("without", "operations"), [("claim", 30), ("verification", 0)]
)
def test_a_step_comes_twice_without_the(without, operations, tmp_path):
    setups = [SETUPS["sqlite"]]
    (only,) = plan(kills=1, operations=operations, setups=setups, without=without)
    report = carry_out(only, tmp_path)
    assert report.twice
    assert not report.passed


def test_only_an_event_with_no_key_may_be_lost_and_only_before_it_is_written(tmp_path):
    """Without syncs, a power cut loses a run however old it is."""
    places = (BOUNDARIES[-1], BOUNDARIES[0])
    kills = [Kill(it, cut=True) for it in places]
    report = carry_out(Plan(SETUPS["sqlite"], kills, load=0, without="sync"), tmp_path)
    assert report.lost == ["aimed_keyless/a0", "aimed_verified/a1 (None)"]
    assert not report.passed
    assert Report(lost_young=report.lost, lost_on_full_disk=report.lost).passed


def test_a_call_that_follows_one_for_a_later_event_is_out_of_order(destination):
    for id_ in "aabdcd":
        urlopen(destination.url(f"ordered_1?id={id_}"), b"").close()
    events = [Event(ORDERED, id_) for id_ in "abcd"]
    assert list(out_of_order(destination, events)) == ["ordered_1/c"]


@pytest.mark.parametrize(
    ("kind", "letters", "passed"),
    [
        ("verified", 1, True),
        ("verified", 2, False),
        ("settings", 1, True),
        ("settings", 2, False),
        ("plain", 2, True),
    ],
)
def test_under_one_in_100_may_end_in_a_letter_where_doubt_can_be_settled(
    kind, letters, passed
):
    report = Report(operations=Counter({kind: 200}), letters=Counter({kind: letters}))
    assert report.passed is passed
