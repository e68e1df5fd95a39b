"""The values that a redelivered run gets back."""

from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
import json
from pathlib import PurePath
from time import gmtime
from types import MappingProxyType
from uuid import UUID

from multidict import MultiDict
import pytest

from custom_components.run_once.runs.config.triggers import to_text
from custom_components.run_once.runs.gate.snapshot import restore, save

LOOP = []
LOOP.append(LOOP)


@dataclass
class Reading:
    on: date


@pytest.mark.parametrize(
    "value",
    [
        date(2026, 2, 28),
        time(23, 59, 1, 5),
        timedelta(days=-1, microseconds=1),
        gmtime(86400),
        (1, ("a", b"\xff")),
        {1, "1"},
        Decimal("1.10"),
        {1: "a", (2, 3): "b"},
        {"$": ["decimal", "1"]},
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_comes_back_as_it_was(value):
    (restored,) = restore(save([value]))
    assert (type(restored), restored) == (type(value), value)


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (UUID(int=1), "00000000-0000-0000-0000-000000000001"),
        (PurePath("/media/a.pdf"), "/media/a.pdf"),
        (Reading(date(2026, 1, 2)), {"on": date(2026, 1, 2)}),
    ],
)
def test_an_object_comes_back_as_a_template_reads_it(value, plain):
    assert restore(save(value)) == plain


@pytest.mark.parametrize("value", [object(), LOOP], ids=["unknown", "endless"])
def test_what_could_not_be_restored_is_not_saved(value):
    assert save({"trigger": value}) is None


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ({"b", "a"}, ["a", "b"]),
        (MultiDict([("a", 1), ("a", 2)]), {"a": [1, 2]}),
        (MappingProxyType({"a": 1}), {"a": 1}),
        (LOOP, None),
    ],
    ids=["set", "form", "read-only", "endless"],
)
def test_any_payload_can_be_shown(value, shown):
    assert json.loads(to_text(value)) == shown
