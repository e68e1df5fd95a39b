"""The steps at which a run says how far it has got: complete, checkpoint and sleep."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..core.commands import unavailable
from ..core.failures import Cause, Doubt, Failure
from ..core.journal import Status
from ..core.messages import How
from ..core.models import Verification
from ..runs.config import COMPLETE
from ..runs.errors import FailureError
from ..runs.run import Step
from .attempt import Attempt
from .attempts import Attempts
from .following import NOT_STORED, SCRIPT_WAIT, UNVERIFIED, leave_the_rest
from .step_errors import failure_of_condition

# Timers ignore a step of the wall clock, so check it again this often.
_MAX_SLEEP = 60

_DECLARED = Failure("The caller reported a failure", Cause.DECLARED)


async def scripts_ended(attempt: Attempt, step: Step | None) -> None:
    """Wait for the scripts that were turned on, since their steps count too."""
    # A script cannot wait for itself, or for those that called it.
    asking = {it.run for it in step.outwards()} if step else set()
    with suppress(TimeoutError):
        async with asyncio.timeout(
            SCRIPT_WAIT if attempt.policy.always_finish else None
        ):
            while any(it.run not in asking for it in attempt.starts):
                attempt.script_ended.clear()
                await attempt.script_ended.wait()


def halt(attempt: Attempt, step: Step | None, failure: Failure) -> FailureError:
    """Keep a run from going past a step, and return the error that says why."""
    attempt.halted = failure.error
    steps = step.outwards() if step else ()
    # A verification has one entry for all of its steps.
    if entry := next(filter(None, map(attempt.tree.find, steps)), None):
        entry.status = Status.BLOCKED
        entry.is_last = entry.action == COMPLETE
    return FailureError(failure)


async def require_success(
    attempt: Attempt, step: Step | None, *, doubt_passes: bool = False
) -> None:
    """Raise if a call so far has failed. A resume comes back to this step."""
    await scripts_ended(attempt, step)
    journal = attempt.journal
    failures = [it for it in journal.failures() if not (doubt_passes and it.doubt)]
    failures += [
        it.failure or unavailable(it)
        for it in journal.commands.values()
        if it.is_undelivered
    ]
    if failures:
        raise halt(attempt, step, failures[0])


async def complete(
    attempts: Attempts, attempt: Attempt, step: Step | None, result: Any
) -> bool | None:
    """Record success. Return false if it did nothing, and none if it was replaced."""
    await require_success(attempt, step)
    journal, how = attempt.journal, How.COMPLETED
    verifies = attempt.policy.verification is Verification.GUIDED
    unverified = journal.called and verifies and not attempt.checks.found
    if failure := UNVERIFIED if unverified else failure_of_condition(attempt):
        journal.restart(failure)
        raise halt(attempt, step, failure)
    # A failed condition ends only its own block, so the run still comes here.
    if not (journal.called or journal.checkpoints) and (attempt.declined or verifies):
        how = How.RELEASED
    attempt.tree.root.abandon(keep_doubt=True)
    attempt.tree.root.prune()
    if how is How.COMPLETED:
        attempt.earlier_doubt = None
    recorded = await asyncio.shield(attempts.end(attempt, how, result))
    return how is How.COMPLETED if recorded else None


def declared_failure(failure: Failure | None, data: dict[str, Any]) -> Failure:
    """Return what the steps show, except where the caller of `fail` says otherwise."""
    failure = failure or _DECLARED
    if "error" in data:
        failure = replace(failure, error=data["error"])
    if "in_doubt" in data:
        doubt = max(failure.doubt, Doubt.UNCERTAIN) if data["in_doubt"] else Doubt.NONE
        failure = replace(failure, doubt=doubt)
    if "retry" in data:
        failure = replace(
            failure, cause=Cause.OUTAGE if data["retry"] else Cause.DECLARED
        )
    return failure


async def fail(
    attempts: Attempts, attempt: Attempt, step: Step | None, data: dict[str, Any]
) -> bool:
    """Record a failure that the run reports itself. A retry begins at the claim."""
    await scripts_ended(attempt, step)
    journal = attempt.journal
    missed = [unavailable(it) for it in journal.commands.values() if it.is_undelivered]
    failure = declared_failure(
        journal.as_one_failure(next(iter(missed), _DECLARED)), data
    )
    if attempt.earlier_doubt is not None:
        failure = replace(
            failure, doubt=max(failure.doubt, attempt.earlier_doubt.doubt)
        )
    leave_the_rest(attempt)
    journal.restart(failure)
    return await asyncio.shield(attempts.end(attempt, How.ENDED))


async def release(attempts: Attempts, attempt: Attempt) -> bool:
    """Free the key of a run that chooses not to act."""
    leave_the_rest(attempt)
    attempt.journal.restart(attempt.earlier_doubt)
    return await asyncio.shield(attempts.end(attempt, How.RELEASED))


async def _save(attempts: Attempts, attempt: Attempt, step: Step) -> None:
    if not await attempts.save_first(attempt):
        raise halt(attempt, step, Failure(NOT_STORED, Cause.POSTPONED))


async def checkpoint(
    attempts: Attempts, attempt: Attempt, step: Step, name: str
) -> None:
    """Record that the steps so far are done."""
    await require_success(attempt, step)
    journal = attempt.journal
    # A run that begins again at its claim passes it again. Were its steps new, the
    # next one would repeat them, so they still count as not recorded.
    if name not in journal.checkpoints:
        journal.checkpoints.append(name)
        journal.effects_recorded, attempt.earlier_doubt = journal.effects, None
        await _save(attempts, attempt, step)


async def sleep(
    attempts: Attempts, attempt: Attempt, step: Step, name: str, duration: float
) -> None:
    """Wait until a time that is fixed by the first run to get here."""
    await require_success(attempt, step)
    now, journal = attempts.access.now, attempt.journal
    wakes_at = journal.sleeps.setdefault(name, now() + duration)
    entry = attempt.tree.entry(step)
    entry.status, entry.ends_at, entry.length = Status.BEGUN, wakes_at, duration
    journal.woke_at = max(journal.woke_at, wakes_at)
    if wakes_at <= now():
        return
    # A clock that steps back must not keep a valve open for longer.
    loop = attempts.hass.loop
    latest = loop.time() + min(wakes_at - now(), duration)
    await _save(attempts, attempt, step)
    while (left := min(wakes_at - now(), latest - loop.time())) > 0:  # noqa: ASYNC110
        await asyncio.sleep(min(left, _MAX_SLEEP))
