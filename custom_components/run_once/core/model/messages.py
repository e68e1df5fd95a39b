"""What runs tell the rules, and what the rules answer.

Nothing changes these once they are made. Those of every claim are not frozen only
because a frozen dataclass takes several times as long to make.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from .commands import Command, End
from .failures import Failure
from .history import Duplicate, Why
from .journal import Journal
from .keys import Key, operation_id
from .origin import Origin
from .records import Delivery, Policy, Reason, Summary


class Outcome(StrEnum):
    """The answer to a claim."""

    CONFLICT = "conflict"
    DUPLICATE = "duplicate"
    IN_PROGRESS = "in_progress"
    IN_DOUBT = "in_doubt"
    # Another run of its scope began less than `cooldown` ago.
    COOLDOWN = "cooldown"
    PAUSED = "paused"
    BREAKER_OPEN = "breaker_open"
    CLAIMED = "claimed"
    # Stored, and will be redelivered when its turn comes.
    QUEUED = "queued"
    # The store is down, so the delivery waits on the local disk.
    DEFERRED = "deferred"
    # Its deadline has passed, or a newer command has replaced it.
    EXPIRED = "expired"
    # The delivery could not be claimed, and has a dead letter.
    FAILED = "failed"
    # The delivery would have had to be kept, and its scope has no room.
    FULL = "full"
    # The trigger reported no new event.
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True)
class Fence:
    """Identifies an attempt, so that reports from older attempts can be ignored."""

    operation_id: str
    token: str

    def __str__(self) -> str:
        """Return the token that callers hold."""
        return f"{self.operation_id}.{self.token}"


class Event[R]:
    """Something that has happened, to which `decide` gives an answer of type R."""

    __slots__ = ()

    @property
    def subject(self) -> str | None:
        """The id of the operation that the event is about, if any."""
        return getattr(self, "operation_id", None)


class Fenced[R](Event[R]):
    """An event that counts only while its operation still has the fence's token."""

    __slots__ = ()
    fence: Fence

    @property
    def operation_id(self) -> str:
        """The operation that the fence names."""
        return self.fence.operation_id


@dataclass(slots=True, kw_only=True)
class Request(Event["Answer"]):
    """A delivery that asks for its key."""

    scope: str
    # None if the delivery cannot be claimed. `error` and `reason` then say why.
    key: Key | None
    error: str = ""
    reason: Reason = Reason.BAD_KEY
    # The caller makes the token, so it can tell afterwards whether it won.
    token: str
    policy: Policy
    delivery: Delivery
    # The journal that its operation begins with.
    journal: Journal
    fingerprint: str | None = None
    # The key that the same event had under earlier rules, and its fingerprint then.
    former_key: Key | None = None
    former_fingerprint: str | None = None
    # The key stands for a file's content, so another key means another operation.
    key_is_content: bool = False
    # The event looks like an old one, brought up again by an entity's return.
    stale: bool = False
    # What it means if the key is taken, and until when if that is not the key's end.
    why: Why = Why.SAME_KEY
    until: float | None = None
    # No run is waiting for the answer, so store it as waiting work.
    queue: bool = False
    # Seconds since the delivery first arrived.
    age: float = 0
    # When the event was due, if that was while Home Assistant was off.
    due_at: float | None = None
    # The process whose run went ahead, which may have ended by the time this is read.
    owner: str | None = None
    # The letter's stand-in, if this is the first claim of a letter that had no key.
    replaces: Fence | None = None
    # Derived from the scope and the key.
    operation_id: str = field(init=False, default="")

    def __post_init__(self) -> None:
        """Hash the key once."""
        if self.key is not None:
            self.operation_id = operation_id(self.scope, self.key)

    def as_duplicate(self, refusal: Answer, now: float) -> Duplicate:
        """Return why the delivery was stopped, and until when."""
        why, until = self.why, self.until or refusal.until
        if refusal.outcome in (Outcome.COOLDOWN, Outcome.IN_DOUBT, Outcome.CONFLICT):
            why, until = Why(refusal.outcome.value), refusal.until
        # Work that is still open holds its key for longer than the key's own time.
        return Duplicate(
            now, self.delivery.trigger, why, until if until and until > now else None
        )


