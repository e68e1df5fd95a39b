"""What can happen to an operation, apart from what its run reports in `messages`."""

from dataclasses import dataclass
from enum import StrEnum

from .messages import Answer, Event, Fence, Fenced, How, Request
from .records import Letter, Operation, Resolution


class Hindrance(StrEnum):
    """Why a person's request about a dead letter or a key was refused."""

    UNKNOWN = "unknown"
    CLOSED = "closed"
    IN_PROGRESS = "in_progress"
    NOT_REPLAYABLE = "not_replayable"
    BREAKER = "breaker"
    # `force` overrides these.
    IN_DOUBT = "in_doubt"
    REPLACED = "replaced"
    DONE_SINCE = "done_since"
    # A replay has to make the calls that followed the failed step again.
    PAIR = "pair"
    # One of its targets has got another goal since the letter's work was due.
    TOUCHED = "touched"


@dataclass(frozen=True, slots=True)
class TurnAway(Event[Answer]):
    """A delivery has come to a full scope, and its source can deliver again."""

    request: Request

    @property
    def operation_id(self) -> str:
        """The operation that the delivery asks for."""
        return self.request.operation_id


@dataclass(frozen=True, slots=True)
class Take(Fenced[Answer]):
    """A waiting operation is due, and a run is ready to resume under a new token."""

    fence: Fence
    token: str


@dataclass(frozen=True, slots=True)
class NoRoom(Fenced[None]):
    """A waiting operation is due, but `max_parallel` others are running."""

    fence: Fence


@dataclass(frozen=True, slots=True)
class Unwanted(Fenced[None]):
    """The rest of a run that was cut off is replaced, or its automation is off."""

    fence: Fence
    how: How


@dataclass(frozen=True, slots=True)
class Cancel(Event[bool]):
    """A person calls off an operation. The answer is false if its work goes on."""

    operation_id: str
    # Set if the person has only switched off the automation or its label: which.
    switched_off: str | None = None


@dataclass(frozen=True, slots=True)
class Misjudged(Fenced[None]):
    """The rules raised an error when an attempt ended."""

    fence: Fence


@dataclass(frozen=True, slots=True)
class ExtendLease(Fenced[float | None]):
    """A caller asks for more time. The answer is the new end of a live lease."""

    fence: Fence
    lease: float | None


@dataclass(frozen=True, slots=True)
class Overdue(Event[None]):
    """A lease or a deadline may have run out."""

    operation_id: str


@dataclass(frozen=True, slots=True)
class Adopt(Event[None]):
    """An operation's owner has `ended`, or has only gone silent."""

    operation_id: str
    owner: str
    ended: bool
    # Runs of that process have acted without a record.
    gap: bool = False
    # For how long Home Assistant was off.
    off_for: float = 0


@dataclass(frozen=True, slots=True)
class Orphaned(Event[None]):
    """An operation's owner has gone silent, and this instance lacks the automation."""

    operation_id: str
    owner: str


@dataclass(frozen=True, slots=True)
class MoveAbandoned(Event[None]):
    """An operation was parked for a move to another database, which never ended."""

    operation_id: str
    owner: str


@dataclass(frozen=True, slots=True)
class Reassign(Event[None]):
    """A move between databases gives an operation another owner."""

    operation_id: str
    owner: str


@dataclass(frozen=True, slots=True)
class MovedAway(Event[None]):
    """An operation runs in another database from now on."""

    operation_id: str


@dataclass(frozen=True, slots=True)
class MovedHere(Event[None]):
    """An operation has come from another database."""

    operation: Operation

    @property
    def operation_id(self) -> str:
        """The operation that has come."""
        return self.operation.id


@dataclass(frozen=True, slots=True)
class Rewritten(MovedHere):
    """The same operation is stored anew: by a migration, a clock step or a repair."""


@dataclass(frozen=True, slots=True)
class Replay(Event[Hindrance | None]):
    """A person asks for a letter's work to be done."""

    letter_id: str
    force: bool = False
    # The automation as it is now has a verification; its finished steps are unedited.
    verifies: bool = False
    resumable: bool = True
    is_touched: bool = False
    # An entity that it shares with other letters of this replay, which take turns.
    shares: str | None = None
    # The letter's run is live in this process, and can be stopped in its wait.
    can_stop_run: bool = False


@dataclass(frozen=True, slots=True)
class CloseLetter(Event[Hindrance | None]):
    """A person says that a letter's work has happened, or is not wanted."""

    letter_id: str
    how: Resolution
    # Only the failed step has happened, and the rest is to go on.
    resume: bool = False


@dataclass(frozen=True, slots=True)
class TakeFallback(Event[Letter | None]):
    """An instance is ready to start a letter's fallback. No letter means do not."""

    letter_id: str
    script: str


@dataclass(frozen=True, slots=True)
class Forget(Event[bool | Hindrance]):
    """A person frees a key. The answer says whether the key was live."""

    operation_id: str
    # The scope whose cooldown ends too, if this operation has started the cooldown.
    scope: str | None = None


@dataclass(frozen=True, slots=True)
class ChangeTtl(Event[None]):
    """A person has changed the `ttl` of the automation or script that holds keys."""

    operation_ids: list[str]
    ttl: float


@dataclass(frozen=True, slots=True)
class DropData(Event[None]):
    """An earlier release has given an operation up, and has kept all of its data."""

    operation_id: str


@dataclass(frozen=True, slots=True)
class Purge(Event[int]):
    """Keys have expired. The answer is how many of them have been removed."""

    operation_ids: list[str]
