"""The stored records. Changing a field or its default changes the schema."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from .failures import Cause, Doubt
from .keys import Key

# A time that never comes and, unlike infinity, survives JSON.
FOREVER = 1e12
# The owner of a detached claim: any instance may notice its lease run out.
NOBODY = ""
# The lane of work that waits for a time, not for its turn behind a breaker.
TIMED = ""


class State(StrEnum):
    """Where an operation stands."""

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
    """Who looks for the effect before a repeat."""

    NONE = "none"
    # The caller promised to look, and does not report what it saw.
    CALLER = "caller"
    # The run reports each look, and acts only when told to.
    GUIDED = "guided"


@dataclass(slots=True, kw_only=True)
class Policy:
    """What a claim asked for. Durations are in seconds."""

    breaker: str
    breaker_title: str | None = None
    ttl: float = 24 * 3600
    extend_ttl: bool = False
    period_end: float | None = None
    lease: float | None = None
    retries: int = 3
    retry_delay: float = 1
    backoff: float = 1
    safe_to_repeat: bool = False
    verification: Verification = Verification.NONE
    verify_timeout: float = 30
    give_up_after: float = 120
    hold: bool = False
    outlast: bool = False
    max_parallel: int | None = None
    always_finish: bool = False
    subject: str | None = None
    # Of the keys that name one series, only the latest is kept for good.
    series: str | None = None
    # The run has one effect at most, so a crash cannot leave it half done.
    single_effect: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """The run, and the place in it, that made a claim."""

    domain: str
    item_id: str | None
    entity_id: str
    run_id: str | None = None
    user_id: str | None = None
    # How many claims the run had made before this one.
    ordinal: int = 0
    looped: bool = False
    # The claim's step, such as "2/then/0".
    path: str = ""
    # Starting the run again would repeat an effect that no claim covers.
    acted_before: bool = False


class Summary(NamedTuple):
    """Enough of a delivery to compare it with another, small enough for every key."""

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
    """One arrival of an event at a claim, with all that is needed to redeliver it."""

    id: str
    received_at: float
    origin: Origin | None = None
    # The run's saved variables; none if detached or too large to save.
    saved: str | None = None
    payload: Any = None
    summary: Summary = field(default_factory=Summary)

    @property
    def redeliverable(self) -> bool:
        """Whether it may start again without a person."""
        return bool(self.saved and self.origin and not self.origin.acted_before)


@dataclass(slots=True, kw_only=True)
class Progress:
    """What an operation that is not done carries from attempt to attempt."""

    idempotency_key: str
    doubt: Doubt = Doubt.NONE
    checkpoints: list[str] = field(default_factory=list)
    sleeps: dict[str, float] = field(default_factory=dict)
    # Requests sent before the latest checkpoint: each has its own header value.
    requests: int = 0
    # One effect at most comes after the latest checkpoint.
    one_effect_left: bool = False
    # The entity did not stir after the latest command.
    ignored: bool = False


@dataclass(slots=True, kw_only=True)
class Work:
    """What an operation needs only while it runs or waits."""

    policy: Policy
    delivery: Delivery
    first_at: float
    deadline: float
    # Attempts since the delivery or the replay, which `retries` bounds.
    tries: int = 0
    # The current attempt has permission to act, and a step of it has succeeded.
    acting: bool = False
    acted: bool = False
    asleep_until: float | None = None
    # An `always_finish` operation has begun.
    finishing: bool = False
    # The latest failure.
    error: str | None = None
    cause: Cause | None = None
    # Until then, the effect of a doubtful attempt may still land.
    look_until: float = 0
    # One more look may settle it. If not, it becomes a letter with this reason.
    last_look: Reason | None = None
    replay: bool = False
    forced: bool = False


@dataclass(slots=True, kw_only=True)
class Operation:
    """The record of a key."""

    id: str
    scope: str
    # None while a letter that has no usable key of its own is being replayed.
    key: Key | None
    state: State
    token: str
    began_at: float
    expires_at: float
    attempt: int = 0
    fingerprint: str | None = None
    result: Any = None
    letter_id: str | None = None
    summary: Summary = field(default_factory=Summary)
    progress: Progress | None = None
    work: Work | None = None
    # What the scheduler searches by. All are unset once the operation has ended.
    owner: str | None = None
    lane: str | None = None
    due_at: float | None = None
    give_up_at: float | None = None

    def live(self, now: float) -> bool:
        """Whether the key still means this operation."""
        return self.work is not None or now < self.expires_at

    @property
    def doubt(self) -> Doubt:
        """How much may have happened without a record."""
        return self.progress.doubt if self.progress else Doubt.NONE

    def open_parts(self) -> tuple[Work, Progress]:
        """Return the parts that a running or waiting operation always has."""
        assert self.work is not None
        assert self.progress is not None
        return self.work, self.progress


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
    instance: str
    created_at: float
    updated_at: float
    policy: Policy
    delivery: Delivery
    progress: Progress
    attempts: int = 0
    fingerprint: str | None = None
    # Its key was done later, by a record that has since expired.
    done_since: bool = False
    closed_at: float | None = None
    resolution: Resolution | None = None


@dataclass(frozen=True, slots=True)
class Latest:
    """The newest operation for a subject or of a series."""

    name: str
    operation_id: str
    idempotency_key: str
    at: float
