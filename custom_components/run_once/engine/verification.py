"""Pace a run's looks for its effect, and say what it should do next."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import partial

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers.event import async_track_state_change_event

from ..core.admission import NOT_FOUND, doubt_left, permit
from ..core.failures import Cause, Doubt, Failure
from ..core.messages import EndingKind
from ..runs.errors import FailureError
from ..runs.looks import flaw_in_look
from ..runs.plan import plan_of
from ..runs.run import Step
from ..runs.verdict import Verdict
from ..store.clock import local_time
from .attempts import Attempt, Attempts

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 2
# A `repeat` is cut off after 10,000 rounds, and each look adds to the trace.
_MOST_LOOKS = 100


class Next(StrEnum):
    """What a run does after a look."""

    LOOK = "look"
    ACT = "act"
    RECORD = "record"


async def report_look(
    attempts: Attempts, attempt: Attempt, step: Step, *, found: bool
) -> Next:
    """Take the result of a look. Raise if the attempt is over and not done."""
    if step.path not in plan_of(step.run.script).reports:
        # No condition was tested, so "found" means nothing.
        return Next.RECORD
    flaw = flaw_in_look(step, attempt.look_mark, found=found)
    verdict = await attempt.verdict(step.run)
    if found and flaw is None:
        if verdict.failure and verdict.succeeded and _surely_failed(verdict):
            # What was found is the work of the other steps.
            raise await _fail(attempts, attempt, replace(verdict.failure, looked=True))
        attempt.verified = True
        return Next.RECORD

    loop, timeout = attempts.hass.loop, attempt.policy.verify_timeout
    if attempt.look_until is None:
        if not await _worth_looking(attempts, attempt, verdict):
            return Next.RECORD
        if verdict.succeeded:
            # After a crash, a look that misses it must not be taken for proof.
            await attempts.note_progress(attempt, acted=True)
        attempt.look_began = loop.time()
        attempt.look_until = attempt.look_began + timeout

    # Only a look that began after the time was up can have seen a late commit.
    if attempt.look_began < attempt.look_until:
        longest = max(_LONGEST_PAUSE, timeout / _MOST_LOOKS)
        pause = min(_FIRST_PAUSE * 2 ** min(attempt.looks, 16), longest)
        wakes_at = min(loop.time() + pause, attempt.look_until)
        await asyncio.sleep(wakes_at - loop.time())
        attempt.looks += 1
        attempt.look_mark, attempt.look_began = step.run.mark(), wakes_at
        return Next.LOOK

    flaw = flaw and f"The verification proves nothing. {flaw}"
    if attempt.acting_since is None:
        return await _permit(attempts, attempt, flaw)
    failure = verdict.failure or Failure(
        flaw or NOT_FOUND, Cause.MISTAKE if flaw else Cause.OUTAGE, Doubt.PARTIAL
    )
    raise await _fail(
        attempts, attempt, replace(failure, looked=True, missing=not flaw)
    )


async def await_state(
    attempts: Attempts, attempt: Attempt, step: Step, entity_id: str, states: list[str]
) -> Next:
    """Verify by an entity's state, which may be right for only a moment."""
    hass = attempts.hass
    acted_at = attempt.acting_since
    if acted_at is None:
        timeout = (attempt.look_until or 0) - hass.loop.time()
    elif await _worth_looking(attempts, attempt, await attempt.verdict(step.run)):
        timeout = attempt.policy.verify_timeout
    else:
        return Next.RECORD
    if await _reaches(hass, entity_id, states, timeout):
        attempt.verified = True
        return Next.RECORD

    # Only an entity that has not stirred has ignored the command. Any other may
    # have obeyed it, and been turned back by a person.
    flaw = None
    if (
        state := hass.states.get(entity_id)
    ) is None or state.state == STATE_UNAVAILABLE:
        flaw = f"{entity_id} is unavailable, so its state proves nothing"
    elif state.last_changed_timestamp >= (acted_at or attempt.earlier_began_at):
        flaw = f"{entity_id} has changed since the command, and is now {state.state}"
    # One that stirs while a retry waits is in use, or was only slow.
    stirred = flaw is not None and attempt.progress.ignored
    if acted_at is None and not stirred:
        return await _permit(attempts, attempt, flaw)
    attempt.progress = replace(attempt.progress, ignored=flaw is None)
    failure = Failure(
        flaw or f"{entity_id} ignored the command",
        Cause.MISTAKE if flaw else Cause.OUTAGE,
        Doubt.UNCERTAIN,
        looked=True,
        missing=flaw is None,
    )
    raise await _fail(attempts, attempt, failure)


async def _reaches(
    hass: HomeAssistant, entity_id: str, states: list[str], within: float
) -> bool:
    if (state := hass.states.get(entity_id)) and state.state in states:
        return True
    reached = asyncio.Event()

    @callback
    def changed(event: Event[EventStateChangedData]) -> None:
        if (new := event.data["new_state"]) and new.state in states:
            reached.set()

    stop_listening = async_track_state_change_event(hass, entity_id, changed)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await reached.wait()
    finally:
        stop_listening()
    return reached.is_set()


def _surely_failed(verdict: Verdict) -> bool:
    return any(failure.doubt is Doubt.NONE for failure in verdict.failures)


async def _worth_looking(
    attempts: Attempts, attempt: Attempt, verdict: Verdict
) -> bool:
    """Whether there can be an effect to wait for. Raise after a clean failure."""
    failure = verdict.failure
    if failure is not None and failure.doubt is Doubt.NONE:
        raise await _fail(attempts, attempt, failure)
    return bool(failure or verdict.succeeded or attempt.progress.checkpoints)


async def _fail(attempts: Attempts, attempt: Attempt, failure: Failure) -> FailureError:
    await attempts.fail(attempt, failure)
    doubt = doubt_left(attempt.policy, attempt.progress, failure.doubt)
    settled = failure.missing and doubt is Doubt.UNCERTAIN
    return FailureError(replace(failure, doubt=Doubt.NONE) if settled else failure)


async def _permit(attempts: Attempts, attempt: Attempt, flaw: str | None) -> Next:
    job = partial(permit, fence=attempt.fence, flaw=flaw)
    if not await attempts.access.write(job, attempt.fence.operation_id):
        attempts.let_go(attempt, EndingKind.FAILED)
        doubt = attempt.progress.doubt
        why = flaw if flaw and doubt else "The effect was not found"
        raise FailureError(
            Failure(
                f"{why.rstrip('.')}, and it may not be repeated now",
                Cause.MISTAKE,
                doubt,
            )
        )
    attempt.acting_since = local_time()
    attempt.look_until, attempt.looks = None, 0
    attempt.look_mark = attempt.run.mark()
    return Next.ACT
