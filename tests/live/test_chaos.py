"""A short run of scripts/chaos, and the proof that it can fail."""

import pytest

from rig import chaos
from rig.chaos_boundaries import BOUNDARIES


@pytest.mark.timeout(600)
def test_a_kill_at_each_boundary_repeats_nothing_and_loses_nothing(tmp_path):
    places = {it.name for it in BOUNDARIES} | {chaos.IN_RECOVERY, chaos.AT_RANDOM}
    report = chaos.run(tmp_path, kills=len(places), operations=260, homes=2)
    assert report.passed, str(report)
    assert set(report.kills) == places
    assert report.done > report.operations / 2 >= 130


@pytest.mark.parametrize("without", ["claim", "verification"])
def test_effects_come_twice_without_the(without, tmp_path):
    report = chaos.run(tmp_path, kills=1, operations=40, without=without)
    assert report.twice
    assert not report.passed
