"""Check a run's steps before believing it, and record how far it has got."""

import asyncio
from dataclasses import replace

from ..core.failures import Cause, Doubt, Failure
from ..core.models import Verification
from ..runs.errors import FailureError
from ..runs.plan import has_single_effect
from ..runs.run import Step
from ..runs.verdict import Verdict
from .attempts import Attempt, Attempts

# Timers ignore a step of the wall clock, so look at it again this often.
_MAX_SLEEP = 60

_REPLACED = Failure(
    "This attempt was replaced, so it may not go on", Cause.MISTAKE, Doubt.ABANDONED
)


async def _sound(
    attempts: Attempts, attempt: Attempt, step: Step | None, *, unfinished: bool = False
) -> Verdict:
    """Return the verdict so far. After a failure, end the attempt and raise."""
    verdict = await attempt.verdict(step.run if step else None, unfinished=unfinished)
    if (failure := verdict.failure) is not None:
        await attempts.fail(attempt, failure)
        raise FailureError(failure)
    return verdict


async def did_nothing(attempts: Attempts, attempt: Attempt, step: Step | None) -> bool:
    """Whether a run that wants to record success never acted. Raise if it failed."""
    if attempt.ended is not None or attempt.verified:
        return False
    verdict = await _sound(attempts, attempt, step)
    if verdict.succeeded or attempt.progress.checkpoints:
        return False
    # A failed condition ends only its own block, so the run still comes here.
    return verdict.declined or attempt.policy.verification is Verification.GUIDED


async def checkpoint(
    attempts: Attempts, attempt: Attempt, step: Step, name: str
) -> None:
    """Record that the steps so far are done."""
    await _sound(attempts, attempt, step, unfinished=True)
    progress = attempt.progress
    if name in progress.checkpoints:
        # A redelivered run passes it again. Were its steps new, they would be
        # repeated by the next redelivery, so they stay in the verdict.
        return
    attempt.progress = replace(
        progress,
        checkpoints=[*progress.checkpoints, name],
        requests=progress.requests + attempt.requests,
        one_effect_left=step.run is attempt.run
        and "repeat" not in step.path
        and has_single_effect(attempts.hass, step.run.script, step.path),
    )
    attempt.mark, attempt.requests = attempt.run.mark(), 0
    if not await attempts.note_progress(attempt):
        raise FailureError(_REPLACED)


async def sleep(
    attempts: Attempts, attempt: Attempt, step: Step, name: str, duration: float
) -> None:
    """Wait until a time that is fixed by the first run to get here."""
    # Effects that no checkpoint covers would be repeated by a resume.
    acted = (await _sound(attempts, attempt, step, unfinished=True)).succeeded > 0
    now, progress = attempts.access.now, attempt.progress
    wakes_at = progress.sleeps.get(name, now() + duration)
    if name in progress.sleeps and wakes_at <= now():
        return
    attempt.progress = replace(progress, sleeps={**progress.sleeps, name: wakes_at})
    attempt.asleep = True
    if not await attempts.note_progress(attempt, acted=acted, asleep_until=wakes_at):
        raise FailureError(_REPLACED)
    # A clock that steps back must not keep a valve open for longer.
    loop = attempts.hass.loop
    latest = loop.time() + min(wakes_at - now(), duration)
    while (left := min(wakes_at - now(), latest - loop.time())) > 0:  # noqa: ASYNC110
        await asyncio.sleep(min(left, _MAX_SLEEP))
    if not await attempts.note_progress(attempt, acted=acted):
        raise FailureError(_REPLACED)
    attempt.asleep = False
