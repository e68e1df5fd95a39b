"""Find a list among a run's variables, and the id of each of its items."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from homeassistant.core import Event, State
from homeassistant.util.json import JSON_DECODE_EXCEPTIONS, json_loads

from ..core.model.keys import BadKeyError, Key, KeyProblem, make_key
from ..runs.config.steps import IMPORT_ITEMS
from ..runs.evidence.errors import describe
from ..runs.gate.run import PastStep
from ..runs.gate.step import Step

MAX_ITEMS = 50_000

_ABSENT = object()


class NoListError(Exception):
    """There is no list to import. Its details never hold an item's data."""

    def __init__(self, problem: str, detail: object = "") -> None:
        """Take the key of the message, and what goes into it."""
        super().__init__(problem, detail)
        self.problem = problem
        self.detail = str(detail)


def _parsed(value: Any) -> Any:
    """Return JSON text as its value. A command's output is always text."""
    if isinstance(value, str):
        with suppress(*JSON_DECODE_EXCEPTIONS):
            return json_loads(value)
    return value


def _at(value: Any, path: str) -> Any:
    """Follow a dotted path. A name may have dots of its own, as an entity id does."""
    value = _parsed(value)
    if isinstance(value, Event | State):
        value = value.as_dict()
    if isinstance(value, list | tuple):
        value = {str(index): part for index, part in enumerate(value)}
    if not isinstance(value, Mapping):
        return _ABSENT
    if path in value:
        return value[path]
    for index, character in enumerate(path):
        if character == "." and path[:index] in value:
            return _at(value[path[:index]], path[index + 1 :])
    return _ABSENT


def _failure_in(response: Any) -> str | None:
    """Return the failure that a command's response shows, and HA only logs."""
    match response:
        case {"status": int(status)} if status >= HTTPStatus.BAD_REQUEST:
            return f"HTTP {status}"
        case {"returncode": int(code)} if code:
            return f"exit code {code}"
    return None


def check_earlier_steps(step: Step) -> None:
    """Raise for the first step that failed: what it left could pass for a list."""
    variables = dict(step.variables)
    for earlier in reversed(step.run.steps()):
        error = earlier.error
        if earlier.action == IMPORT_ITEMS:
            if error is not None:
                raise _import_failure(earlier, error)
        elif not earlier.config.get("continue_on_error"):
            response = variables.get(earlier.config.get("response_variable", ""))
            if failure := describe(error) if error else _failure_in(response):
                raise NoListError("items_fetch_failed", failure.rstrip("."))


def _import_failure(step: PastStep, error: BaseException) -> NoListError:
    """Return why an earlier import step failed, even one that never got to call us."""
    if isinstance(error.__cause__, NoListError):
        return error.__cause__
    if not step.result:
        return NoListError("items_template")
    return NoListError("items_not_queued", describe(error).rstrip("."))


def list_at(variables: Mapping[str, Any], path: str) -> Sequence[Any]:
    """Return the list at a path, which no template has had to print."""
    if (value := _at(variables, path)) is _ABSENT:
        raise NoListError("items_not_found", path)
    return as_list(value)


def as_list(value: Any) -> Sequence[Any]:
    """Return a value that is a list, or the JSON text of one."""
    if not isinstance(items := _parsed(value), list | tuple):
        raise NoListError("items_not_a_list", type(items).__name__)
    if len(items) > MAX_ITEMS:
        raise NoListError("items_too_many", MAX_ITEMS)
    return items


def key_of(item: Any, id_field: str) -> Key:
    """Return an item's id. Text or a whole number is its own."""
    value = _at(item, id_field) if isinstance(item, Mapping) else item
    if value is _ABSENT:
        raise BadKeyError(KeyProblem.NO_VALUE, "missing")
    parts = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(part, float) for part in parts):
        # By now 1.10 has become 1.1, and a long one has lost its last digits.
        raise BadKeyError(KeyProblem.WRONG_TYPE, "an inexact number: give it as text")
    return make_key(value)
