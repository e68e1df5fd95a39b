"""Reads from a live run the facts about its steps that the rules need."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import probatio

from homeassistant.core import State
from homeassistant.util import dt as dt_util

from ...core.catalog.aims import Aim
from ...core.catalog.calls import CallResult
from ...core.catalog.goals import has_arrived, look_of
from ...core.catalog.kinds import Kind
from ...core.catalog.step_names import addressees
from ...core.catalog.ways import rests_at
from ...core.live.steps import BlockEnd, Role, StepEnd, StepStart
from ...core.model.failures import Cause, Failure
from ...core.model.messages import How
from ..config.entities import is_off
from ..config.steps import config_at, is_effect, walk
from ..config.triggers import event_data, trigger_of
from ..evidence.aims import aims_of_call, call_of_step
from ..evidence.call_kinds import action_of_device, is_response_only, kind_of_step
from ..evidence.errors import FailureError, describe, is_unanswered
from . import steering
from .run import Run
from .scripts import TURN_ON, missing_scripts, passes_on_errors, starts_runs
from .step import Block, Step

_MOTION = ("motion", "occupancy", "presence")


def role_of(step: Step) -> Role:
    """Return the role that a step has in the rules."""
    if not step.enabled:
        return Role.DISABLED
    if step.is_look:
        return Role.VERIFICATION
    if step.has_blocks or starts_runs(step.called):
        return Role.BLOCKS
    if step.is_wait:
        return Role.WAIT
    return Role.CALL if step.observation is not None else Role.OTHER


def start_of(step: Step, claiming: Run) -> StepStart:
    """Return the facts of a step that is about to begin, for the run that claimed."""
    role, plan = role_of(step), step.run.plan
    if role is Role.WAIT:
        return StepStart(role, length=steering.fix_wait(step))
    if role is not Role.CALL:
        return StepStart(role, step.called or "")
    return StepStart(
        role,
        step.called or _name_of(step),
        kind=kind_of_step(step.run.hass, step.config, step.variables),
        shape=plan.shape(step.path),
        is_last=_is_last(step, claiming),
        answers=plan.response_in_use(step.path),
    )


def _name_of(step: Step) -> str:
    if step.type == "device":
        return action_of_device(step.config)
    return "scene.turn_on" if step.type == "scene" else step.type


def _is_last(step: Step, claiming: Run) -> bool:
    """Whether no other effect can follow a step, in its script or in the callers."""
    caller: Step | None = step
    while caller is not None and caller.run.plan.is_last_effect(caller.path):
        if caller.run is claiming:
            return True
        caller = caller.run.caller
    return False


def end_of(step: Step, span: Block) -> StepEnd:
    """Return the facts of a step that has ended, for a claim with this span."""
    run, error, role = step.run, step.error, role_of(step)
    cut_off, reached = run.cut_off, list(_reached(step, span))
    ours = isinstance(error, FailureError) and (step.is_look or not step.is_effect)
    end = StepEnd(
        role,
        shape=run.plan.shape(step.path),
        skipped=step.was_skipped,
        refused=ours or step.stopped or ("stop" in step.result and step.type != "stop"),
        cut_off=cut_off,
        unfinished=cut_off and (step.type == "call_service" or step.has_blocks),
        raised=error,
        failure=_failure_of(error, step),
        timed_out=isinstance(error, TimeoutError),
        swallowed=step.swallowed,
        accepted=not cut_off and _is_accepted(step),
        accepted_later=not cut_off and _is_accepted_later(step, reached),
        in_parallel=any(outer.type == "parallel" for outer in reached),
        declined=step.result.get("result") is False,
        condition_failure=_failure_of(step.condition_error, step),
    )
    if role is Role.WAIT:
        end.was_met = bool(step.result.get("wait", {}).get("completed"))
        end.met_late_by = step.met_late_by
        end.took = (dt_util.utcnow() - step.element._timestamp).total_seconds()
    if cut_off and run.why_cut_off() is How.SWITCHED_OFF:
        end.left_out = list(_aims_after(step))
        state = trigger_of(span.run.first).get("to_state")
        end.follows_motion = (
            isinstance(state, State) and state.attributes.get("device_class") in _MOTION
        )
    if step.called == TURN_ON:
        end.missing_scripts = ", ".join(missing_scripts(step))
    if role is Role.CALL and not end.skipped:
        call = result_of(step)
        if call.action or error or step.result or not cut_off:
            end.call = _with_states(step, call)
            end.reads_exit_code = run.plan.reads_field(step.path, "returncode")
            entity_ids = (target.entity_id for target in call.targets)
            step.targets = addressees(call.action, call.data, entity_ids)
        if any(
            target.entity_id == span.run.entity.entity_id for target in call.targets
        ):
            end.went_off = is_off(span.run.entity)
    return end


def _aims_after(step: Step) -> Iterator[Aim]:
    """Yield the aims of the steps that follow a step in its block."""
    hass, block = step.run.hass, config_at(step.run.script.sequence, step.block.path)
    for _, later in walk(block[step.index + 1 :]):
        # Such a step has not been taken, so its data may be anything.
        with suppress(probatio.Invalid, AttributeError, TypeError, ValueError):
            if is_effect(later):
                call = call_of_step(hass, later, step.variables)
                yield from aims_of_call(hass, *call, members=True)


def result_of(step: Step) -> CallResult:
    """Stop observing a step's call, and return the call's result."""
    assert step.observation is not None
    result = step.observation.end(step.error, cut_off=step.run.cut_off)
    result.failure = result.failure and masked(result.failure, step)
    return result


def _with_states(step: Step, call: CallResult) -> CallResult:
    """Note each target's state, now that the call has returned."""
    hass = step.run.hass
    for target in call.targets:
        target.answers = (
            target.kind is Kind.READ
            or "response_variable" in step.config
            # A template entity's actions may have made the call.
            or is_response_only(hass, target.action)
        )
        state = hass.states.get(target.entity_id)
        if not (target.goal and state):
            continue
        shown = target.goal, state.state, state.attributes
        target.is_there = rests_at(*shown)
        # The entity may have obeyed and been reset, like a helper used as a button.
        if state.last_changed_timestamp == target.changed_at:
            target.is_behind = look_of(*shown) == target.before and not has_arrived(
                *shown
            )
        else:
            target.is_back = look_of(*shown) == target.before
    return call


