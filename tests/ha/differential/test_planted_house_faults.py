"""The comparison of healthy houses notices each fault of 0.2.0 that is put back."""

import asyncio
from contextlib import ExitStack
from unittest.mock import patch

import pytest

from custom_components.run_once.core.live.attempt import Attempt
from custom_components.run_once.core.model.records import Policy
from custom_components.run_once.engine.live.claims import Claims
from custom_components.run_once.runs.gate import modes, scripts
from custom_components.run_once.runs.gate.gate import Gate

from .household_trial import healthy
from .households import generate

hold, earlier_runs, take_turn = Gate._hold, modes.earlier_runs, modes.take_turn


async def in_sequence(*waits):
    for wait in filter(None, waits):
        await wait


def only_a_run_that_acts_replaces():
    def replace_once_it_acts(gate, run, work, debugger):
        if run.has_acted and (earlier := earlier_runs(run)):
            modes.replace(earlier)
            work = in_sequence(modes.ended(earlier), work)
        return hold(gate, run, work, debugger)

    return [
        patch.object(modes, "earlier_runs", lambda _: []),
        patch.object(Gate, "_hold", replace_once_it_acts),
    ]


def a_first_step_is_held():
    begun = set()

    def hold_for_a_turn(gate, run, work, debugger):
        if run not in begun:
            begun.add(run)
            work = in_sequence(asyncio.sleep(0), work)
        return hold(gate, run, work, debugger)

    return [patch.object(Gate, "_hold", hold_for_a_turn)]


def no_run_is_young():
    return [
        patch.object(Attempt, "is_young", False),
        # Or the first call would be made before its claim.
        patch.object(Claims, "is_unhindered", lambda *_: False),
    ]


def a_run_waits_for_its_caller():
    async def hold_the_callers_too(step, conditions_hold):
        with modes.held(step):
            return await take_turn(step, conditions_hold)

    # Only a run that has just been held lets a new run of its script in.
    return [*no_run_is_young(), patch.object(modes, "take_turn", hold_the_callers_too)]


def every_busy_script_is_called_later():
    return [patch.object(Policy, "has_given_key", True)]


def no_script_is_a_missing_script():
    class Selection(scripts.TargetSelection):
        def __init__(self, data):
            super().__init__(data)
            self.entity_ids = self.entity_ids or {"script.none"}

    return [patch.object(scripts, "TargetSelection", Selection)]


# The patches that plant it, the seed of a house, and the finding.
FAULTS = {
    "a run with no call does not replace": (
        only_a_run_that_acts_replaces,
        113,
        "extra",
    ),
    "a condition is checked too soon": (a_first_step_is_held, 14, "missing"),
    "a young run's call waits for its write": (no_run_is_young, 10, "order"),
    "two automations toggle for ever": (a_first_step_is_held, 6, "never ends"),
    "a script waits for itself": (a_run_waits_for_its_caller, 199, "never ends"),
    "a busy script is called later": (every_busy_script_is_called_later, 67, "extra"),
    "turning on no script fails": (
        no_script_is_a_missing_script,
        19,
        "needless letter",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_house_differs_only_with_its_planted_fault(tmp_path, clock, fault):
    plant, seed, finding = FAULTS[fault]

    async def compare(name):
        (folder := tmp_path / name).mkdir()
        return await healthy(folder, clock, [generate(seed)], forms=("labelled",))

    assert await compare("sound") == []
    with ExitStack() as stack:
        for it in plant():
            stack.enter_context(it)
        differences = await compare("faulty")
    assert [it for it in differences if f": {finding}: " in it], differences
