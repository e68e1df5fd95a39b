"""A live run of an automation or script, and the steps that it has taken."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
import re
from typing import Any

import probatio

from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import (
    ConditionError,
    HomeAssistantError,
    InvalidEntityFormatError,
    NoEntitySpecifiedError,
    ServiceNotFound,
    TemplateError,
)
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import SCRIPT_MODE_QUEUED, Script, _ScriptRun
from homeassistant.helpers.trace import TraceElement, trace_path_get, variables_cv
from homeassistant.helpers.typing import ConfigType

from ..core.failures import Failure
from .config import Path, action_of, enclosing, is_effect, step_at, to_path
from .entities import AUTOMATION
from .plan import plan_of

# The errors that end a run in spite of `continue_on_error`.
MISTAKES = (
    probatio.Invalid,
    ConditionError,
    InvalidEntityFormatError,
    NoEntitySpecifiedError,
    ServiceNotFound,
    TemplateError,
)


@dataclass(eq=False, slots=True)
class Step:
    """One execution of a step. It outlives the trace's limit on repeats."""

    run: Run
    element: TraceElement
    path: Path
    config: ConfigType
    # What the watcher saw while the step ran.
    calls: int = 0
    task: asyncio.Task[Any] | None = None
    # The tasks of the calls that its action made in turn, as a group's does.
    nested: list[asyncio.Task[Any]] = field(default_factory=list)
    targets: int = 0
    unreported: Failure | None = None
    status: int | None = None
    scripts_called: int = 0
    scripts: list[Run] = field(default_factory=list)

    @property
    def action(self) -> str | None:
        """The action that it calls, unless a template chooses it."""
        return action_of(self.config)

    @property
    def error(self) -> BaseException | None:
        """What it raised, or what a step inside it raised."""
        return self.element._error

    @property
    def result(self) -> Mapping[str, Any]:
        """What the trace says of it."""
        return self.element._result or {}

    @property
    def is_effect(self) -> bool:
        """Whether it can have changed something."""
        return self.result.get("enabled") is not False and is_effect(self.config)

    @property
    def condition_error(self) -> BaseException | None:
        """What the conditions of an `if` or a `choose` raised."""
        pattern = rf"{self.element.path}/(if/condition|choose/\d+/conditions)/\d+"
        for path, elements in self.run.trace.items():
            test = elements[-1]
            if test._error and re.fullmatch(pattern, path):
                return (
                    test._error if test._timestamp >= self.element._timestamp else None
                )
        return None

    @property
    def is_composite(self) -> bool:
        """Whether it made an entity take several steps of its own."""
        prefix = f"{self.element.path}/"
        return sum(path.startswith(prefix) for path in self.run.trace) > 1

    @property
    def is_look(self) -> bool:
        """Whether it belongs to a verification."""
        caller = self.run.caller
        return plan_of(self.run.script).is_look(self.path) or bool(
            caller and caller.is_look
        )

    @property
    def accepted(self) -> bool:
        """Whether its author said to go on if it fails, and the run did go on."""
        if self.error is not None and (
            isinstance(self.error, MISTAKES)
            or not isinstance(self.error, HomeAssistantError)
        ):
            return False
        around = enclosing(self.run.script.sequence, self.path)
        caller = self.run.caller
        return any(step.get("continue_on_error") for step in around) or bool(
            caller and caller.accepted
        )


@dataclass(eq=False, slots=True)
class Run:
    """A run that has made a claim, or a script that such a run has called."""

    hass: HomeAssistant
    entity: Entity
    script: Script
    context: Context
    trace: dict[str, list[TraceElement]]
    run_id: str
    # More than one only if identical runs of a script cannot be told apart.
    candidates: list[_ScriptRun]
    caller: Step | None = None
    claims: int = 0
    # The mark of its first claim. Its caller answers for the steps before that.
    first_claim: int = 0
    # It made a call that the trace puts at no step.
    acted_unseen: bool = False
    _steps: dict[TraceElement, Step | None] = field(default_factory=dict)

    @property
    def is_automation(self) -> bool:
        """Whether it is an automation's run and not a script's."""
        return self.entity.entity_id.startswith(f"{AUTOMATION}.")

    @property
    def cut_off(self) -> bool:
        """Whether it was told to stop. Its trace may say "finished" all the same."""
        return any(run._stop.done() for run in self.candidates)

    async def ended(self) -> None:
        """Wait until its last step has ended."""
        for run in self.candidates:
            await run._stopped.wait()

    def mark(self) -> int:
        """Return a position from which `steps` gives only what comes after now."""
        for elements in self.trace.values():
            if elements[-1] not in self._steps:
                for element in elements:
                    if element not in self._steps:
                        path = to_path(element.path)
                        config = None
                        if not element.path.startswith(("trigger", "condition")):
                            config = step_at(self.script.sequence, path)
                        self._steps[element] = (
                            Step(self, element, path, config) if config else None
                        )
        return len(self._steps)

    def steps(self, since: int = 0, until: int | None = None) -> Iterator[Step]:
        """Yield the steps that began between two marks, the latest first."""
        now = self.mark()
        skipped = 0 if until is None else now - until
        recent = list(islice(reversed(self._steps.values()), skipped, now - since))
        return (step for step in recent if step is not None)

    def current_step(self) -> Step | None:
        """Return the step in whose task the caller runs."""
        # The stack of trace elements will not do: parallel branches share it.
        if not (elements := self.trace.get(trace_path_get())):
            return None
        self.mark()
        return self._steps[elements[-1]]

    def variables_at(self, step: Step) -> dict[str, Any]:
        """Return the variables that the current step's templates see."""
        # A trace element holds a difference. Within a parallel branch it also
        # leaves out what the branch inherited, which the `parallel` step has.
        parts = step.element.path.split("/")
        outer = [
            self.trace["/".join(parts[:index])][-1]
            for index, part in enumerate(parts)
            if part == "parallel"
        ]
        variables: dict[str, Any] = {}
        for element in outer:
            variables |= (element._last_variables or {}) | element._variables
        return variables | (variables_cv.get() or {})

    @property
    def queued_for(self) -> float:
        """How long an automation's mode kept it waiting before its first step."""
        if not self.is_automation or self.script.script_mode != SCRIPT_MODE_QUEUED:
            return 0
        triggered = next(iter(self.trace.values()))[0]._timestamp
        return (self.trace["action/0"][0]._timestamp - triggered).total_seconds()

    def trigger_config(self, trigger: Mapping[str, Any]) -> ConfigType:
        """Return a trigger as configured; empty if the automation does not have it."""
        entity: Any = self.entity
        configs = entity._trigger_config if self.is_automation else []
        index = str(trigger.get("idx"))
        known = index.isdigit() and int(index) < len(configs)
        return configs[int(index)] if known else {}

    def first_variables(self) -> dict[str, Any]:
        """Return what the trigger or the caller gave the run."""
        variables = dict(next(iter(self.trace.values()))[0]._variables)
        variables.pop("this", None)
        variables.pop("context", None)
        entity: Any = self.entity
        if self.is_automation and entity._variables:
            # These are rendered anew, so that a replay uses a correction.
            trigger = self.trigger_config(variables.get("trigger", {}))
            own = trigger["variables"].variables if "variables" in trigger else {}
            for name in entity._variables.variables.keys() - own.keys() - {"trigger"}:
                variables.pop(name, None)
        return variables
