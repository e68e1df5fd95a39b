"""Gathers the evidence about one step's call: its targets, errors and log records."""

import asyncio
from collections.abc import Callable, Mapping
import contextvars
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.trace import (
    trace_cv,
    trace_path_stack_cv,
    trace_stack_cv,
    variables_cv,
)
from homeassistant.helpers.typing import ConfigType

from ...const import LOGGER
from ...core.catalog.calls import Call, CallResult, Evidence, Problem, judge_call
from ...core.catalog.kinds import Kind, is_message
from ...core.model.failures import Cause, Doubt, Failure
from .call_errors import failure_before_call, problem_of_call
from .call_kinds import kind_of_step
from .call_logs import CallLogs
from .call_targets import describe_call
from .errors import chain_of, is_unanswered
from .events import listen_at_once

# The observation and the call for which a task works. Child tasks inherit the value.
CURRENT: ContextVar[tuple[Observation, Call | None] | None] = ContextVar(
    "run_once_call", default=None
)

_TRACE_STACKS: tuple[ContextVar[Any], ...] = (trace_path_stack_cv, trace_stack_cv)

_UNREADABLE = Failure(
    "The outcome of the call could not be read", Cause.MISTAKE, Doubt.PARTIAL
)
_CUT_OFF = Failure(
    "The run was switched off, edited, restarted or shut down in the middle of a call",
    Cause.INTERRUPTED,
    Doubt.UNCERTAIN,
)
_CANCELLED = Failure("The call was cancelled", Cause.OUTAGE, Doubt.UNCERTAIN)
_EVENT_WITHOUT_DATA = Failure(
    "The event was fired without its data, because a template in it raised an error",
    Cause.MISTAKE,
    Doubt.PARTIAL,
)


@dataclass(frozen=True, slots=True)
class _Serving:
    """The task in which a call began, and the integrations that serve the call."""

    task: asyncio.Task[Any] | None
    integrations: set[str]


