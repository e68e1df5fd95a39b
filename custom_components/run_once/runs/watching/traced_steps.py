"""The steps in a trace, with those of the scripts that the run has called."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from homeassistant.components.trace.const import DATA_TRACE
from homeassistant.components.trace.models import ActionTrace
from homeassistant.core import HomeAssistant
from homeassistant.helpers.script import Script
from homeassistant.helpers.trace import TraceElement
from homeassistant.helpers.typing import ConfigType

from ...core.catalog.kinds import Kind, is_logging, kind_of
from ...core.model.failures import Cause
from ...core.watching.notes import Effect, StepFailure, mark_of
from ..config.entities import SCRIPT, script_of, with_item_id
from ..config.plan import plan_of
from ..config.steps import Path, goes_on_after_error, is_effect, step_at, to_path
from ..config.triggers import to_text
from ..evidence.call_kinds import action_of_device
from ..evidence.errors import describe, failure_of
from ..evidence.http_evidence import HttpAnswer


def mark_of_data(value: Any) -> int:
    """Return the mark of any value, which need not be JSON."""
    try:
        return mark_of(value)
    except TypeError, ValueError, RecursionError:
        return mark_of(to_text(value))


@lru_cache
def _can_change(action: str) -> bool:
    reads = kind_of(action, {}, response_only=True) is Kind.READ
    return is_effect({"action": action}) and (not reads or is_logging(action))


@dataclass(slots=True)
class TracedStep:
    """A single execution of a step."""

    script: Script
    path: Path
    config: ConfigType
    element: TraceElement
    # The step that called the script, and the mark of the item of a `for_each`.
    caller: TracedStep | None
    item: int | None
    # The step only calls a script, whose own steps follow.
    is_followed: bool = False

    @property
    def place(self) -> str:
        """The step's path, through the steps that called its script."""
        own = self.element.path
        return own if self.caller is None else f"{self.caller.place}/{own}"

    @property
    def at(self) -> float:
        """When the step began."""
        return self.element._timestamp.timestamp()

    @property
    def has_error(self) -> bool:
        """Whether the step raised an error."""
        return self.element._error is not None

    @property
    def has_effects_after(self) -> bool:
        """Whether a later step, here or in a caller, can change something."""
        last = plan_of(self.script).is_last_effect(self.path)
        return not last or (self.caller is not None and self.caller.has_effects_after)

    @property
    def is_waiting(self) -> bool:
        """Whether the step is a delay or a wait that has not come to its end."""
        result = self.element._result or {}
        if wait := result.get("wait"):
            return not wait.get("completed") and wait["remaining"] != 0
        return result.get("done") is False

    @property
    def is_endless_wait(self) -> bool:
        """Whether the step waits for something, with no time limit."""
        config = self.config
        waits = "wait_template" in config or "wait_for_trigger" in config
        return waits and "timeout" not in config

    def call(self) -> Effect | None:
        """Return the step's call, if the step makes any."""
        config, result = self.config, self.element._result or {}
        data: Mapping[str, Any]
        if self.is_followed or result.get("enabled") is False:
            return None
        if params := result.get("params"):
            action = f"{params['domain']}.{params['service']}"
            data = {**params["service_data"], **params["target"]}
        elif not is_effect(config):
            return None
        elif "event" in result:
            action, data = f"event.{result['event']}", result["event_data"]
        elif "device_id" in config:
            action, data = action_of_device(config), config
        else:
            # A scene, or a call whose templates could not be rendered.
            name = config.get("action", "scene.turn_on")
            action, data = name if isinstance(name, str) else "action", {}
        return Effect(action, data, self.place, self.at, self.item)

    def is_deed(self, call: Effect) -> bool:
        """Whether the step's call can have changed something."""
        if "response_variable" in self.config and "repeat" in self.path:
            # The loop polls.
            return False
        return _can_change(call.action)

    def failure(self, call: Effect, logged: int | None) -> StepFailure | None:
        """Return how the step's call failed, given the code that it logged, if any."""
        if (error := self.element._error) is not None:
            name = type(error).__name__
            message = describe(error)
            failure = failure_of(error)
        elif logged is None or "response_variable" in self.config:
            # An automation that takes the answer judges it for itself.
            return None
        elif call.action.startswith("shell_command.") or not logged:
            name = message = f"exit code {logged}" if logged else "error"
            failure = None
        else:
            name = message = f"HTTP {logged}"
            failure = HttpAnswer(logged).failure(call.action)
        retried = (
            failure is not None
            and failure.cause is Cause.OUTAGE
            and (not failure.doubt or kind_of(call.action, call.data) is not Kind.ONCE)
        )
        accepted = self.is_accepted
        return StepFailure(
            call.path, call.action, name, message, accepted, retried, call.data
        )

    @property
    def is_accepted(self) -> bool:
        """Whether the step, or a step around the step, has `continue_on_error`."""
        return goes_on_after_error(self.script.sequence, self.path) or (
            self.caller is not None and self.caller.is_accepted
        )


def _called_script(
    hass: HomeAssistant, element: TraceElement
) -> tuple[ActionTrace, Script] | None:
    key, result = element._child_key, element._result or {}
    if key is None or result.get("params", {}).get("domain") != SCRIPT:
        return None
    domain, _, item_id = key.partition(".")
    buckets = hass.data[DATA_TRACE].get(key)
    trace = buckets and buckets.runs.get(element._child_run_id or "")
    script = script_of(with_item_id(hass, domain, item_id))
    known = domain == SCRIPT and isinstance(trace, ActionTrace)
    return (trace, script) if known and script else None  # type: ignore[return-value]


def traced_steps(
    hass: HomeAssistant,
    trace: ActionTrace,
    script: Script,
    caller: TracedStep | None = None,
) -> Iterator[TracedStep]:
    """Yield the steps that a run has begun, in order."""
    elements = [
        element
        for path, each in (trace._trace or {}).items()
        if not path.startswith(("trigger", "condition"))
        for element in each
    ]
    elements.sort(key=lambda element: element._timestamp)
    outer = latest = caller.item if caller else None
    for element in elements:
        repeat = element._variables.get("repeat")
        if repeat and isinstance(repeat, Mapping) and "item" in repeat:
            latest = mark_of_data(repeat["item"])
        path = to_path(element.path)
        if (config := step_at(script.sequence, path)) is None:
            continue
        item = latest if "repeat" in path else outer
        called = _called_script(hass, element)
        step = TracedStep(script, path, config, element, caller, item, bool(called))
        yield step
        if called:
            yield from traced_steps(hass, *called, step)
