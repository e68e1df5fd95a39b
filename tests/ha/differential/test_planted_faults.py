"""The comparison notices each of these faults, when it is planted in the engine."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from custom_components.run_once.core.model.journal import Journal
from custom_components.run_once.core.rules import judge
from custom_components.run_once.runs.gate import facts, modes, steering

from . import trials
from .programs import generate

take_rounds, fix_wait = steering.take_rounds, steering.fix_wait


def nothing(*_, **__):
    return None


def from_the_first_round(step, rounds, *, then_go_on):
    first = rounds[0] | {"first": True, "index": 1}
    take_rounds(step, [first], then_go_on=then_go_on)


def to_the_latest_round(step, rounds, *, then_go_on):
    take_rounds(step, rounds, then_go_on=False)


def without_the_rest_of_a_wait(step, seconds=None):
    return fix_wait(step, seconds and 0)


def as_if_it_succeeded(step, end=facts.result_of):
    return replace(end(step), failure=None)


async def always_its_turn(*_):
    return True


async def restarts(folder, clock, programs):
    return await trials.restarts(folder, clock, programs)


async def failures(folder, _, programs):
    return await trials.failures(folder, programs)


async def no_fault(folder, _, programs):
    return await trials.no_fault(folder, programs)


# Where it is planted, what stands there instead, a trial with a seed, and its finding.
FAULTS = {
    "a finished step is forgotten": (steering, "skip", nothing, restarts, 0, "twice"),
    "a loop's round is forgotten": (
        steering,
        "take_rounds",
        from_the_first_round,
        restarts,
        2,
        "twice",
    ),
    "a loop's later rounds are lost": (
        steering,
        "take_rounds",
        to_the_latest_round,
        restarts,
        2,
        "missing",
    ),
    "the variables are forgotten": (
        steering,
        "restore_variables",
        nothing,
        restarts,
        3,
        "different",
    ),
    "a branch is chosen again": (
        steering,
        "take_branch",
        nothing,
        restarts,
        3475,
        "different",
    ),
    "a wait is cut short": (
        steering,
        "fix_wait",
        without_the_rest_of_a_wait,
        restarts,
        3,
        "early",
    ),
    "a crash leaves no doubt": (Journal, "interrupt", nothing, restarts, 2, "twice"),
    "a call in doubt is repeated": (
        judge,
        "doubt_permits_repeat",
        lambda *_: True,
        failures,
        2,
        "twice",
    ),
    "a failure goes unnoticed": (
        facts,
        "result_of",
        as_if_it_succeeded,
        failures,
        2,
        "missing",
    ),
    "the mode is not applied": (
        modes,
        "take_turn",
        always_its_turn,
        no_fault,
        24,
        "different",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_planted_fault_is_found(tmp_path, clock, fault):
    owner, name, faulty, trial, seed, finding = FAULTS[fault]
    with patch.object(owner, name, faulty):
        differences = await trial(tmp_path, clock, [generate(seed)])
    assert [it for it in differences if f": {finding}: " in it], differences
