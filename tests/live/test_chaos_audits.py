"""The audits of lateness, people and pairs notice a wrong record, and only that."""

from dataclasses import replace
import time
from urllib.request import urlopen

import pytest

from rig.chaos.automations import PAUSE
from rig.chaos.kinds import PAIRS, PROMPT, UNLOCKS, Event
from rig.chaos.lateness import Absences
from rig.chaos.pairs import Pairs
from rig.chaos.people import AT_THE_WALL, IN_THE_APP, Touch, overrides
from rig.chaos.report import Report


@pytest.fixture(autouse=True)
def _reset(destination):
    destination.reset()


def tell(destination, name, id_):
    urlopen(destination.url(f"{name}?id={id_}"), b"").close()
    return destination.calls(name)[-1]


@pytest.mark.parametrize("kind", PROMPT, ids=lambda it: it.name)
def test_a_call_that_lets_in_or_toggles_too_late_fails_the_run(destination, kind):
    accepted = {
        Event(kind, id_): tell(destination, *kind.effects, id_).time - PAUSE - late_by
        for id_, late_by in {"a": 0, "b": 9, "c": 14}.items()
    }
    report = Absences(destination, {}, "0").audit(accepted, {})
    assert report.too_late == [f"{kind.name}/c (14 s)"]
    assert not report.passed


def test_calls_that_were_refused_as_too_late_are_counted_and_fail_no_run(destination):
    accepted = {Event(UNLOCKS, "a"): time.time()}
    report = Absences(destination, {}, "0").audit(accepted, {"a": "expired"})
    assert report.let_ins == {"refused as too late, after a kill or an outage": 1}
    assert report.passed


@pytest.mark.parametrize("kind", PAIRS, ids=lambda it: it.name)
def test_what_is_left_on_with_no_letter_fails_the_run(destination, kind):
    on, off = kind.effects
    commands = {
        "whole": [on, off],
        "replayed": [off, on, off],
        "lettered": [on],
        "left": [on],
        "half": [off, on],
    }
    for id_, names in commands.items():
        for name in names:
            tell(destination, name, id_)
    events = [Event(kind, id_) for id_ in commands]
    report = Pairs(destination, "0").audit(events, {"lettered"})
    assert report.left_on == [f"{kind.name}/left"]
    assert report.half_pairs == [f"{kind.name}/half"]
    assert not Report(left_on=report.left_on).passed
    assert not Report(half_pairs=report.half_pairs).passed


WALL = Touch(AT_THE_WALL, 5)
APP = Touch(IN_THE_APP, 5, heard_at=5, is_written=True)


@pytest.mark.parametrize(
    ("touch", "retry_at", "shown", "kills", "is_breach"),
    [
        pytest.param(WALL, 13, ("dim", 8), [], True, id="wall"),
        pytest.param(WALL, 13, ("dim", "inf"), [4], True, id="wall, while off"),
        pytest.param(WALL, 13, ("", "inf"), [], False, id="wall, not yet reported"),
        pytest.param(WALL, 6, ("dim", 1), [], False, id="wall, command in flight"),
        pytest.param(
            WALL._replace(at=1), 13, ("dim", 12), [], False, id="wall, as if our own"
        ),
        pytest.param(APP, 13, ("", "inf"), [], True, id="app"),
        pytest.param(APP, 13, ("", "inf"), [6], True, id="app, before a kill"),
        pytest.param(APP, 6, ("", "inf"), [], False, id="app, command in flight"),
        pytest.param(
            APP._replace(is_written=False), 13, ("", 0), [6], False, id="app, unwritten"
        ),
    ],
)
def test_a_command_after_a_touch_fails_the_run_if_the_touch_could_be_known(
    destination, touch, retry_at, shown, kills, is_breach
):
    first = replace(tell(destination, "lamps_1", "a"), time=0)
    retry = replace(first, time=retry_at, query={"shown": shown[0], "for": shown[1]})
    assert overrides(touch, [first, retry], kills) is is_breach
    assert not overrides(touch, [first], kills)
    assert not Report(overruled=["lamps/a"]).passed
