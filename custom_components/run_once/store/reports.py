"""Queries whose answers people read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, exists, func, select

from ..core.model.history import Duplicate, Help
from ..core.model.records import Letter, Reason, State
from ..core.rules.breaker import Breaker
from ..core.rules.queues import breaker_queue
from .history import count_duplicates
from .open_work import waiting_count
from .schema import breakers, counters, history, letters, operations, refusals, upsert
from .search import Search
from .transaction import Transaction
from .unreadable import decode_all

MAX_REFUSALS = 500
# A letter's row can hold a megabyte.
_READ_TOGETHER = 20

_OPEN_LETTER = letters.c.closed_at.is_(None)
_DUPLICATES = counters.c.name == "duplicates"


@dataclass(frozen=True, slots=True)
class Overview:
    """The counts and breakers that entities show."""

    letters_by_scope: dict[str, int]
    waiting: int
    duplicates: int
    breakers: dict[str, Breaker]

    @property
    def letters(self) -> int:
        """How many dead letters are open."""
        return sum(self.letters_by_scope.values())


@dataclass(frozen=True, slots=True, kw_only=True)
class LetterFilter:
    """Selects open letters. What is unset selects all."""

    scope: str | None = None
    reason: Reason | None = None
    since: float | None = None
    until: float | None = None
    search: Search | None = None
    # The ids of letters that are listed before all others.
    first: Sequence[str] = ()

    @property
    def rank(self) -> ColumnElement[int]:
        """Zero for the letters that come first, and one for the others."""
        return case((letters.c.id.in_(self.first), 0), else_=1)

    def where(self) -> list[ColumnElement[bool]]:
        """Return the conditions."""
        conditions: list[ColumnElement[bool]] = [_OPEN_LETTER]
        if self.scope is not None:
            conditions.append(letters.c.scope == self.scope)
        if self.reason is not None:
            conditions.append(letters.c.reason == str(self.reason))
        if self.since is not None:
            conditions.append(letters.c.created_at >= self.since)
        if self.until is not None:
            conditions.append(letters.c.created_at <= self.until)
        if self.search:
            conditions.append(self.search.condition(letters))
        return conditions


class LetterGroup(NamedTuple):
    """The open letters that share a scope and a reason."""

    scope: str
    reason: str
    letters: int
    newest_at: float


def _count(tx: Transaction, query: Select[Any]) -> int:
    return int(tx.connection.execute(query).scalar_one())


def all_breakers(tx: Transaction) -> dict[str, Breaker]:
    """Return the breakers by name."""
    rows = tx.connection.execute(select(breakers).order_by(breakers.c.name)).all()
    return {breaker.name: breaker for breaker in decode_all(tx, breakers, rows)}


def overview(tx: Transaction) -> Overview:
    """Return what entities show, from indexes alone."""
    by_scope = select(letters.c.scope, func.count()).where(_OPEN_LETTER)
    rows = tx.connection.execute(by_scope.group_by(letters.c.scope))
    return Overview(
        letters_by_scope={row[0]: row[1] for row in rows},
        waiting=waiting_count(tx),
        duplicates=duplicates_stopped(tx),
        breakers=all_breakers(tx),
    )


def has_scope(tx: Transaction, scope: str) -> bool:
    """Return whether a key, a letter or a history entry is stored under a scope."""
    return any(
        tx.connection.scalar(select(exists().where(table.c.scope == scope)))
        for table in (letters, history, operations)
    )


def key_counts(tx: Transaction, scope: str | None) -> dict[str, int]:
    """Count the live keys in each state."""
    c = operations.c
    query = select(c.state, func.count()).where(
        (c.expires_at > tx.now) | c.owner.is_not(None)
    )
    if scope is not None:
        query = query.where(c.scope == scope)
    counts = {state.value: 0 for state in State}
    counts.update({r[0]: r[1] for r in tx.connection.execute(query.group_by(c.state))})
    return counts


def letter_page(
    tx: Transaction, selection: LetterFilter, offset: int, limit: int
) -> tuple[list[Letter], int]:
    """Return a page of open letters, newest first, and how many there are in all."""
    found, total = letter_stream(tx, selection, offset, limit)
    return list(found), total


def letter_stream(
    tx: Transaction, selection: LetterFilter, offset: int, limit: int
) -> tuple[Iterator[Letter], int]:
    """Like `letter_page`, but read the letters lazily, a few at a time."""
    where = selection.where()
    # With no letter to put first, the index gives the order.
    rank = [selection.rank] if selection.first else []
    order = (*rank, letters.c.created_at.desc(), letters.c.id.desc())
    # Skipping ids, not whole rows, keeps the last page as quick as the first.
    page = select(letters.c.id).where(*where).order_by(*order)
    ids = tx.connection.scalars(page.offset(offset).limit(limit)).all()

    def read() -> Iterator[Letter]:
        for chunk in batched(ids, _READ_TOGETHER, strict=False):
            query = select(letters).where(letters.c.id.in_(chunk)).order_by(*order)
            yield from decode_all(tx, letters, tx.connection.execute(query).all())

    return read(), _count(tx, select(func.count()).select_from(letters).where(*where))


def letter_groups(tx: Transaction, selection: LetterFilter) -> list[LetterGroup]:
    """Count open letters by scope and reason. The group with the newest comes first."""
    c = letters.c
    newest = func.max(c.created_at)
    query = select(c.scope, c.reason, func.count(), newest).where(*selection.where())
    query = query.group_by(c.scope, c.reason)
    query = query.order_by(func.min(selection.rank), newest.desc())
    return list(map(LetterGroup._make, tx.connection.execute(query)))


def letter_ids(tx: Transaction, selection: LetterFilter) -> list[str]:
    """Return the ids of open letters, oldest first."""
    query = select(letters.c.id).where(*selection.where())
    return list(tx.connection.scalars(query.order_by(letters.c.created_at)))


def has_queue(tx: Transaction, breaker: str) -> bool:
    """Whether any work waits for its turn behind a breaker."""
    return tx.first_in(breaker_queue(breaker)) is not None


def duplicates_stopped(tx: Transaction) -> int:
    """Return how many duplicates have been stopped in all."""
    return _count(tx, select(counters.c.value).where(_DUPLICATES))


def receive_duplicates(tx: Transaction, count: int) -> None:
    """Take another database's count, if higher. A sum would grow at each move."""
    lower = _DUPLICATES & (counters.c.value < count)
    tx.connection.execute(counters.update().where(lower).values(value=count))


def add_refusals(
    tx: Transaction,
    counts: Mapping[tuple[str, str], int],
    latest: Mapping[tuple[str, str], Duplicate],
    rows: list[dict[str, Any]],
) -> None:
    """Count duplicates by (scope, operation id), and keep the most recent rows."""
    execute = tx.connection.execute
    total = counters.c.value + sum(counts.values())
    execute(counters.update().where(_DUPLICATES).values(value=total))
    tx.count_help({Help.DUPLICATES: sum(counts.values())})
    count_duplicates(tx, counts, latest)
    tx.execute_many(upsert(refusals), rows)
    newest = select(refusals.c.id).order_by(refusals.c.at.desc()).limit(MAX_REFUSALS)
    execute(refusals.delete().where(refusals.c.id.not_in(newest)))


def recent_refusals(
    tx: Transaction, operation_id: str | None, limit: int
) -> list[dict[str, Any]]:
    """Return refused deliveries, newest first."""
    query = select(refusals).order_by(refusals.c.at.desc()).limit(limit)
    if operation_id is not None:
        query = query.where(refusals.c.operation_id == operation_id)
    return list(decode_all(tx, refusals, tx.connection.execute(query).all()))