def _failure_of(error: BaseException | None, step: Step) -> Failure | None:
    if error is None:
        return None
    ours = error.failure if isinstance(error, FailureError) else None
    return masked(ours or Failure(describe(error), Cause.MISTAKE), step)


def masked(failure: Failure, step: Step) -> Failure:
    """Mask the secrets of a step and of its variables, which an error may quote."""
    variables = dict(step.variables)
    return failure.without_secrets_of(step.config, event_data(variables), variables)


def _reached(step: Step, span: Block | None = None) -> Iterator[Step]:
    """Yield the steps that a step's error reaches within a span, innermost first."""
    for inner, outer in pairwise(step.outwards()):
        block = inner.block
        if block is span or (block.is_run and not passes_on_errors(outer)):
            return
        yield outer


def _is_accepted(step: Step) -> bool:
    if step.error is not None:
        return step.swallowed
    return any(
        candidate.config.get("continue_on_error")
        for candidate in (step, *_reached(step))
    )


def _is_accepted_later(step: Step, reached: list[Step]) -> bool:
    if step.swallowed or not step.can_go_on:
        return False
    waits = False
    for outer in reached:
        waits |= outer.type == "parallel"
        if outer.config.get("continue_on_error"):
            return waits
    return False


def block_end_of(block: Block) -> BlockEnd:
    """Return the facts of a list of steps that has ended."""
    error = block.error
    return BlockEnd(
        broken=block.broken,
        stopped=block.stopped,
        timed_out=isinstance(error, TimeoutError),
        unanswered=is_unanswered(error),
        cut_off=block.run.why_cut_off() if block.run.cut_off else None,
        cancelled=block.was_cancelled,
        raised=error,
        failure=None if error is None else Failure(describe(error), Cause.MISTAKE),
    )
