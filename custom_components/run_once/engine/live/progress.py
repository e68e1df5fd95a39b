"""Waits and writes for the steps at which a run says how far it has got."""

import asyncio
from contextlib import suppress
from typing import Any

from ...core.live import progress as rules
from ...core.model.failures import Cause, Failure
from ...core.model.messages import How, Report
from ...core.rules.store_waits import needs_accepted_end
from ...runs.gate import modes
from ...runs.gate.facts import masked
from ...runs.gate.step import Step
from ...store import StoreError
from ..storage.access import Access
from .attempts import NOT_STORED, SCRIPT_WAIT, Attempts
from .live_run import LiveAttempt

# Timers ignore a step of the wall clock, so check the clock this often.
_MAX_SLEEP = 60


async def scripts_ended(attempt: LiveAttempt, step: Step | None) -> None:
    """Wait for the scripts that were turned on, since their steps count too."""
    # A script cannot wait for itself, or for the scripts that called it.
    asking = {outer.run for outer in step.outwards()} if step else set()
    with suppress(TimeoutError):
        async with asyncio.timeout(
            SCRIPT_WAIT if attempt.policy.always_finish else None
        ):
            while any(start.run not in asking for start in attempt.starts):
                attempt.script_ended.clear()
                await attempt.script_ended.wait()


async def complete(
    attempts: Attempts, attempt: LiveAttempt, step: Step | None, result: Any
) -> bool | None:
    """Record success.

    Return False if the run did nothing, and None if the attempt is stale.
    """
    await scripts_ended(attempt, step)
    rules.complete(attempt, step)
    recorded = await asyncio.shield(attempts.end(attempt, result))
    if attempt.kept_ending and step and _must_hear_store(attempts, attempt, step):
        # New events go to the backlog meanwhile, and the mode must not drop them.
        modes.set_aside(step.run, aside=True)
        recorded = await _is_accepted(attempts.access, attempt.kept_ending)
    return attempt.how is How.COMPLETED if recorded else None


def _must_hear_store(attempts: Attempts, attempt: LiveAttempt, step: Step) -> bool:
    """Whether effects follow that another instance may have taken over."""
    is_last = step.run is attempt.run and step.run.plan.is_last_effect(step.path)
    return not is_last and needs_accepted_end(
        attempt.policy, shared=attempts.access.shared
    )


async def _is_accepted(access: Access, ending: Report) -> bool:
    """Send an ending again after an outage. The store answers as the first time."""
    while await access.wait_until_back():
        with suppress(StoreError):
            return await access.decide(ending)
    # Without Run Once, a run goes on as plain.
    return True


async def fail(
    attempts: Attempts, attempt: LiveAttempt, step: Step | None, **said: Any
) -> bool:
    """Record a failure that the run reports. Return False if the attempt is stale."""
    await scripts_ended(attempt, step)
    failure = rules.declared_failure(rules.failure_so_far(attempt), **said)
    rules.fail(attempt, masked(failure, step) if step else failure)
    return await asyncio.shield(attempts.end(attempt))


async def release(attempts: Attempts, attempt: LiveAttempt) -> bool:
    """Free the key of a run that chooses not to act.

    Return False if the attempt is stale.
    """
    rules.release(attempt)
    return await asyncio.shield(attempts.end(attempt))


async def _save(attempts: Attempts, attempt: LiveAttempt, step: Step) -> None:
    if not await attempts.save_first(attempt):
        raise rules.halt(attempt, step, Failure(NOT_STORED, Cause.POSTPONED))


async def checkpoint(
    attempts: Attempts, attempt: LiveAttempt, step: Step, name: str
) -> None:
    """Record that the steps so far are done."""
    await scripts_ended(attempt, step)
    if rules.checkpoint(attempt, step, name):
        await _save(attempts, attempt, step)


async def sleep(
    attempts: Attempts, attempt: LiveAttempt, step: Step, name: str, duration: float
) -> None:
    """Wait until the time that the first run to reach this step has fixed."""
    await scripts_ended(attempt, step)
    now = attempts.access.now
    if (wakes_at := rules.begin_sleep(attempt, step, name, duration, now())) <= now():
        return
    # A clock that steps back must not keep a valve open for longer.
    loop = attempts.hass.loop
    latest = loop.time() + min(wakes_at - now(), duration)
    await _save(attempts, attempt, step)
    while (left := min(wakes_at - now(), latest - loop.time())) > 0:  # noqa: ASYNC110
        await asyncio.sleep(min(left, _MAX_SLEEP))
