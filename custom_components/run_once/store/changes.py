"""What a commit tells the rest of the integration."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.model.history import HistoryEntry
from ..core.model.ledger import LetterChange
from ..core.model.records import Letter, Operation
from ..core.rules.breaker import Breaker
from ..core.rules.telling import Brief


class DoneWork(NamedTuple):
    """What is told of an operation that is done."""

    scope: str
    entry_id: str | None
    trigger_id: str | None
    began_at: float


@dataclass(slots=True)
class Changes:
    """What a commit did that the rest of the integration cares about."""

    letters: list[tuple[LetterChange, Letter]] = field(default_factory=list)
    # Each letter that was saved, announced or not. A closed letter has no brief.
    briefs: dict[str, Brief | None] = field(default_factory=dict)
    breakers: list[Breaker] = field(default_factory=list)
    # Operations whose commands this instance has to follow.
    commands: list[Operation] = field(default_factory=list)
    done: list[DoneWork] = field(default_factory=list)
    # The history's entries that were written, unless they were known before.
    entries: list[HistoryEntry] = field(default_factory=list)
    # Work that waits, or has a place in a queue, has changed.
    agenda: bool = False
    # A live run has begun or ended a wait.
    sleeps: bool = False
    # The earliest end of a lease that was written.
    lease_ends: float | None = None
    # A large value may have no use any more.
    values_freed: bool = False
    # Data was dropped that must not stay in the bytes of the file.
    needs_scrub: bool = False
    # At most this much has been added to the letters and the waiting work.
    kept_bytes: int = 0
    # How many history entries have been written.
    recorded: int = 0
