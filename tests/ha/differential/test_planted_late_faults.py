"""The trial of troubled houses notices each rule for late calls that is taken out."""

from unittest.mock import patch

import pytest

from custom_components.run_once.core.catalog.aims import Aim
from custom_components.run_once.core.catalog.lateness import SECONDS, Row
from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.core.rules.touches import Touches

from .troubled_houses import generate
from .troubled_trial import troubled

# The patch that plants it, the seed of a house, and the finding.
FAULTS = {
    "no time test": (patch.dict(SECONDS, dict.fromkeys(Row, 10**5)), 57, "too late"),
    "letting in is as patient as all else": (
        patch.dict(SECONDS, {Row.LETTING_IN: SECONDS[Row.OTHER]}),
        57,
        "too late",
    ),
    "no touch test": (
        patch.object(Touches, "is_touched", lambda *_: False),
        11,
        "over a touch",
    ),
    "no putting back": (
        patch.object(Aim, "reverses", lambda *_: False),
        17,
        "not put back",
    ),
    "no rewind": (patch.object(Journal, "open_rewind", None), 52, "half a pair"),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_house_is_wronged_only_with_its_planted_fault(tmp_path, clock, fault):
    plant, seed, finding = FAULTS[fault]
    assert await troubled(tmp_path, clock, [generate(seed)]) == []
    with plant:
        findings = await troubled(tmp_path, clock, [generate(seed)])
    assert [it for it in findings if f": {finding}: " in it], findings
