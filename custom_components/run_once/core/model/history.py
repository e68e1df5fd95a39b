"""What the history says about an operation. The history holds no payloads."""

from dataclasses import dataclass, field
from enum import StrEnum

from .keys import Key
from .origin import Origin


@dataclass(slots=True)
class StepRecord:
    """What one step did on one attempt."""

    attempt: int
    place: str
    action: str
    result: str
    at: float
    error: str | None = None
    alias: str | None = None
    # Entity ids, or the recipients of a message.
    targets: list[str] = field(default_factory=list)


class Why(StrEnum):
    """Why an event was stopped as a duplicate."""

    SAME_KEY = "same_key"
    # The trigger has given the event's own id again.
    SAME_EVENT = "same_event"
    WINDOW = "window"
    PERIOD = "period"
    COOLDOWN = "cooldown"
    # An entity came back from `unavailable` unchanged, or went away.
    RETURNED = "returned"
    DROPOUT = "dropout"
    # An old event or a retained message came again, or an event entity went away.
    NO_NEWS = "no_news"
    TWO_TRIGGERS = "two_triggers"
    # Run Once has already delivered the event, after a restart or a reload.
    CAUGHT_UP = "caught_up"
    IN_DOUBT = "in_doubt"
    CONFLICT = "conflict"


class Help(StrEnum):
    """What Run Once has done, which plain Home Assistant would not have."""

    DUPLICATES = "duplicates"
    HEALED = "healed"
    RESUMED = "resumed"


@dataclass(frozen=True, slots=True)
class Duplicate:
    """An event that was stopped."""

    at: float
    trigger: str
    why: Why
    # Until then, another such event is stopped too. None if no time ends that.
    until: float | None = None


@dataclass(slots=True, kw_only=True)
class HistoryEntry:
    """An operation's latest state. A later entry with the same id overwrites this."""

    # The operation's idempotency key, or the id of a dead letter that has none.
    id: str
    operation_id: str | None
    scope: str
    key: Key | None
    # False for a key that Run Once has made or found, which tells a person nothing.
    has_given_key: bool = True
    # What started the run, in words.
    trigger: str = ""
    at: float
    updated_at: float
    outcome: str
    attempts: int = 0
    error: str | None = None
    letter_id: str | None = None
    # The latest run, for a link to its trace.
    origin: Origin | None = None
    steps: list[StepRecord] = field(default_factory=list)


@dataclass(slots=True)
class CountedEntry:
    """A stored history entry, with the number of duplicates that were refused."""

    entry: HistoryEntry
    duplicates: int
    last_duplicate: Duplicate | None = None


@dataclass(slots=True)
class DayCounts:
    """How many operations began on one local day, by scope and then by outcome."""

    day: str
    counts: dict[str, dict[str, int]] = field(default_factory=dict)

    def add(self, scope: str, outcome: str, count: int) -> None:
        """Count more operations."""
        outcomes = self.counts.setdefault(scope, {})
        outcomes[outcome] = outcomes.get(outcome, 0) + count
