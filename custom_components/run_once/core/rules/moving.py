"""Merges records that move to another database with those already there."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from ..model.commands import Command
from ..model.entries import Entry
from ..model.events import MovedAway, MovedHere, Reassign
from ..model.failures import Cause, Doubt, Failure
from ..model.history import CountedEntry, DayCounts, Duplicate, HistoryEntry, StepRecord
from ..model.journal import Journal
from ..model.ledger import Ledger
from ..model.phases import Done, GivenUp, Leased, Waiting
from ..model.records import (
    FOREVER,
    Delivery,
    Latest,
    Letter,
    Operation,
    Queue,
    Resolution,
    Seat,
    State,
    Work,
)
from .breaker import Breaker
from .deadlines import time_limit
from .ending import plan_next
from .transitions import close_letter, end_undone, finish

_ELSEWHERE = "It may have happened while its record was in another database"
_PARKED = "moving"


def parked(move: str, owner: str) -> str:
    """Return the owner of work that is on its way, which no instance starts."""
    return f"{_PARKED} {move} {unparked(owner)}"


def unparked(owner: str) -> str:
    """Return the owner that work had before a move parked the work."""
    return owner.rpartition(" ")[2]


def move_of(owner: str | None) -> str | None:
    """Return the move that has parked an owner's work, if any has."""
    return owner.split(" ")[1] if owner and owner.startswith(f"{_PARKED} ") else None


def as_seen_from_afar(operation: Operation) -> Operation:
    """Return the record for a database that will not hear how the operation ends."""
    work, journal = operation.open_parts()
    until = max(work.since, journal.woke_at) + time_limit(work.policy)
    journal = replace(journal, start=None)
    journal.restart(Failure(_ELSEWHERE, Cause.INTERRUPTED, Doubt.PARTIAL))
    return replace(
        operation,
        phase=GivenUp(),
        journal=journal,
        expires_at=max(operation.expires_at, until),
        letter_id=None,
        work=None,
    )


def reassign(ledger: Ledger, event: Reassign) -> None:
    """Give open work another owner, and change nothing else."""
    if (operation := ledger.operation(event.operation_id)) and operation.work:
        operation.work.owner = event.owner
        ledger.save_operation(operation)


def end_here(ledger: Ledger, event: MovedAway) -> None:
    """End work that runs elsewhere from now on, and keep its key taken."""
    operation = ledger.operation(event.operation_id)
    assert operation is not None
    remains = as_seen_from_afar(operation)
    # This frees the probe slot.
    end_undone(ledger, operation, "moved")
    if operation.key is not None:
        ledger.save_operation(remains)


def receive_operation(ledger: Ledger, event: MovedHere) -> None:
    """Store a key, so that whatever either database knew still prevents a repeat."""
    new = event.operation
    old = ledger.operation(new.id)
    if (
        old
        and move_of(old.owner)
        and _idempotency_key_of(old) != _idempotency_key_of(new)
    ):
        # A move left this copy here. The operation runs elsewhere, if at all.
        old = as_seen_from_afar(old)
    if old is None or not old.live(ledger.now):
        ledger.save_operation(new)
    elif old.state is State.DONE:
        if new.state is State.DONE and new.expires_at > old.expires_at:
            ledger.save_operation(new)
    elif old.work is not None and move_of(old.owner) is None:
        # An instance of this database is working on the operation.
        if isinstance(new.phase, Done) and old.state is State.WAITING:
            finish(ledger, old, new.phase.result)
    elif new.state is State.DONE:
        close_letter(ledger, old.letter_id, Resolution.DONE)
        ledger.save_operation(new)
    elif _idempotency_key_of(old) == _idempotency_key_of(new):
        # Two copies of one operation, of which one stayed behind.
        if new.attempt >= old.attempt:
            ledger.save_operation(new)
    elif new.work is not None or new.doubt > old.doubt:
        ledger.save_operation(new)
        if new.journal is not None and old.doubt > new.doubt:
            new.journal.failure = Failure(_ELSEWHERE, Cause.INTERRUPTED, old.doubt)
            if new.state is State.WAITING:
                plan_next(ledger, new)


