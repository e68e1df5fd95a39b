"""A run of an automation, as its trace shows it while it goes on and when it ends."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any

import probatio

from homeassistant.components.trace.models import ActionTrace
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import TemplateError
from homeassistant.helpers.script import Script
from homeassistant.helpers.trace import trace_cv

from ...core.watching.notes import Effect, Standstill, StepFailure
from ..config.steps import type_of
from ..config.triggers import trigger_of
from ..evidence.errors import describe
from ..gate.run import REDELIVERED
from .logged import LoggedFailures
from .traced_steps import TracedStep, traced_steps

_DROPPED = ("failed_single", "failed_max_runs")


def is_traced() -> bool:
    """Whether the caller is a step of any script, as in Settings > Tools."""
    return trace_cv.get() is not None


def was_declined(trace: ActionTrace) -> bool:
    """Whether an automation's conditions have ended a run."""
    return trace._script_execution == "failed_conditions"


@dataclass(slots=True)
class Deeds:
    """What a run has done, and what has failed."""

    effects: list[Effect] = field(default_factory=list)
    failures: list[StepFailure] = field(default_factory=list)


class TracedEffects:
    """Tells the watch of a trigger whether a run acted, without keeping its trace."""

    __slots__ = ("_acted", "_waiting")

    def __init__(self) -> None:
        """Take the run to be under way."""
        self._acted = True
        self._waiting: list[Callable[[], None]] = []

    def when_ended(self, action: Callable[[], None]) -> None:
        """Call back after the run's last step."""
        self._waiting.append(action)

    def may_have_acted(self) -> bool:
        """Whether the run has had an effect, or is still under way."""
        return self._acted

    is_original = may_have_acted

    def end(self, *, acted: bool) -> None:
        """Note how the run has ended."""
        self._acted = acted
        while self._waiting:
            self._waiting.pop()()


class TracedRun:
    """Reads one run's trace."""

    def __init__(
        self,
        hass: HomeAssistant,
        trace: ActionTrace,
        script: Script,
        task: asyncio.Task[Any] | None,
    ) -> None:
        """Take a trace whose run has got past its conditions, or has failed."""
        self._hass = hass
        self._trace = trace
        self._script = script
        self._task = task
        self.run_id = trace.run_id
        self.context = trace.context
        self.start = trace._timestamp_start.timestamp()
        # The first element is the trigger's. There is none if `variables` has failed.
        first = next(iter((trace._trace or {}).values()), None)
        variables = first[0]._variables if first else {}
        self.trigger = trigger_of(variables)
        # Run Once has started the run, to take up an earlier run's work.
        self.is_retry: bool = variables.get(REDELIVERED, 1) > 1

    @property
    def end(self) -> float | None:
        """When the run ended, or None while it goes on."""
        finish = self._trace._timestamp_finish
        return None if finish is None else finish.timestamp()

    @property
    def was_dropped(self) -> bool:
        """Whether the automation's mode has refused the run."""
        return self._trace._script_execution in _DROPPED

    @property
    def was_stopped(self) -> bool:
        """Whether the run has ended because it was told to."""
        cancelled = self._task is not None and self._task.cancelled()
        if cancelled or self._trace._script_execution in (None, "cancelled"):
            return True
        # A run that is stopped in a last `parallel` says that it has finished.
        step = self._present_step()
        return step is not None and step.is_waiting

    @property
    def was_cut_off(self) -> bool:
        """Whether a shutdown or a reload has ended the run with work left to do."""
        ending = self._hass.is_stopping or self._script._unloaded
        if not ending or self._trace._error is not None:
            return False
        return self.was_stopped and self.has_work_left()

    def when_task_ends(self, action: Callable[[object], None]) -> None:
        """Call back when the run's task ends, which is mostly when the run does."""
        if self._task is not None:
            self._task.add_done_callback(action, context=Context())

    def forget_task(self, action: Callable[[object], None]) -> None:
        """Take a callback back, since a task that starts many runs may never end."""
        if self._task is not None:
            self._task.remove_done_callback(action)

    def _steps(self) -> list[TracedStep]:
        return list(traced_steps(self._hass, self._trace, self._script))

    def _present_step(self) -> TracedStep | None:
        """Return the latest step, leaving out scripts for which nothing waits."""
        steps = [step for step in self._steps() if not _is_detached(step)]
        # A later step in another branch has mostly ended, which a trace does not show.
        waiting = [it for it in steps if it.is_waiting and "parallel" in it.place]
        return (waiting or steps)[-1] if steps else None

    def has_only_waited(self) -> bool:
        """Whether the run has done and decided nothing yet."""
        waits = ("delay", "wait_template", "wait_for_trigger")
        return all(type_of(step.config) in waits for step in self._steps())

    def has_work_left(self) -> bool:
        """Whether a step that the run has not begun can change something."""
        step = self._present_step()
        return step is None or step.has_effects_after

    def standstill(self) -> Standstill | None:
        """Return the call or the endless wait that the run is in, if any."""
        if (step := self._present_step()) is None:
            return None
        if step.is_endless_wait:
            return Standstill(None, step.at)
        call = step.call()
        # A script whose trace is gone, and some actions of ours, may sleep for hours.
        sleeps = ("script.", "automation.", "run_once.sleep", "run_once.verify")
        if call is None or call.action.startswith(sleeps):
            return None
        return Standstill(call.action, step.at)

    def deeds(self, logged: LoggedFailures) -> Deeds:
        """Return what the run has done."""
        deeds = Deeds()
        for step in traced_steps(self._hass, self._trace, self._script):
            if (call := step.call()) is None:
                continue
            code = logged.codes.pop(step.element, None)
            failed = step.has_error or code is not None
            if failed and (failure := step.failure(call, code)):
                deeds.failures.append(failure)
            elif step.is_deed(call):
                deeds.effects.append(call)
        error = self._trace._error or self._error_of_abort()
        if error is not None and all(it.accepted for it in deeds.failures):
            # A template has failed, and no call.
            step_now = self._present_step()
            path, name = step_now.place if step_now else "", type(error).__name__
            deeds.failures.append(StepFailure(path, "", name, describe(error)))
        return deeds

    def _error_of_abort(self) -> BaseException | None:
        """Return the error for which a step such as a delay has quit the run."""
        step = self._trace._script_execution == "aborted" and self._present_step()
        error = step.element._error if step else None
        return error if isinstance(error, TemplateError | probatio.Invalid) else None

    async def cancel(self) -> None:
        """Stop the run, as switching its automation off would."""
        for native in list(self._script._runs):
            if native._context is self.context:
                await native.async_stop()
                # A run that was told to stop does not update its entity's state itself.
                self._script._changed()


def _is_detached(step: TracedStep) -> bool:
    """Whether a step is in a script that was started with `script.turn_on`."""
    caller = step.caller
    return caller is not None and (
        caller.config.get("action") == "script.turn_on" or _is_detached(caller)
    )
