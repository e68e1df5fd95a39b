"""Read one database and write another, a chunk at a time. Every step can be redone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Table, func, null, select, true

from ..core.decisions import decide
from ..core.model.events import MovedAway, MovedHere, Reassign
from ..core.model.history import CountedEntry, DayCounts
from ..core.model.records import NOBODY, Latest, Letter, Operation, Queue
from ..core.rules.breaker import Breaker
from ..core.rules.moving import (
    Record,
    as_seen_from_afar,
    move_of,
    parked,
    receive_breaker,
    receive_latest,
    receive_letter,
    receive_queue,
    unparked,
)
from .history import receive_day, receive_entries
from .schema import (
    breakers,
    history,
    history_days,
    instances,
    latest,
    letters,
    operations,
    queues,
    saved_values,
)
from .transaction import Transaction
from .unreadable import decode_all

CHUNK = 500
# A row can hold a payload of a megabyte, and a chunk must fit in the time limit.
_CHUNK_SIZE = 4 * 1024 * 1024
# An instance that was seen so lately may only be restarting.
_RECENT = 600

# Operations first, since the others refer to them.
TABLES = (operations, letters, breakers, latest, queues, history, history_days)

type Page[T] = tuple[list[T], str | None]


@dataclass(frozen=True, slots=True)
class Others:
    """The instances that go on using a database."""

    sites: frozenset[str]
    owners: frozenset[str]

    def have(self, operation: Operation) -> bool:
        """Whether an open operation belongs to the other instances."""
        if move_of(operation.owner) or operation.owner == NOBODY:
            return operation.summary.instance in self.sites
        site = (operation.owner or "").partition(".")[0]
        return operation.owner in self.owners or site in self.sites

    def have_letter(self, tx: Transaction, letter: Letter) -> bool:
        """Whether a letter stays with the others. A copy could be replayed twice."""
        if not self.owners:
            return False
        operation = tx.operation(letter.operation_id) if letter.operation_id else None
        if operation and operation.work and operation.letter_id == letter.id:
            return self.have(operation)
        return letter.delivery.summary.instance in self.sites


def others(tx: Transaction, uptime: float) -> Others:
    """Return who else uses the database, given how long this process has run."""
    me = tx.instance
    query = select(instances).where(instances.c.seen_at > tx.now - _RECENT)
    owners = frozenset(
        row.owner
        for row in tx.connection.execute(query)
        if row.owner != me.owner
        and not (me.started_here(row.owner) and row.seen_at <= tx.now - uptime)
    )
    sites = frozenset(owner.partition(".")[0] for owner in owners)
    return Others(sites - {me.site}, owners)


def _page(
    tx: Transaction, table: Table, where: ColumnElement[bool], after: str
) -> Page[Any]:
    """Return the next records of a table, and the key of the last."""
    (key,) = table.primary_key
    size = func.length(table.c.get("body", key))
    digests = table.c.get("digests", null())
    query = select(key, size, digests).where(where, key > after).order_by(key)
    last, total = None, 0
    counted: set[str] = set()
    for row in tx.connection.execute(query.limit(CHUNK)).all():
        last, length, listed = row
        if new := set((listed or "").split()) - counted:
            length += _size_of_values(tx, new)
            counted |= new
        if (total := total + length) > _CHUNK_SIZE:
            break
    if last is None:
        return [], None
    rows = tx.connection.execute(select(table).where(where, key > after, key <= last))
    return list(decode_all(tx, table, rows.all())), last


def _size_of_values(tx: Transaction, digests: set[str]) -> int:
    c = saved_values.c
    query = select(func.sum(func.length(c.body))).where(c.digest.in_(digests))
    return tx.connection.scalar(query) or 0


def _open_work(tx: Transaction, after: str) -> Page[Operation]:
    found, last = _page(tx, operations, operations.c.owner.is_not(None), after)
    tx.preload(operation.id for operation in found)
    return [operation for operation in found if operation.work], last


def park(tx: Transaction, after: str, move: str, staying: Others) -> str | None:
    """Keep other instances from adopting our open work during the copy."""
    found, last = _open_work(tx, after)
    for operation in found:
        if not staying.have(operation):
            decide(tx, Reassign(operation.id, parked(move, operation.owner or "")))
    return last


def unpark(tx: Transaction, after: str, move: str) -> str | None:
    """Give the work of a move back to its owners."""
    found, last = _open_work(tx, after)
    for operation in found:
        if move_of(operation.owner) == move:
            decide(tx, Reassign(operation.id, unparked(operation.owner or "")))
    return last


def drop_parked(tx: Transaction, after: str, move: str) -> str | None:
    """End a move's parked work in the database that will not run the work."""
    found, last = _open_work(tx, after)
    for operation in found:
        if move_of(operation.owner) == move:
            decide(tx, MovedAway(operation.id))
    return last


def read(
    tx: Transaction, after: str, table: Table, move: str, staying: Others
) -> Page[Record]:
    """Return the next records that the other database is to have."""
    c = operations.c
    live = (c.expires_at > tx.now) | c.owner.is_not(None)
    found, last = _page(tx, table, live if table is operations else true(), after)
    records: list[Record] = []
    for record in found:
        if isinstance(record, Operation) and record.work is not None:
            if move_of(record.owner) == move:
                records.append(record)
            elif record.key is not None:
                records.append(as_seen_from_afar(record))
        elif not (isinstance(record, Letter) and staying.have_letter(tx, record)):
            records.append(record)
    return records, last


def write(tx: Transaction, records: Sequence[Record], *, in_use: bool) -> None:
    """Merge records with those that are here."""
    tx.preload(record.id for record in records if isinstance(record, Operation))
    for record in records:
        match record:
            case Operation():
                decide(tx, MovedHere(record))
            case Letter():
                receive_letter(tx, record)
            case Breaker():
                receive_breaker(tx, record, in_use=in_use)
            case Latest():
                receive_latest(tx, record)
            case Queue():
                receive_queue(tx, record)
            case DayCounts():
                receive_day(tx, record)
    receive_entries(
        tx, [record for record in records if isinstance(record, CountedEntry)]
    )


def our_letters(tx: Transaction, after: str, staying: Others) -> Page[str]:
    """Return the ids of the next open letters that do not stay with others."""
    found, last = _page(tx, letters, letters.c.closed_at.is_(None), after)
    return [letter.id for letter in found if not staying.have_letter(tx, letter)], last


def letters_among(tx: Transaction, ids: Sequence[str]) -> list[str]:
    """Return those of the ids whose letters are here."""
    query = select(letters.c.id).where(letters.c.id.in_(ids))
    return list(tx.connection.scalars(query))


def drop_letters(tx: Transaction, ids: Sequence[str]) -> None:
    """Remove letters that are in the other database now."""
    tx.connection.execute(letters.delete().where(letters.c.id.in_(ids)))


def leave(tx: Transaction, staying: Others) -> None:
    """Remove our heartbeats, so that the next to leave does not count us as staying."""
    owner = instances.c.owner
    ours = owner.startswith(f"{tx.instance.site}.") & owner.not_in(staying.owners)
    tx.connection.execute(instances.delete().where(ours))


def remains(tx: Transaction) -> tuple[int, int]:
    """Return how many open letters and how much open work a database has."""
    count = select(func.count())
    open_letters = count.where(letters.c.closed_at.is_(None))
    open_work = count.where(operations.c.owner.is_not(None))
    execute = tx.connection.execute
    return execute(open_letters).scalar_one(), execute(open_work).scalar_one()