def _idempotency_key_of(operation: Operation) -> str | None:
    return operation.journal.idempotency_key if operation.journal else None


def receive_letter(ledger: Ledger, new: Letter) -> None:
    """Store a moved letter. A closed letter only closes a copy that is open here."""
    old = ledger.letter(new.id)
    # A conflict that comes again opens its closed letter anew, with the same id.
    if old is None:
        wanted = new.closed_at is None
    elif old.closed_at is not None:
        wanted = new.created_at > old.closed_at
    elif new.closed_at is not None:
        wanted = new.closed_at >= old.created_at
    else:
        wanted = new.updated_at >= old.updated_at
    if wanted:
        ledger.save_letter(new)


def receive_breaker(ledger: Ledger, new: Breaker, *, in_use: bool) -> None:
    """Store a moved breaker, unless other instances use this database's breaker."""
    old = ledger.breaker(new.name)
    if old is not None and in_use:
        return
    if old is not None:
        # A default that nobody chose must not undo a setting or lift a pause.
        kept = old.chosen_settings() - new.chosen_settings()
        new = replace(new, **{name: getattr(old, name) for name in kept})
    probe = ledger.operation(new.probe) if new.probe else None
    ledger.save_breaker(
        replace(
            new,
            probe=new.probe if probe and probe.work else None,
            version=max(new.version, old.version if old else 0),
        )
    )


def receive_latest(ledger: Ledger, new: Latest) -> None:
    """Store a moved record of a subject or series, unless the record here is newer."""
    if (old := ledger.latest(new.name)) is None or new.at >= old.at:
        ledger.save_latest(new)


def receive_queue(ledger: Ledger, new: Queue) -> None:
    """Store a queue, keeping the order and the pauses of both databases."""
    queue = ledger.queue(new.name)
    queue.opens_at = max(queue.opens_at, new.opens_at)
    queue.last_turn = max(queue.last_turn, new.last_turn)
    queue.failures = max(queue.failures, new.failures)
    ledger.save_queue(queue)


type Record = Operation | Letter | Breaker | Latest | Queue | CountedEntry | DayCounts

# The fields that hold a time, or a mapping to times.
_TIMES: dict[type[Any], tuple[str, ...]] = {
    Operation: ("began_at", "expires_at"),
    Leased: ("until",),
    Waiting: ("due_at",),
    Work: ("arrived_at", "since", "lands_by"),
    Seat: ("turn",),
    Delivery: ("received_at", "missed_at"),
    Journal: ("woke_at", "sleeps", "due_at", "excused_until"),
    Entry: ("ends_at", "due_at"),
    Command: ("due_at", "deadline", "first_due_at"),
    StepRecord: ("at",),
    Duplicate: ("at", "until"),
    Letter: ("created_at", "updated_at", "closed_at"),
    Breaker: ("opened_at", "probe_until", "last_success", "wanted_by"),
    Latest: ("at",),
    Queue: ("opens_at", "last_turn"),
    HistoryEntry: ("at", "updated_at"),
}


def shifted[T: Record | Journal | Command](record: T, by: float) -> T:
    """Return a record with all of its times moved `by` seconds later."""
    return _shift(record, by, is_time=False) if by else record


def _shift(value: Any, by: float, *, is_time: bool) -> Any:
    if isinstance(value, dict):
        return {name: _shift(item, by, is_time=is_time) for name, item in value.items()}
    if isinstance(value, list):
        return [_shift(item, by, is_time=is_time) for item in value]
    if is_dataclass(value) and not isinstance(value, type):
        times = _TIMES.get(type(value), ())
        parts = {
            field.name: _shift(
                getattr(value, field.name), by, is_time=field.name in times
            )
            for field in fields(value)
        }
        return replace(value, **parts)
    return value + by if is_time and value and value < FOREVER else value
