"""Attributes an integration's log records to the call that it was serving."""

import asyncio
from collections.abc import Callable
import contextvars
from dataclasses import replace
import logging
import re
import sys
from traceback import walk_stack
from types import FrameType
from typing import Any

from homeassistant.core import HomeAssistant

from ...const import LOGGER
from ...core.catalog.calls import Call, Problem
from ...core.model.failures import Cause, Doubt, Failure
from ...core.redaction import quoted
from .call_tasks import functions_awaiting, in_thread, task_behind
from .errors import problem_of
from .http_evidence import HttpAnswer, answers_in
from .log_tap import LogTap

# Others may try again after a warning, so that theirs proves nothing.
_GIVE_UP_WITH_A_WARNING = frozenset({"mobile_app", "rest_command"})
_PLACEHOLDER = re.compile(r"%[-#0 +.\d]*[a-zA-Z]")

# The names of the functions that await a task show what the task is doing.
_SERVING_A_CALL = "_execute_service"
_POLLING = frozenset({"async_device_update", "_async_refresh"})
_OTHER_WORK = frozenset({"_handle_request", "async_setup_entry"})

type CallFinder = Callable[[contextvars.Context], Call | None]


class CallLogs:
    """Reads an integration's log while the integration serves an observed call."""

    def __init__(self, hass: HomeAssistant, call_of: CallFinder) -> None:
        """Take the way to find a task's call from its context variables."""
        self._hass = hass
        self._call_of = call_of
        self._taps: dict[str, LogTap] = {}
        self._serving: dict[str, set[Call]] = {}

    def add(self, integration: str, call: Call) -> None:
        """Start to hear an integration for a call."""
        if integration not in self._serving:
            self._serving[integration] = set()
            if integration not in self._taps:
                self._taps[integration] = LogTap(integration, self._on_record)
            self._taps[integration].attach()
        self._serving[integration].add(call)

    def remove(self, integration: str, call: Call) -> None:
        """Stop reading the integration's log for a call."""
        self._serving[integration].discard(call)
        if not self._serving[integration]:
            del self._serving[integration]
            self._taps[integration].detach()

    def _on_record(self, integration: str, record: logging.LogRecord) -> None:
        """Read a log record. Runs in the thread that logs the record."""
        calls = self._serving.get(integration, set())
        try:
            self._assign(integration, record, calls)
        except Exception:  # noqa: BLE001
            # An error here must not make the logging integration fail.
            LOGGER.exception("Could not read a log record of %s", integration)
            if record.levelno >= logging.WARNING:
                _mark_uncertain(calls, f"{integration} logged a problem")

    def _assign(
        self, integration: str, record: logging.LogRecord, calls: set[Call]
    ) -> None:
        threaded = in_thread(self._hass)
        if threaded and record.levelno < logging.WARNING:
            return
        task = task_behind(self._hass)
        own = self._call_of(task.get_context() if task else contextvars.copy_context())
        if own not in calls:
            own = None
            if record.levelno < logging.ERROR:
                return
        frames = [frame for frame, _ in walk_stack(None)]
        answer = _response_in_frames(record, frames)
        problem = _problem_in(record, answer, own.action if own else integration)
        if problem is None and answer is None:
            return
        functions = _functions(frames, task)
        if not functions.isdisjoint(_POLLING):
            return
        if _SERVING_A_CALL in functions:
            if own is not None:
                _note(own, integration, record.levelno, problem, answer)
            return
        # No call waits for this code. If it is a worker of the integration's own, it
        # may be working for any of them, whichever of them started it.
        is_worker = (task or threaded) and functions.isdisjoint(_OTHER_WORK)
        if problem and record.levelno >= logging.WARNING and (own or is_worker):
            _mark_uncertain(calls, problem.failure.error)


def _functions(frames: list[FrameType], task: asyncio.Task[Any] | None) -> set[str]:
    names = {frame.f_code.co_name for frame in frames}
    return names.union(functions_awaiting(task)) if task else names


def _mark_uncertain(calls: set[Call], error: str) -> None:
    for call in calls.copy():
        call.problems.append(Problem(Failure(error, Cause.OUTAGE, Doubt.UNCERTAIN)))


def _note(
    call: Call,
    integration: str,
    level: int,
    problem: Problem | None,
    answer: HttpAnswer | None,
) -> None:
    """Add a log record from a call's own task to the call's evidence."""
    call.status = answer.status if answer else call.status
    if problem is None:
        return
    call.status = problem.status or call.status
    if level < logging.WARNING and not (answer and answer.failure(call.action)):
        # A try that failed, and which the integration may repeat by itself.
        call.one_request &= not problem.failure.doubt
        return
    if level == logging.WARNING and integration not in _GIVE_UP_WITH_A_WARNING:
        doubt = max(problem.failure.doubt, Doubt.UNCERTAIN)
        problem = replace(problem, failure=replace(problem.failure, doubt=doubt))
    call.problems.append(problem)


def _response_in_frames(
    record: logging.LogRecord, frames: list[FrameType]
) -> HttpAnswer | None:
    """Return the HTTP response held by the logging code, if the status is clear."""
    own = (frame for frame in frames if frame.f_code.co_filename == record.pathname)
    answers = list(answers_in(own))
    return answers[0] if len({answer.status for answer in answers}) == 1 else None


def _problem_in(
    record: logging.LogRecord, answer: HttpAnswer | None, source: str
) -> Problem | None:
    """Return the problem in a log record that reports an error or a failure."""
    args = record.args if isinstance(record.args, tuple) else ()
    about = (record.exc_info and record.exc_info[1], record.msg, *args, sys.exception())
    error = next((value for value in about if isinstance(value, BaseException)), None)
    if error is not None:
        problem = problem_of(error, source)
        if answer is not None and answer.failure(source) is None:
            # One request was served, whatever became of the other.
            failure = replace(problem.failure, doubt=Doubt.UNCERTAIN)
            return replace(problem, failure=failure)
        return problem
    if answer is not None and (refusal := answer.failure(source)):
        return Problem(refusal, status=answer.status, body=answer.body)
    if record.levelno < logging.ERROR:
        return None
    text = f"{source} logged {quoted(_with_only_numbers(record.msg, args))}"
    return Problem(Failure(text, Cause.OUTAGE, Doubt.UNCERTAIN))


def _with_only_numbers(message: object, args: tuple[object, ...]) -> str:
    """Fill in a message's numbers. Its other values are URLs, commands and payloads."""
    values = iter(args)
    return _PLACEHOLDER.sub(
        lambda _: str(value) if isinstance(value := next(values, None), int) else "…",
        str(message),
    )