class Observation:
    """Collects the evidence about a step, from just before its start to its end."""

    def __init__(
        self,
        hass: HomeAssistant,
        logs: CallLogs,
        config: ConfigType,
        context: Context,
        on_end: Callable[[], None],
    ) -> None:
        """Begin in the task that will take the step."""
        self._hass = hass
        self.logs = logs
        self._config = config
        self._context = context
        self._trace = trace_cv.get()
        self._task = asyncio.current_task()
        self._evidence = Evidence(Kind.ONCE)
        self._calls: dict[Call, _Serving] = {}
        # A nested script has its own trace, but the script's calls count too.
        self._runs_scripts = False
        self._result: CallResult | None = None
        # Hears the result, however the step ends.
        self.on_result: Callable[[CallResult], None] | None = None
        self._on_end = [on_end]
        self._stacks: list[contextvars.Token[Any]] = []
        if "event" in config:
            # A template entity that the event sets off inherits these lists, and its
            # actions would push onto them. So it gets copies.
            self._stacks = [
                stack.set(list(stack.get() or ())) for stack in _TRACE_STACKS
            ]
            self._on_end.append(listen_at_once(hass, config["event"], self._on_event))

    def owns(self, variables: contextvars.Context) -> bool:
        """Return whether a task works for this step.

        An automation or a template entity that merely reacts to the step inherits
        its context variables too, but runs with a trace or a context of its own.
        """
        if self._result is not None:
            return False
        trace = variables.get(trace_cv)
        if (
            self._trace is not None
            and trace is not self._trace
            and not self._runs_scripts
        ):
            return False
        context = (variables.get(variables_cv) or {}).get("context")
        return not isinstance(context, Context) or context is self._context

    def add_call(
        self, data: Mapping[str, Any], context: Context, parent: Call | None
    ) -> None:
        """Note a call that is beginning in this task, if the step caused the call."""
        calls = self._evidence.calls
        if not self._is_own(context, parent):
            return
        task = asyncio.current_task()
        if parent is not None and parent.targets and self._calls[parent].task is task:
            # An entity works in a task of its own, so that call has returned.
            parent = parent.parent
        parent = parent or next(iter(calls), None)
        action = f"{data['domain']}.{data['service']}"
        try:
            call, integrations = describe_call(
                self._hass, action, data["service_data"], parent
            )
        except Exception:  # noqa: BLE001
            LOGGER.exception("Could not find the targets of %s", action)
            self._evidence.failure = _UNREADABLE
            return
        if parent is None and task is not self._task:
            # A template entity's actions would push onto the run's own path, and so
            # give the run's later steps the wrong names.
            trace_path_stack_cv.set(list(trace_path_stack_cv.get() or ()))
        if action == "system_log.write":
            # What it logs is its message, and no news about the call.
            integrations = set()
        self._runs_scripts |= action.startswith("script.")
        calls.append(call)
        self._calls[call] = _Serving(task, integrations)
        for integration in integrations:
            self.logs.add(integration, call)
        CURRENT.set((self, call))
        self._hass.loop.call_soon(_note_if_instant, call, task)

    def _is_own(self, context: Context, parent: Call | None) -> bool:
        # A notify group passes no context on. Nor may code that reacts to a state.
        return context is self._context or (
            parent is not None
            and context.parent_id is None
            and (not parent.targets or is_message(parent.action))
        )

    def _on_event(self, data: Mapping[str, Any], context: Context) -> None:
        """See the step's own event, which no other listener hears in this task now."""
        if context is self._context and CURRENT.get() == (self, None):
            while self._stacks and asyncio.current_task() is self._task:
                token = self._stacks.pop()
                token.var.reset(token)
            # Data that the step has left out is only logged.
            for part in ("event_data", "event_data_template"):
                names = self._config.get(part, ())
                if any(isinstance(name, str) and name not in data for name in names):
                    self._evidence.failure = _EVENT_WITHOUT_DATA

    def end(self, error: BaseException | None, *, cut_off: bool) -> CallResult:
        """Stop observing, and judge the step. If that fails, the step is in doubt."""
        if self._result is not None:
            return self._result
        try:
            for stop in self._on_end:
                stop()
            for call, serving in self._calls.items():
                for integration in serving.integrations:
                    self.logs.remove(integration, call)
            self._add_ending(error, cut_off=cut_off)
            self._result = judge_call(self._evidence)
        except Exception:  # noqa: BLE001
            LOGGER.exception("Could not judge a call")
            first = next(iter(self._calls), None)
            action, data = (first.action, first.data) if first else (None, {})
            self._result = CallResult(action, data, Kind.ONCE, _UNREADABLE, [], None)
        # A task that the call has started may hold on to this object for a long time.
        self._calls.clear()
        self._trace = self._task = None
        if self.on_result is not None:
            self.on_result(self._result)
            self.on_result = None
        return self._result

    def _add_ending(self, error: BaseException | None, *, cut_off: bool) -> None:
        evidence = self._evidence
        if not evidence.calls:
            if evidence.failure is not _UNREADABLE:
                evidence.kind = kind_of_step(self._hass, self._config)
            if error is not None and evidence.failure is None:
                evidence.failure = failure_before_call(self._hass, self._config, error)
            return
        first = evidence.calls[0]
        if not self._has_returned(first):
            evidence.failure = _CUT_OFF if cut_off else _CANCELLED
            first.problems.append(Problem(evidence.failure))
        explained: list[BaseException] = []
        # Innermost first, since a group may pass an error on as well as swallow it.
        for call in reversed(evidence.calls):
            raised = (error if call is first else None) or self._error_of(call)
            if raised is None or any(error in explained for error in chain_of(raised)):
                continue
            explained.append(raised)
            if is_unanswered(raised):
                continue
            serving = self._calls[call].integrations
            problem = problem_of_call(self._hass, call, serving, raised)
            call.problems.insert(0, problem)
            call.status = problem.status or call.status

    def _has_returned(self, call: Call) -> bool:
        if (task := self._calls[call].task) is None or task.cancelled():
            return False
        # A scene or device step makes its call in the run's task, which goes on.
        return task.done() or (task is self._task and not task.cancelling())

    def _error_of(self, call: Call) -> BaseException | None:
        """Return the error of a call that has a task to itself."""
        task = self._calls[call].task
        if task is (self._calls[call.parent].task if call.parent else self._task):
            return None
        return (
            task.exception() if task and task.done() and not task.cancelled() else None
        )


def _note_if_instant(call: Call, task: asyncio.Task[Any] | None) -> None:
    call.instant = task is not None and task.done()


def call_of(variables: contextvars.Context) -> Call | None:
    """Return the observed call for which a task works."""
    current = variables.get(CURRENT)
    return current[1] if current and current[0].owns(variables) else None
