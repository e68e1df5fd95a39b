"""The stored records. Changing a field or its default changes the schema."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from ..catalog.lateness import Row
from .failures import Doubt
from .journal import Journal
from .keys import Key
from .origin import Origin
from .phases import Done, GivenUp, Leased, Phase, Running
from .saved import Saved

# A time that never comes and, unlike infinity, survives JSON.
FOREVER = 1e12
# The owner of a detached claim: any instance may notice its lease run out.
NOBODY = ""


class State(StrEnum):
    """An operation's phase, as shown to users."""

    RUNNING = "running"
    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"
    IN_DOUBT = "in_doubt"


class Reason(StrEnum):
    """Why a dead letter was made."""

    FAILED = "failed"
    IN_DOUBT = "in_doubt"
    EXPIRED = "expired"
    REJECTED = "rejected"
    BAD_KEY = "bad_key"
    CONFLICT = "conflict"
    UNDELIVERABLE = "undeliverable"


class Resolution(StrEnum):
    """How a dead letter was closed."""

    DONE = "done"
    RESOLVED = "resolved"
    DISCARDED = "discarded"


class Verification(StrEnum):
    """Who checks for the effect before a repeat."""

    NONE = "none"
    # The caller promised to check, and does not report what it saw.
    CALLER = "caller"
    # The run has steps that check, and report what they saw.
    GUIDED = "guided"


_OF_THE_KEY = (
    *("ttl", "extend_ttl", "period_end", "series", "subject"),
    *("own_key", "found_key"),
)


@dataclass(slots=True, kw_only=True)
class Policy:
    """A claim's settings. Durations are in seconds; none means use the default."""

    breaker: str | None = None
    breaker_title: str | None = None
    ttl: float = 24 * 3600
    extend_ttl: bool = False
    period_end: float | None = None
    # The scope gets at most one run in this time. A breaker has a pause of its own.
    cooldown: float = 0
    lease: float | None = None
    retries: int | None = None
    retry_delay: float = 1
    backoff: float = 1
    safe_to_repeat: bool = False
    verification: Verification = Verification.NONE
    # The verification is a test of the user's, which need not be about any device.
    verifies_by_test: bool = False
    verify_timeout: float = 30
    give_up_after: float | None = None
    # For a trigger that is bound to a time: how late most of its calls may be.
    catch_up: float = 0
    # A leak, smoke, gas or carbon monoxide started the run.
    emergency: bool = False
    # The row of the run's first call, and whether any of its calls is for safety.
    first_row: Row = Row.OTHER
    has_safety: bool = False
    has_urgent_step: bool = False
    hold: bool = False
    outlast: bool = False
    max_parallel: int | None = None
    in_order: bool = False
    min_interval: float = 0
    always_finish: bool = False
    # The entity id of the script that starts when the work cannot be done.
    fallback: str | None = None
    # The run reads `resumed` and skips steps itself, so it resumes at its claim.
    steers_itself: bool = False
    # The name of the sleep after which the clean-up begins, if there is one.
    clean_up: str | None = None
    subject: str | None = None
    # Of the keys that name one series, only the latest is kept for good.
    series: str | None = None
    # No other delivery can have its key, so it need not wait for the database.
    own_key: bool = False
    # Run Once took the key from the trigger or a window. Nobody gave it.
    found_key: bool = False

    def with_settings_of(self, other: Policy) -> Policy:
        """Return another policy, but for all that belongs to the key."""
        return replace(other, **{name: getattr(self, name) for name in _OF_THE_KEY})

    @property
    def has_given_key(self) -> bool:
        """Whether the user, or a sender that the user has set up, gave the key."""
        return not (self.own_key or self.found_key)


class Summary(NamedTuple):
    """The facts about a delivery that are kept for comparison with duplicates."""

    trigger: str | None = None
    trigger_id: str | None = None
    context_id: str | None = None
    data_digest: str | None = None
    mode: str | None = None
    # Only where the scope does not already name it.
    entity_id: str | None = None
    instance: str | None = None


@dataclass(slots=True, kw_only=True)
class Delivery:
    """An event's arrival at a claim, with the data needed to start the run again."""

    id: str
    received_at: float
    origin: Origin | None = None
    # The run's first variables; none if detached or too large to save.
    saved: Saved | None = None
    payload: Any = None
    summary: Summary = field(default_factory=Summary)
    # What started the run, in words.
    trigger: str = ""
    # Its scope was full, so it can act at once, but neither wait nor leave a letter.
    no_room: bool = False
    # For a time that was missed while Home Assistant was off: that time.
    missed_at: float | None = None

    @property
    def redeliverable(self) -> bool:
        """Whether a new run can be started for the delivery."""
        return self.saved is not None and self.origin is not None