@dataclass(slots=True, kw_only=True)
class Answer:
    """What became of a claim."""

    outcome: Outcome
    key: Key | None = None
    # Set when claimed.
    fence: Fence | None = None
    journal: Journal | None = None
    attempt: int = 0
    # How late the run is, and the time before which none of its calls was due.
    late_by: float = 0
    since: float = 0
    # The caller promised to check for an earlier attempt's effect, and has to now.
    verify_first: bool = False
    # How long an earlier attempt's effect may still take to land.
    lands_within: float = 0
    resumed: bool = False
    # The delivery was stored as waiting work, so the sender need not send again.
    waiting: bool = False
    retry_after: float | None = None
    result: Any = None
    # For a refusal: the delivery that has the key.
    winner: Summary | None = None
    # The winner's operation, if that has another key, and when the refusals end.
    winner_id: str | None = None
    until: float | None = None
    # When the latest attempt before this claim began.
    began_at: float | None = None
    # Set when the claim must fail with an error.
    error: str | None = None
    # Why a delivery that got no operation is a dead letter.
    reason: Reason | None = None
    # False if the delivery was only counted, and has no letter of its own.
    kept: bool = True


@dataclass(slots=True, kw_only=True)
class Progress(Fenced[bool]):
    """How far a run has got, stored so that the run can resume after a crash."""

    fence: Fence
    journal: Journal
    # The claim, if the run did not wait for it to be stored.
    opening: Request | None = None
    # From a resume: the settings that the automation has now, and the new run.
    policy: Policy | None = None
    origin: Origin | None = None


class How(StrEnum):
    """How a run's part in an operation ended. The journal says what was done."""

    # The run finished, raised an error, or was cut off by a shutdown or a reload.
    ENDED = "ended"
    # The run called `complete`, or `release`.
    COMPLETED = "completed"
    RELEASED = "released"
    # Nobody wants the rest of the run, so these leave no letter by themselves.
    REPLACED = "replaced"
    SWITCHED_OFF = "switched_off"
    TIMED_OUT = "timed_out"
    CANCELLED = "cancelled"


@dataclass(slots=True, kw_only=True)
class Ending(Fenced[bool]):
    """The end of an attempt."""

    fence: Fence
    how: How = How.ENDED
    # None from a caller that has only the token. It reports a `failure` instead.
    journal: Journal | None = None
    failure: Failure | None = None
    result: Any = None
    # When its first call returned, from which `min_interval` counts.
    called_at: float = 0
    # Seconds since the attempt ended.
    age: float = 0
    # As for `Progress`.
    opening: Request | None = None
    policy: Policy | None = None
    origin: Origin | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class NotStarted(Fenced[bool]):
    """A resume's run could not be started, or ended before reaching its claim."""

    fence: Fence
    why: str
    # The operation's attempt, and whether it was finishing, before it was taken.
    attempt: int = 0
    finishing: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class CommandChange(Event[bool]):
    """A change of a command whose run has ended."""

    operation_id: str
    command_id: str
    # The command as it is now, or else why it is over.
    command: Command | None = None
    end: End | None = None
    # The command is about to be sent again, if it is admitted.
    is_resend: bool = False

    @property
    def news(self) -> Command | End:
        """The changed command, or else why the command is over."""
        return self.command or self.end or End.FORGOTTEN


type Report = Progress | Ending | NotStarted | CommandChange
type Message = Request | Progress | Ending | NotStarted | CommandChange


def is_first(message: Message) -> bool:
    """Whether a message is the first that a run with no key has sent."""
    if not isinstance(message, Progress | Ending) or message.journal is None:
        return False
    keyless = message.opening is not None and message.opening.policy.own_key
    return keyless and message.journal.serial == 1


def is_only_history(message: Message) -> bool:
    """Whether a message tells of a run that has ended and left nothing to do."""
    journal = message.journal if isinstance(message, Ending) else None
    return journal is not None and journal.is_finished


def after_waiting(message: Message, seconds: float) -> Message:
    """Return a message that has waited for the store, aged and without its run."""
    if isinstance(message, CommandChange | NotStarted):
        return message
    if isinstance(message, Request):
        return replace(message, queue=True, age=message.age + seconds)
    if opening := message.opening:
        message = replace(message, opening=replace(opening, age=opening.age + seconds))
    return replace(message, age=seconds) if isinstance(message, Ending) else message
