"""What is asked of the rules, and what they answer.

Nothing changes these once they are made. Those of every claim are not frozen only
because a frozen dataclass takes several times as long to make.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from .failures import Failure
from .keys import Key, operation_id
from .models import Delivery, Policy, Progress, Reason, Summary


class Outcome(StrEnum):
    """The answer to a claim."""

    CONFLICT = "conflict"
    DUPLICATE = "duplicate"
    IN_PROGRESS = "in_progress"
    IN_DOUBT = "in_doubt"
    PAUSED = "paused"
    BREAKER_OPEN = "breaker_open"
    CLAIMED = "claimed"
    # Stored, and will be redelivered when its turn comes.
    QUEUED = "queued"
    # The store is down, so the delivery waits on the local disk.
    DEFERRED = "deferred"
    # Its deadline has passed, or a newer command has replaced it.
    EXPIRED = "expired"
    # It has a dead letter, and this delivery is not the one to try again.
    FAILED = "failed"
    # The trigger reported no new event.
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True)
class Fence:
    """Names one attempt of one operation."""

    operation_id: str
    token: str

    def __str__(self) -> str:
        """Return the token that callers hold."""
        return f"{self.operation_id}.{self.token}"


@dataclass(slots=True, kw_only=True)
class Request:
    """A delivery that asks for its key."""

    scope: str
    # None if the delivery cannot be claimed, and `error` says why.
    key: Key | None
    error: str = ""
    # The key is sound, but another field of the claim is not.
    invalid: bool = False
    # The caller makes the token, so it can tell afterwards whether it won.
    token: str
    policy: Policy
    delivery: Delivery
    fingerprint: str | None = None
    # The key stands for a file's content, so another key means another operation.
    key_is_content: bool = False
    # The event looks like an old one, brought up again by an entity's return.
    stale: bool = False
    # No run stands ready to act: store it as waiting work.
    queue: bool = False
    # Seconds since the delivery first arrived.
    age: float = 0
    # It is in a run that was redelivered for the sake of another operation.
    bystander: bool = False
    # Derived from the scope and the key.
    operation_id: str = field(init=False, default="")

    def __post_init__(self) -> None:
        """Hash the key once."""
        if self.key is not None:
            self.operation_id = operation_id(self.scope, self.key)


@dataclass(slots=True, kw_only=True)
class Answer:
    """What became of a claim."""

    outcome: Outcome
    key: Key | None = None
    # Set when claimed.
    fence: Fence | None = None
    progress: Progress | None = None
    attempt: int = 0
    verify_first: bool = False
    # How long an earlier attempt's effect may still take to land.
    look_for: float = 0
    resumed: bool = False
    # It was stored as waiting work.
    waiting: bool = False
    retry_after: float | None = None
    result: Any = None
    # For a refusal: the delivery that has the key.
    winner: Summary | None = None
    # When the latest attempt before this claim began.
    began_at: float | None = None
    # Set when the claim must fail with an error.
    error: str | None = None
    # Why a delivery that got no operation is a dead letter.
    reason: Reason | None = None


class EndingKind(StrEnum):
    """How an attempt ended."""

    DONE = "done"
    FAILED = "failed"
    RELEASED = "released"


@dataclass(slots=True)
class Ending:
    """The record of an attempt."""

    fence: Fence
    kind: EndingKind
    result: Any = None
    failure: Failure | None = None
    # What the run got done, in case the store was down when it tried to say so.
    progress: Progress | None = None
