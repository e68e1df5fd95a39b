"""Paces a run's checks for its effect, and says what the run does next."""

import asyncio
from contextlib import suppress
from enum import StrEnum

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers.event import async_track_state_change_event

from ...core.catalog.states import ON_THE_WAY
from ...core.live import progress as rules
from ...runs.evidence.checks import judge_test
from ...runs.gate.step import Step
from .live_run import Checks, LiveAttempt
from .progress import scripts_ended

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 2
# A `repeat` is cut off after 10,000 rounds, and each check adds to the trace.
_MOST_CHECKS = 100


class Next(StrEnum):
    """The next thing that a run does after a check."""

    LOOK = "look"
    RECORD = "record"


async def report_check(attempt: LiveAttempt, step: Step, *, found: bool) -> Next:
    """Take the result of a check. Raise if the attempt is over and not done."""
    checks, loop = attempt.checks, step.run.hass.loop
    look_up_failed = checks.flaw is not None
    found, flaw = judge_test(step, found=found)
    flaw, checks.flaw = checks.flaw or flaw, None
    timeout = attempt.policy.verify_timeout
    if checks.until is None:
        if not await _has_effect(attempt, step):
            return Next.RECORD
        checks.began = loop.time()
        checks.until = checks.began + timeout
    if found and flaw is None:
        return _found(attempt, step)

    # Only a check that began after the time was up can have seen a late commit.
    # If its look-up fails, there is as much time again to get an answer.
    until = checks.until + (timeout if look_up_failed else 0)
    if checks.began < until:
        longest = max(_LONGEST_PAUSE, timeout / _MOST_CHECKS)
        pause = min(_FIRST_PAUSE * 2 ** min(checks.count, 16), longest)
        wakes_at = min(loop.time() + pause, until)
        await asyncio.sleep(wakes_at - loop.time())
        checks.count, checks.began = checks.count + 1, wakes_at
        return Next.LOOK
    raise rules.note_not_found(
        attempt, step, flaw and f"The verification proves nothing. {flaw}"
    )


async def await_state(
    attempt: LiveAttempt, step: Step, entity_id: str, states: list[str]
) -> Next:
    """Verify by an entity's state, which may be right for only a moment."""
    hass = step.run.hass
    if attempt.checks.until is not None:
        timeout = attempt.checks.until - hass.loop.time()
    elif await _has_effect(attempt, step):
        timeout = attempt.policy.verify_timeout
    else:
        return Next.RECORD
    if await _reaches(hass, entity_id, states, timeout):
        return _found(attempt, step)

    # Only an entity that has not changed has ignored the command. Any other may
    # have obeyed it, and been turned back by a person.
    state = hass.states.get(entity_id)
    if state is None or state.state == STATE_UNAVAILABLE:
        flaw = f"{entity_id} is unavailable, so its state proves nothing"
    elif state.state == STATE_UNKNOWN:
        flaw = f"{entity_id} does not know its state, which proves nothing"
    elif state.last_changed_timestamp >= attempt.acted_at:
        flaw = f"{entity_id} has changed since the command, and is now {state.state}"
    else:
        flaw = None
    raise rules.note_state_missed(attempt, step, entity_id, flaw)


async def _has_effect(attempt: LiveAttempt, step: Step) -> bool:
    await scripts_ended(attempt, step)
    return rules.may_have_effect(attempt, step)


def _found(attempt: LiveAttempt, step: Step) -> Next:
    rules.note_found(attempt, step)
    attempt.checks = Checks()
    return Next.RECORD


async def _reaches(
    hass: HomeAssistant, entity_id: str, states: list[str], within: float
) -> bool:
    def is_accepted(state: str) -> bool:
        # People copy a state as the dashboard shows it, such as "Closed".
        return state.casefold() in [wanted.casefold() for wanted in states]

    if (state := hass.states.get(entity_id)) and is_accepted(state.state):
        return True
    reached = asyncio.Event()

    @callback
    def changed(event: Event[EventStateChangedData]) -> None:
        if (new := event.data["new_state"]) and is_accepted(new.state):
            reached.set()

    stop_listening = async_track_state_change_event(hass, entity_id, changed)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await reached.wait()
        # A door that is on its way has obeyed, and gets more time to arrive.
        if (state := hass.states.get(entity_id)) and (
            way := ON_THE_WAY.get(state.state)
        ):
            with suppress(TimeoutError):
                async with asyncio.timeout(max(within, way.seconds)):
                    await reached.wait()
    finally:
        stop_listening()
    return reached.is_set()