@dataclass(frozen=True, slots=True)
class Seat:
    """A place in a queue. The lowest turn goes first."""

    queue: str
    turn: float


@dataclass(slots=True, kw_only=True)
class Queue:
    """What the operations in a queue share."""

    name: str
    # None of them starts before this. It is also when the queue last moved.
    opens_at: float = 0
    last_turn: float = 0
    # Attempts in a row that have failed, which lengthen the pause.
    failures: int = 0


@dataclass(slots=True, kw_only=True)
class Work:
    """The data that an operation needs only while still open."""

    policy: Policy
    delivery: Delivery
    # The process that is responsible for the operation.
    owner: str
    # When the operation arrived or was replayed, and when its time began to count.
    arrived_at: float
    since: float
    seat: Seat | None = None
    # An `always_finish` operation has begun.
    finishing: bool = False
    # The latest failure.
    error: str | None = None
    # Until then, the effect of a doubtful attempt may still land.
    lands_by: float = 0
    # What `complete` gave, until the commands are confirmed.
    result: Any = None
    replay: bool = False
    forced: bool = False
    # Its fallback has been started.
    fell_back: bool = False
    # Why nothing is retried or resumed any more, though a live run may still go on.
    switched_off: str | None = None


@dataclass(slots=True, kw_only=True)
class Operation:
    """The record of a key."""

    id: str
    scope: str
    # None while a letter that has no usable key of its own is being replayed.
    key: Key | None
    phase: Phase
    token: str
    began_at: float
    expires_at: float
    attempt: int = 0
    fingerprint: str | None = None
    letter_id: str | None = None
    summary: Summary = field(default_factory=Summary)
    # None once the operation is done.
    journal: Journal | None = None
    # None once the operation is done or given up.
    work: Work | None = None

    def live(self, now: float) -> bool:
        """Whether the key still means this operation."""
        return self.work is not None or now < self.expires_at

    @property
    def doubt(self) -> Doubt:
        """How much may have happened without a record."""
        return self.journal.doubt if self.journal else Doubt.NONE

    @property
    def entry_id(self) -> str | None:
        """The id of the history entry; none for operations older than the history."""
        if isinstance(self.phase, Done):
            return self.phase.entry_id
        return self.journal.idempotency_key if self.journal else None

    @property
    def is_asleep(self) -> bool:
        """Whether a live run has the operation, and is in a delay or another wait."""
        journal = self.journal if isinstance(self.phase, Running) else None
        return journal is not None and journal.asleep is not None

    @property
    def owner(self) -> str | None:
        """The process responsible for the operation; none after the end."""
        return self.work.owner if self.work else None

    @property
    def state(self) -> State:
        """The operation's phase, as shown to users."""
        match self.phase:
            case Running() | Leased():
                return State.RUNNING
            case Done():
                return State.DONE
            case GivenUp():
                return State.IN_DOUBT if self.doubt else State.FAILED
        return State.WAITING

    def open_parts(self) -> tuple[Work, Journal]:
        """Return the work and the journal of an operation that is still open."""
        assert self.work is not None
        assert self.journal is not None
        return self.work, self.journal


@dataclass(slots=True, kw_only=True)
class Letter:
    """Work that needs a person."""

    id: str
    scope: str
    key: Key | None
    # None if the delivery never got a key of its own.
    operation_id: str | None
    reason: Reason
    error: str
    # The start of `error`, before the devices that have failed are named.
    opening: str = ""
    # What went wrong at first, if a later attempt failed in another way.
    first_error: str | None = None
    instance: str
    created_at: float
    updated_at: float
    policy: Policy
    delivery: Delivery
    journal: Journal
    attempts: int = 0
    fingerprint: str | None = None
    # Its operation is still being retried.
    retrying: bool = False
    # A person must hear of the letter at once.
    is_urgent: bool = False
    # The idempotency key of the operation whose fallback has been started.
    fell_back_for: str | None = None
    # A person has had its work go on, and that has not failed yet.
    is_answered: bool = False
    # Its key was done later, by a record that has since expired.
    done_since: bool = False
    # How many deliveries it counts, if it stands for those that have no letter.
    not_kept: int = 0
    closed_at: float | None = None
    resolution: Resolution | None = None

    @property
    def reply(self) -> str | None:
        """The start of what a server said when it refused the work."""
        lost = (command.failure for command in self.journal.lost_commands())
        failures = (*self.journal.failures(), *lost)
        replies = (failure.reply for failure in failures if failure and failure.reply)
        return next(replies, None)


@dataclass(frozen=True, slots=True)
class Latest:
    """The newest operation for a subject or of a series."""

    name: str
    operation_id: str
    idempotency_key: str
    at: float
