"""What the history says about an operation. The history holds no payloads."""

from dataclasses import dataclass, field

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


@dataclass(slots=True, kw_only=True)
class HistoryEntry:
    """An operation's latest state. A later entry with the same id overwrites this."""

    # The operation's idempotency key, or the id of a dead letter that has none.
    id: str
    operation_id: str | None
    scope: str
    key: Key | None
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


@dataclass(slots=True)
class DayCounts:
    """How many operations began on one local day, by scope and then by outcome."""

    day: str
    counts: dict[str, dict[str, int]] = field(default_factory=dict)

    def add(self, scope: str, outcome: str, count: int) -> None:
        """Count more operations."""
        outcomes = self.counts.setdefault(scope, {})
        outcomes[outcome] = outcomes.get(outcome, 0) + count
