"""A live run of an automation or script, its lists of steps, and its steps."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.script import (
    CONFIGURATION_ERRORS,
    SCRIPT_MODE_RESTART,
    SCRIPT_MODE_SINGLE,
    Script,
    _ScriptRun,
)
from homeassistant.helpers.script_variables import ScriptRunVariables
from homeassistant.helpers.template import is_complex
from homeassistant.helpers.trace import TraceElement
from homeassistant.helpers.typing import ConfigType

from ...const import DOMAIN
from ...core.catalog.step_names import short_name
from ...core.live.steps import Variables
from ...core.model.messages import How
from ...core.model.origin import Origin
from ...core.model.saved import Saved
from ..config.entities import AUTOMATION, was_deleted
from ..config.plan import Plan, fingerprint
from ..config.steps import Path, action_of, is_effect, step_at, to_path, type_of
from ..evidence.calls import Observation
from . import snapshot

# In the variables, and so in the trace, of each run that Run Once has started.
REDELIVERED = "run_once_attempt"
_ONE_AT_A_TIME = (SCRIPT_MODE_RESTART, SCRIPT_MODE_SINGLE)
# Begins the name of a block that is the run of a called script.
CALLED = "@"
# Takes a response that a resumed run must not see.
UNUSED = "run_once_unused"

_NOT_SAVED = ("this", "context", REDELIVERED, UNUSED)
_WAITS = ("delay", "wait_template", "wait_for_trigger")
_BLOCKS = ("choose", "if", "parallel", "repeat", "sequence")


@dataclass(eq=False, slots=True)
class Step:
    """A single execution of a step."""

    block: Block
    index: int
    config: ConfigType
    element: TraceElement
    # Home Assistant's function that runs the step, if the gate saw the step begin.
    frame: FrameType | None = None
    # The running lists of steps inside the step, and the scripts that the step called.
    blocks: list[Block] = field(default_factory=list)
    # For a loop: its items or its count, if known; the rounds that it has begun;
    # and the `repeat` variable of each round that a resume is to take.
    items: list[Any] | int | None = None
    rounds: int = 0
    planned_rounds: Iterator[dict[str, Any]] | None = None
    observation: Observation | None = None
    condition_error: BaseException | None = None
    # An inner step has raised an error or been cut off, or has said `stop`.
    broken: bool = False
    stopped: bool = False
    # Run Once has given the step `continue_on_error`.
    may_raise: bool = False
    # For a wait that a change in a gap has met: how long ago that may have been.
    met_late_by: float | None = None
    # The entities or recipients of its call, once they are known.
    targets: list[str] = field(default_factory=list)
    type: str = field(init=False)
    # What the step calls and whether it is enabled, once the gate has rendered those.
    called: str | None = field(init=False)
    enabled: bool = field(init=False)
    path: Path = field(init=False)

    def __post_init__(self) -> None:
        """Compute the values that are needed at every step."""
        self.type = type_of(self.config)
        self.path = (*self.block.path, str(self.index))
        self.called = action_of(self.config)
        self.enabled = self.config.get("enabled") is not False

    @property
    def run(self) -> Run:
        """The run that takes the step."""
        return self.block.run

    @property
    def native(self) -> _ScriptRun:
        """Home Assistant's own object for the list that holds the step."""
        assert self.block.native is not None
        return self.block.native

    @property
    def variables(self) -> ScriptRunVariables:
        """The variables that its templates see."""
        return self.native._variables

    @property
    def action(self) -> str | None:
        """The action that the step calls, unless the action is a template."""
        return action_of(self.config)

    @property
    def alias(self) -> str | None:
        """The user's name for the step."""
        alias = self.config.get("alias")
        return short_name(alias) if alias else None

    @property
    def error(self) -> BaseException | None:
        """The error that the step, or a step inside the step, raised."""
        return self.element._error

    @property
    def result(self) -> Mapping[str, Any]:
        """The step's result in the trace."""
        return self.element._result or {}

    @property
    def was_skipped(self) -> bool:
        """Whether the step turned out to be disabled."""
        return self.result.get("enabled") is False and self.type != "parallel"

    @property
    def is_effect(self) -> bool:
        """Whether the step can change something outside the run."""
        return self.enabled and is_effect(self.config)

    @property
    def is_wait(self) -> bool:
        """Whether the step is a delay or another wait."""
        return self.enabled and self.type in _WAITS

    @property
    def span(self) -> Block:
        """The block with which a claim at this step ends: its round, branch or run."""
        blocks = self.block.outwards()
        return next(
            block
            for block in blocks
            if block.is_run or block.is_parallel or block.repeat
        )

    @property
    def is_in_known_loops(self) -> bool:
        """Whether a resume could take the later rounds of each loop around the step."""
        return all(
            outer.type != "parallel"
            and (
                outer.type != "repeat"
                or outer.items is not None
                or not {"while", "until"}.isdisjoint(outer.config["repeat"])
            )
            for outer in self.outwards()
            if outer.run is self.run
        )

    @property
    def has_blocks(self) -> bool:
        """Whether the step holds other steps."""
        return self.type in _BLOCKS

    @property
    def is_look(self) -> bool:
        """Whether the step belongs to a verification."""
        caller = self.run.caller
        return self.run.plan.is_check(self.path) or bool(caller and caller.is_look)

    @property
    def swallowed(self) -> bool:
        """Whether the step raised an error that `continue_on_error` ignored."""
        return bool(self.config.get("continue_on_error")) and self.can_go_on

    @property
    def was_let_off(self) -> bool:
        """Whether the step raised an error, and Run Once let the run go on."""
        return self.may_raise and self.can_go_on

    @property
    def can_go_on(self) -> bool:
        """Whether the step raised an error that `continue_on_error` can ignore."""
        error = self.error
        return isinstance(error, HomeAssistantError) and not isinstance(
            error, CONFIGURATION_ERRORS
        )

    def outwards(self) -> Iterator[Step]:
        """Yield this step and each enclosing step, through the scripts' callers."""
        step: Step | None = self
        while step is not None:
            yield step
            step = step.block.parent


