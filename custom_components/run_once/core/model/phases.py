"""The phases of an operation. It is in exactly one of them at any time."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Running:
    """A run of its automation or script is carrying it out."""


@dataclass(frozen=True, slots=True)
class Leased:
    """A caller outside any run has it, until a time."""

    until: float


@dataclass(frozen=True, slots=True)
class Waiting:
    """It resumes at a time."""

    due_at: float


@dataclass(frozen=True, slots=True)
class Queued:
    """It resumes when its turn in a queue comes."""

    # Waiting for the others in the queue does not use up its deadline.
    patient: bool = False


@dataclass(frozen=True, slots=True)
class Confirming:
    """No run has anything to do, but an entity has yet to get or obey its command."""


@dataclass(frozen=True, slots=True)
class Done:
    """It happened, and its key refuses duplicates."""

    result: Any = None
    # Its entry in the history, on which those are counted.
    entry_id: str | None = None


@dataclass(frozen=True, slots=True)
class GivenUp:
    """Nothing more happens by itself. Its journal says what is left."""


type Phase = Running | Leased | Waiting | Queued | Confirming | Done | GivenUp
