"""Makes the commands that follow from a call: one for each entity in question."""

from dataclasses import replace
from secrets import token_hex

from ..core.calls import CallResult, Target
from ..core.commands import Command, Stage, unavailable
from ..core.deadlines import time_limit
from ..core.failures import Cause, Doubt
from ..core.kinds import Kind, has_arrived, look_of
from ..core.models import FOREVER, Verification
from ..core.retries import quick_retries
from ..runs import snapshot
from ..runs.call_kinds import is_response_only
from ..runs.call_targets import targets_of_step
from ..runs.run import Step
from .attempt import Attempt


def before_once_step(attempt: Attempt, step: Step, place: str, now: float) -> None:
    """Note the entities whose states could settle the doubt after a crash."""
    if _all_show_it(targets := targets_of_step(step.run.hass, step.config)):
        for target in targets:
            _add(attempt, target, Stage.WITH_STEP, place, now)


def after_call(
    attempt: Attempt, step: Step, result: CallResult, now: float, *, accepted: bool
) -> None:
    """Note the entities that have yet to get their command, or to obey it."""
    place = attempt.tree.place(step)
    if (failure := result.failure) is None:
        for target in result.targets:
            if _is_asked_for_response(step, target):
                continue
            if not target.reached:
                _add(attempt, target, Stage.MISSED, place, now, optional=accepted)
            elif _needs_confirming(attempt, target):
                _add(attempt, target, Stage.SENT, place, now, optional=accepted)
    elif not accepted and failure.cause is not Cause.MISTAKE:
        doubtful = failure.doubt is not Doubt.NONE and _all_show_it(result.targets)
        if result.kind is Kind.SETTING or (result.kind is Kind.ONCE and doubtful):
            for target in result.targets:
                _add(attempt, target, Stage.WITH_STEP, place, now)


def _is_asked_for_response(step: Step, target: Target) -> bool:
    """Whether a call is made for its response, which no run would get from a resend."""
    return (
        target.kind is Kind.READ
        or "response_variable" in step.config
        # A template entity's actions may have made the call.
        or is_response_only(step.run.hass, target.action)
    )


def _all_show_it(targets: list[Target]) -> bool:
    return all(it.reached and it.goal is not None for it in targets)


def _needs_confirming(attempt: Attempt, target: Target) -> bool:
    policy, state = attempt.policy, attempt.run.hass.states.get(target.entity_id)
    if target.kind is not Kind.SETTING or target.goal is None or state is None:
        return False
    # A verification of its own would send it again too.
    if policy.verification is not Verification.NONE or policy.lease is not None:
        return False
    # It may have obeyed and been put back already, as a helper used as a button is.
    if state.last_changed_timestamp != target.changed_at:
        return False
    shown = target.goal, state.state, state.attributes
    return not has_arrived(*shown) and look_of(*shown) == target.before


def _add(
    attempt: Attempt,
    target: Target,
    stage: Stage,
    place: str,
    now: float,
    *,
    optional: bool = False,
) -> None:
    policy = attempt.policy
    if (data := snapshot.save(target.data)) is None:
        data, stage = snapshot.save({}), Stage.LOST
    assert data is not None
    wait = policy.verify_timeout
    if stage is Stage.MISSED:
        wait = quick_retries(policy) * policy.retry_delay
    deadline = now + time_limit(policy, target.action)
    if policy.always_finish:
        deadline = FOREVER
    elif policy.retries == 0:
        deadline = now
    elif stage is Stage.SENT and policy.give_up_after is None:
        deadline += wait
    command = Command(
        id=token_hex(4),
        entity_id=target.entity_id,
        action=target.action,
        data=data,
        kind=target.kind,
        stage=stage,
        place=place,
        goal=target.goal,
        before=target.before if target.reached else None,
        optional=optional or target.optional,
        endless=policy.always_finish,
        sends=int(target.reached),
        timeout=policy.verify_timeout,
        due_at=now + wait,
        deadline=deadline,
    )
    if stage is Stage.LOST:
        command = replace(command, failure=unavailable(command))
    attempt.journal.commands[command.id] = command
    # Until the next write, a crash would have the setting's step taken again anyway.
    attempt.unsaved |= stage is not Stage.SENT