@dataclass(eq=False, slots=True)
class Block:
    """A single execution of a list of steps: a run, a `then`, or a loop's round."""

    run: Run
    # Such as "then", "repeat/sequence#3" or "@script.lamp".
    name: str
    path: Path
    # The step that holds the block. For a run, the step that called the run.
    parent: Step | None
    # Unknown until its next step, if the run was found in the middle.
    native: _ScriptRun | None = None
    task: asyncio.Task[Any] | None = None
    step: Step | None = None
    # For a round of a loop.
    repeat: dict[str, Any] | None = None
    ended: bool = False
    # Whether the block failed or was cut off, and whether a `stop` ended the block.
    broken: bool = False
    stopped: bool = False
    error: BaseException | None = None

    @property
    def is_run(self) -> bool:
        """Whether the block is the whole of a run."""
        return not self.path

    @property
    def is_parallel(self) -> bool:
        """Whether the block is a branch of a `parallel`."""
        return self.name.startswith("parallel")

    @property
    def was_cancelled(self) -> bool:
        """Whether its task has ended by a cancellation."""
        return self.task is not None and self.task.cancelled()

    def outwards(self) -> Iterator[Block]:
        """Yield this block and each enclosing block, through the scripts' callers."""
        yield self
        if self.parent is not None:
            yield from (step.block for step in self.parent.outwards())

    def saved_variables(self) -> Variables:
        """Return the variables that a resume of this block has to bring back."""
        values = {
            name: self.run.save(value) for name, value in self._own_variables().items()
        }
        if self.repeat is None or self.parent is None or self.parent.items is None:
            return Variables(values)
        items = self.run.save(self.parent.items)
        return Variables(values if items else {"repeat": None}, items)

    def _own_variables(self) -> Mapping[str, Any]:
        if self.is_run:
            return self.run.later_variables()
        if self.repeat is not None:
            return {"repeat": self.repeat}
        scope = self.native._variables if self.native and self.is_parallel else None
        while scope is not None and scope._parallel_data is None:
            scope = scope._previous
        return scope._parallel_data.protected if scope and scope._parallel_data else {}


@dataclass(frozen=True, slots=True)
class PastStep:
    """A step that a run has taken, as recorded in the run's trace."""

    config: ConfigType
    action: str | None
    error: BaseException | None
    result: Mapping[str, Any]


