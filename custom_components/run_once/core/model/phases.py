"""The phases of an operation. An operation is always in exactly one phase."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Running:
    """A run of the automation or script is carrying out the operation."""


@dataclass(frozen=True, slots=True)
class Leased:
    """A caller outside any run holds the operation until the lease ends."""

    until: float


@dataclass(frozen=True, slots=True)
class Waiting:
    """The operation resumes at `due_at`."""

    due_at: float


@dataclass(frozen=True, slots=True)
class Queued:
    """The operation resumes when its turn in a queue comes."""

    # Waiting for the others in the queue does not use up its deadline.
    patient: bool = False


@dataclass(frozen=True, slots=True)
class Confirming:
    """No run has anything to do, but an entity has yet to get or obey its command."""


@dataclass(frozen=True, slots=True)
class Done:
    """The operation has happened, and its key refuses duplicates."""

    result: Any = None
    # The history entry on which the duplicates are counted.
    entry_id: str | None = None


@dataclass(frozen=True, slots=True)
class GivenUp:
    """Nothing more happens by itself. Its journal says what is left."""


type Phase = Running | Leased | Waiting | Queued | Confirming | Done | GivenUp
