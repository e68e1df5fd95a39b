"""Tells the rules of each step of a run, and has the step do what they order."""

from functools import partial

from ...core.live import step_ends, step_starts
from ...core.live.steps import Role
from ...runs.evidence.call_targets import targets_of_step
from ...runs.evidence.checks import flaw_in_look_up
from ...runs.gate import facts, steering
from ...runs.gate.orders import carry_out
from ...runs.gate.scripts import Start
from ...runs.gate.step import Step
from ..storage.access import Access
from .late_calls import LateCalls
from .live_run import LiveAttempt
from .touch_log import TouchLog


class Journaling:
    """Carries facts from the gate to the rules, and orders back."""

    def __init__(self, access: Access, touch_log: TouchLog) -> None:
        """Take the clock that the journal goes by, and the touches."""
        self._now = access.now
        self._clock = access.clock
        self._late_calls = LateCalls(touch_log, access.now)

    def before(self, attempt: LiveAttempt, step: Step, made_at: float | None) -> bool:
        """Note a step that is about to begin, or whose call began at `made_at`.

        Return whether the step must wait until the journal is on disk.
        """
        if _is_inside_verification(step):
            return False
        start, now = facts.start_of(step, attempt.run), made_at or self._now()
        if attempt.spans_boot and start.role is Role.CALL:
            hidden = self._clock.hidden_since(attempt.since)
            attempt.late_by = max(attempt.late_by, hidden)
        if not carry_out(step, step_starts.begin_step(attempt, step, start, now)):
            return False
        if step.type in ("if", "choose", "condition") and step.enabled:
            steering.watch_conditions(step)
        elif start.role is Role.CALL:
            if not self._late_calls.before(attempt, step, start):
                return False
            targets = partial(targets_of_step, step.run.hass, step.config)
            step_starts.begin_call(attempt, step, targets, now)
        return step_starts.must_save_first(attempt, step, start.role)

    def after(self, attempt: LiveAttempt, step: Step) -> None:
        """Note how a step has ended."""
        if _is_inside_verification(step):
            result = facts.result_of(step) if step.observation else None
            attempt.checks.flaw = attempt.checks.flaw or flaw_in_look_up(step, result)
        elif attempt.tree.find(step) is not None:
            end = facts.end_of(step, attempt.span)
            if end.call is not None:
                self._late_calls.note_loading(end.call)
            step_ends.end_step(attempt, step, end, self._now())
            self._late_calls.after(attempt, step, end.call)

    def script_asked(self, attempt: LiveAttempt, start: Start) -> None:
        """Note that a step has asked for the run of a script."""
        step = start.caller
        data = step.run.save(step.result.get("params", {}).get("service_data", {}))
        step_ends.ask_for_script(attempt, step, start.name, data)
        attempt.starts.add(start)

    def script_missed(self, attempt: LiveAttempt, start: Start) -> None:
        """Note that a script's run never began."""
        step, now = start.caller, self._now()
        end = facts.end_of(step, attempt.span)
        step_ends.miss_script(attempt, step, start.name, end, start.cut_off, now)


def _is_inside_verification(step: Step) -> bool:
    return step.block.parent is not None and step.block.parent.is_look
