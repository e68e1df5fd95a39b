"""What the rules need from a store."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from ..rules.breaker import Breaker
from .history import Help, HistoryEntry
from .records import Latest, Letter, Operation, Queue, Reason


@dataclass(frozen=True, slots=True)
class Instance:
    """One Home Assistant process."""

    # The installation. Two copies restored from one backup have different sites.
    site: str
    # This start of the installation.
    boot: str
    name: str

    @property
    def owner(self) -> str:
        """The `owner` of the operations that this process is responsible for."""
        return f"{self.site}.{self.boot}"

    def started_here(self, owner: str) -> bool:
        """Whether an owner is this installation, now or before a restart."""
        return owner.startswith(f"{self.site}.")


class LetterChange(StrEnum):
    """What happened to a dead letter."""

    MADE = "made"
    REPLAYED = "replayed"
    CLOSED = "closed"


class Ledger(Protocol):
    """The stored records inside a transaction. No other writer runs meanwhile."""

    now: float
    instance: Instance

    def new_token(self) -> str:
        """Return text that nobody has had before."""

    def jitter(self) -> float:
        """Return a random factor between 0.5 and 1.5."""

    def operation(self, operation_id: str) -> Operation | None:
        """Return the record of a key, expired or not."""

    def save_operation(self, operation: Operation) -> None:
        """Write the record of a key."""

    def delete_operation(self, operation_id: str) -> None:
        """Remove the record of a key."""

    def breaker(self, name: str) -> Breaker | None:
        """Return a breaker."""

    def breaker_count(self) -> int:
        """Return how many breakers there are."""

    def save_breaker(self, breaker: Breaker) -> None:
        """Write a breaker."""

    def letter(self, letter_id: str) -> Letter | None:
        """Return a dead letter, open or closed."""

    def save_letter(self, letter: Letter, change: LetterChange | None = None) -> None:
        """Write a dead letter, and announce the change after the commit."""

    def refused_count(self, scope: str, reason: Reason) -> int:
        """Return how many deliveries that got no operation have an open letter."""

    def mark_done_since(self, operation_id: str) -> None:
        """Note on a key's open letters that the key has been done."""

    def latest(self, name: str) -> Latest | None:
        """Return the newest operation for a subject or of a series."""

    def save_latest(self, latest: Latest) -> None:
        """Write the newest operation for a subject or of a series."""

    def queue(self, name: str) -> Queue:
        """Return the stored queue with this name, or else a new queue."""

    def save_queue(self, queue: Queue) -> None:
        """Write a queue."""

    def first_in(self, queue: str) -> str | None:
        """Return the id of the first operation in a queue, of any owner."""

    def seated(self, queue: str, limit: int) -> list[str]:
        """Return the ids of a queue's first operations, in their order."""

    def record(self, entry: HistoryEntry) -> None:
        """Write an operation's entry in the history."""

    def count_help(self, counts: Mapping[Help, int]) -> None:
        """Add to today's counts of what Run Once has done."""

    def watch_commands(self, operation: Operation) -> None:
        """Have this instance follow an operation's commands after the commit."""
