"""A step of a live run, and the list of steps that holds the step."""

import asyncio
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
import math
from types import FrameType
from typing import TYPE_CHECKING, Any

from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.script import CONFIGURATION_ERRORS, _ScriptRun
from homeassistant.helpers.script_variables import ScriptRunVariables
from homeassistant.helpers.trace import TraceElement
from homeassistant.helpers.typing import ConfigType

from ...core.catalog.step_names import short_name
from ...core.live.steps import Variables
from ..config.steps import Path, action_of, is_effect, type_of
from ..evidence.calls import Observation

if TYPE_CHECKING:
    from .run import Run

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
    # For a late call: the time after which the call must not begin.
    deadline: float = math.inf
    # The entities or recipients of its call, once they are known.
    targets: list[str] = field(default_factory=list)
    run: Run = field(init=False)
    type: str = field(init=False)
    # What the step calls and whether it is enabled, once the gate has rendered those.
    called: str | None = field(init=False)
    enabled: bool = field(init=False)
    path: Path = field(init=False)

    def __post_init__(self) -> None:
        """Compute the values that are needed at every step."""
        self.run = self.block.run
        self.type = type_of(self.config)
        self.path = (*self.block.path, str(self.index))
        self.called = action_of(self.config)
        self.enabled = self.config.get("enabled") is not False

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
