"""The benchmark fails for a figure that misses its target, and for no other."""

import pytest

from rig.bench import figures


@pytest.mark.parametrize(
    ("value", "limits", "is_missed"),
    [
        (3, {"at_most": 3}, False),
        (3.02, {"at_most": 3}, True),
        (22.9, {"at_least": 23}, True),
        (1e9, {}, False),
    ],
)
def test_a_figure_is_judged_by_its_target(
    monkeypatch, capsys, value, limits, is_missed
):
    monkeypatch.setattr(figures, "missed", [])
    figures.report("Cost", value, "x", **limits)

    assert figures.missed == ["Cost"] * is_missed
    assert ("MISSED" in capsys.readouterr().out) is is_missed
