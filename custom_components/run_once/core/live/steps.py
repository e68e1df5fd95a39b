"""What the rules know of a run's steps, and what they tell a step to do.

`runs/` reads these facts from Home Assistant. The model test makes them up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol

from ..catalog.aims import Aim
from ..catalog.calls import CallResult
from ..catalog.kinds import Kind
from ..model.failures import Failure
from ..model.messages import How
from ..model.saved import Saved


class Variables(NamedTuple):
    """The variables that a resume of a block needs. None could not be saved."""

    values: dict[str, Saved | None]
    # For a round of a loop whose items or count are known.
    items: Saved | None = None


class Block(Protocol):
    """One execution of a list of steps: a run, a `then`, or a round of a loop."""

    @property
    def name(self) -> str:
        """Such as "then", "repeat/sequence#3" or "@script.lamp"."""

    @property
    def parent(self) -> Step | None:
        """The step that holds the block. For a run, the step that called the run."""

    @property
    def is_run(self) -> bool:
        """Whether the block is the whole of a run."""

    def saved_variables(self) -> Variables:
        """Return the block's own variables."""


class Step(Protocol):
    """One execution of a step."""

    @property
    def block(self) -> Block:
        """The list of steps that holds the step."""

    @property
    def index(self) -> int:
        """The step's position in its block."""

    @property
    def type(self) -> str:
        """Home Assistant's name for the type of step, such as "delay"."""

    @property
    def action(self) -> str | None:
        """The action that the step calls, unless a template chooses the action."""

    @property
    def alias(self) -> str | None:
        """The user's name for the step."""

    @property
    def targets(self) -> list[str]:
        """The entities or recipients of the step's call, once they are known."""


def outwards(step: Step | None) -> Iterator[Step]:
    """Yield a step and each step around that step, through the scripts' callers."""
    while step is not None:
        yield step
        step = step.block.parent


class Role(Enum):
    """What a step is, to the rules."""

    CALL = auto()
    WAIT = auto()
    # The step holds other steps, or starts scripts or automations.
    BLOCKS = auto()
    VERIFICATION = auto()
    DISABLED = auto()
    OTHER = auto()


@dataclass(slots=True)
class StepStart:
    """A step that is about to begin."""

    role: Role
    action: str = ""
    # For a wait: its length in seconds, or none if it has no limit.
    length: float | None = None
    # The rest is for a call. See `Entry` for `shape`, `is_last` and `answers`.
    kind: Kind = Kind.READ
    shape: str = ""
    is_last: bool = False
    answers: str | None = None


class Repeat(NamedTuple):
    """A failed call with its original data, perhaps for only some of its entities."""

    action: str
    data: Saved
    entity_ids: list[str] | None = None


@dataclass(slots=True)
class Order:
    """How a step has to differ from what is written."""

    skip: bool = False
    # What is left of a wait that had begun before the resume.
    wait: float | None = None
    repeat: Repeat | None = None
    # The run has gone past the step before, so an error must not stop it now.
    go_on_after_error: bool = False
    # The step has to end its run, or raise an error, as it did before the resume.
    halt: bool = False
    # The step has to raise this error in place of its call.
    error: str | None = None
    # The run has to end in place of the step, for this reason.
    stop: str | None = None
    # The variables with which the step's block begins.
    variables: dict[str, Saved] = field(default_factory=dict)
    # For a step that is taken again: the blocks to enter, their loop's items or their
    # scripts' data, and whether the run goes on from that step.
    blocks: dict[str, dict[str, Saved]] = field(default_factory=dict)
    saved: Saved | None = None
    action: str = ""
    goes_on: bool = True


@dataclass(slots=True)
class StepEnd:
    """A step that has ended."""

    role: Role
    # A hash of the step as it is written.
    shape: str = ""
    # A resume has skipped the step.
    skipped: bool = False
    # Run Once stopped the step, or one of its actions would not let the run pass.
    refused: bool = False
    # The step's run was told to stop, and whether that came in the middle of the step.
    cut_off: bool = False
    unfinished: bool = False
    # What the step raised, which may also end the run, and what that means.
    raised: object = None
    failure: Failure | None = None
    timed_out: bool = False
    # For a wait: its event has come, and for how many seconds this run has waited.
    was_met: bool = False
    # A change in a gap has met the wait, at most so long ago.
    met_late_by: float | None = None
    took: float = 0
    # `continue_on_error` has let the run go on; or it covers a failure that was only
    # logged; or it will apply once the other branches of a `parallel` have ended.
    swallowed: bool = False
    accepted: bool = False
    accepted_later: bool = False
    # An error or a `stop` has to wait for the other branches of a `parallel`.
    in_parallel: bool = False
    # A condition was false, or raised an error.
    declined: bool = False
    condition_failure: Failure | None = None
    # For a call; none if it never began.
    call: CallResult | None = None
    # Another step reads the exit code in the call's response.
    reads_exit_code: bool = False
    # Whether its automation is off now, if the call was addressed to that automation.
    went_off: bool | None = None
    # For `script.turn_on`: the scripts that it names, and that do not exist.
    missing_scripts: str = ""
    # If somebody has stopped the run: the aims of the steps that would have followed
    # in the step's block, and whether a sensor of motion or presence started the run.
    left_out: Sequence[Aim] = ()
    follows_motion: bool = False


@dataclass(slots=True)
class BlockEnd:
    """A list of steps that has ended."""

    # The block ended by an error or was cut off; or ended by a `stop`.
    broken: bool = False
    stopped: bool = False
    timed_out: bool = False
    # Nobody has answered a question, which ends a run as a wait's timeout does.
    unanswered: bool = False
    # Why its run was told to stop, if it was.
    cut_off: How | None = None
    # Stopping a script also cancels the steps that wait for that script.
    cancelled: bool = False
    # The exception that ended the block, and the failure that this means.
    raised: object = None
    failure: Failure | None = None