@dataclass(eq=False, slots=True)
class Run:
    """A run of an automation or script."""

    hass: HomeAssistant
    entity: Entity
    script: Script
    plan: Plan
    native: _ScriptRun
    context: Context
    variables: ScriptRunVariables
    trace: dict[str, list[TraceElement]]
    key: str
    run_id: str
    # The variables that the trigger or the caller gave the run.
    first: dict[str, Any] = field(default_factory=dict)
    caller: Step | None = None
    root: Block = field(init=False)
    # The steps that are under way, by their paths.
    open_steps: dict[Path, Step] = field(default_factory=dict)
    # Whether the run has taken a step that a new start from the top would repeat.
    has_acted: bool = False
    # Values that are saved already, by their ids.
    _saved: dict[int, tuple[Any, Saved | None]] = field(default_factory=dict)
    _why_cut_off: How | None = None

    def __post_init__(self) -> None:
        """Note the run's variables, before any step changes the variables."""
        self.root = Block(self, "", (), None)
        if not self.is_automation:
            given = dict(self.variables.local_scope)
        else:
            given = dict(next(iter(self.trace.values()))[0]._variables)
            # These are rendered anew, so that a replay uses a correction.
            trigger = self.trigger_config(given.get("trigger", {}))
            own = trigger["variables"].variables if "variables" in trigger else {}
            for name in defined_variables(self.entity).keys() - {*own, "trigger"}:
                given.pop(name, None)
        self.first = {k: v for k, v in given.items() if k not in _NOT_SAVED}

    @property
    def is_automation(self) -> bool:
        """Whether the run belongs to an automation and not to a script."""
        return self.script.domain == AUTOMATION

    @property
    def version(self) -> str:
        """A short text that changes when its automation or script is edited."""
        return version_of(self.entity, self.plan)

    def origin(self, path: Path = ()) -> Origin:
        """Return the origin of a claim at a step, or of the label's."""
        return Origin(
            domain=self.script.domain,
            item_id=self.entity.unique_id,
            entity_id=self.entity.entity_id,
            run_id=self.run_id,
            user_id=self.context.user_id,
            path="/".join(path),
        )

    @property
    def cut_off(self) -> bool:
        """Whether the run was told to stop. The trace may still say "finished"."""
        return self.native._stop.done()

    def why_cut_off(self) -> How:
        """Return why the run was told to stop. `ENDED` means not on purpose."""
        if self._why_cut_off is None:
            entry = self.entity.registry_entry
            renamed = entry is not None and entry.entity_id != self.entity.entity_id
            newer = any(not native._stop.done() for native in self.script._runs)
            if was_deleted(self.entity):
                self._why_cut_off = How.SWITCHED_OFF
            elif self.hass.is_stopping or self.script._unloaded or renamed:
                self._why_cut_off = How.ENDED
            elif self.caller is not None and self.caller.run.cut_off:
                self._why_cut_off = self.caller.run.why_cut_off()
            elif self.native._stop.result() or (
                newer and self.script.script_mode in _ONE_AT_A_TIME
            ):
                self._why_cut_off = How.REPLACED
            else:
                self._why_cut_off = How.SWITCHED_OFF
        return self._why_cut_off

    def stop(self) -> None:
        """Tell the run to stop."""
        stop_run(self.native, self.entity)

    async def ended(self) -> None:
        """Wait until its last step has ended."""
        await self.native._stopped.wait()

    def steps(self) -> list[PastStep]:
        """Return the steps that the run has taken, the latest first."""
        found = [
            (element, config)
            for path, elements in self.trace.items()
            if not path.startswith(("trigger", "condition"))
            and (config := step_at(self.script.sequence, to_path(path)))
            for element in elements
        ]
        found.sort(key=lambda item: item[0]._timestamp)
        return [
            PastStep(config, action_of(config), element._error, element._result or {})
            for element, config in reversed(found)
        ]

    def trigger_config(self, trigger: Mapping[str, Any]) -> ConfigType:
        """Return a trigger's configuration, which is empty for an unknown trigger."""
        entity: Any = self.entity
        configs = entity._trigger_config if self.is_automation else []
        index = str(trigger.get("idx"))
        known = index.isdigit() and int(index) < len(configs)
        return configs[int(index)] if known else {}

    def first_variables(self) -> dict[str, Any]:
        """Return the variables that the trigger or the caller gave the run."""
        return self.first

    def later_variables(self) -> dict[str, Any]:
        """Return the variables that a new run with the same trigger would not have."""
        defined = defined_variables(self.entity)
        return {
            name: value
            for name, value in self.variables.local_scope.items()
            if name not in _NOT_SAVED
            and self.first.get(name, self) is not value
            and (
                name in self.plan.assigned
                or name not in defined
                or is_complex(defined[name])
            )
        }

    def save(self, value: Any) -> Saved | None:
        """Return a value as text. A large value is converted only once in a run."""
        if known := self._saved.get(id(value)):
            return known[1]
        self.remember(value, saved := snapshot.save(value))
        return saved

    def restore(self, saved: Saved) -> Any:
        """Return a value that an earlier run saved."""
        value = snapshot.restore(saved)
        self.remember(value, saved)
        return value

    def remember(self, value: Any, saved: Saved | None) -> None:
        """Note the saved form of a value, or that the value cannot be saved."""
        if saved is None or len(saved.text) > snapshot.LARGE:
            # A loop may make a large value in each round.
            if len(self._saved) >= 16:
                del self._saved[next(iter(self._saved))]
            self._saved[id(value)] = value, saved


def stop_run(native: _ScriptRun, entity: Entity) -> None:
    """Tell a run to stop, and update its entity's state, which such a run does not."""

    async def update() -> None:
        await native._stopped.wait()
        entity.async_write_ha_state()

    if not native._stop.done():
        native._stop.set_result(None)
        entity.hass.async_create_task(update(), f"{DOMAIN} stop")


def defined_variables(entity: Any) -> dict[str, Any]:
    """Return the `variables` at the top of an automation, as they are written."""
    variables = entity._variables if entity.entity_id.startswith(AUTOMATION) else None
    return variables.variables if variables else {}


def version_of(entity: Entity, plan: Plan) -> str:
    """Return a short text that changes when an automation or script is edited."""
    defined = defined_variables(entity)
    return plan.version + fingerprint(defined) if defined else plan.version
