"""Read the history, count its duplicates, and limit its size and age.

An operation is counted for its day only when its entry is removed. So recording
writes no count, and a change of its outcome has none to correct.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import batched
from typing import Any

from sqlalchemy import ColumnElement, Update, bindparam, func, select

from homeassistant.util import dt as dt_util

from ..core.model.history import CountedEntry, DayCounts, Duplicate, HistoryEntry
from ..core.model.records import Operation, State
from ..core.rules.transitions import entry_of
from .history_rows import day_row, duplicate_text, entry_row
from .schema import history, history_days, operations, upsert
from .search import Search
from .transaction import Transaction
from .unreadable import decode, decode_all

MAX_ENTRIES = 100_000
ENTRY_LIFE = 30 * 24 * 3600
DAYS_COUNTED = 366
# Entries removed in one go, so that claims pass in between.
CHUNK = 500

_c = history.c
_NEWEST_FIRST = (_c.at.desc(), _c.id.desc())
_COUNTS_OF_DAY = (
    select(_c.scope, _c.outcome, func.count())
    .where(_c.at >= bindparam("start"), _c.at < bindparam("end"))
    .group_by(_c.scope, _c.outcome)
)
OPEN_OUTCOMES = (State.RUNNING.value, State.WAITING.value)
_RUNNING = select(operations.c.id).where(
    operations.c.owner.is_not(None), operations.c.state == State.RUNNING.value
)
_STILL_OPEN = (
    _c.outcome.in_(OPEN_OUTCOMES)
    & select(operations.c.id)
    .where(operations.c.id == _c.operation_id, operations.c.owner.is_not(None))
    .exists()
)


@dataclass(frozen=True, slots=True, kw_only=True)
class HistoryFilter:
    """Selects entries. What is unset selects all."""

    scope: str | None = None
    outcome: str | None = None
    since: float | None = None
    until: float | None = None
    search: Search | None = None
    # Whether an entry has to have duplicates, or to have none.
    duplicates: bool | None = None

    def where(self) -> list[ColumnElement[bool]]:
        """Return the conditions."""
        conditions = []
        if self.scope is not None:
            conditions.append(_c.scope == self.scope)
        if self.outcome is not None:
            conditions.append(_c.outcome == self.outcome)
        if self.since is not None:
            conditions.append(_c.at >= self.since)
        if self.until is not None:
            conditions.append(_c.at <= self.until)
        if self.search:
            conditions.append(self.search.condition(history))
        if self.duplicates is not None:
            conditions.append(
                (_c.duplicates > 0) if self.duplicates else (_c.duplicates == 0)
            )
        return conditions


def history_page(
    tx: Transaction, selection: HistoryFilter, offset: int, limit: int
) -> tuple[list[CountedEntry], int]:
    """Return a page of entries, newest first, and how many there are in all."""
    where = selection.where()
    if selection.search is not None:
        # To count a few matches and then to fetch them would read the table twice.
        ids = tx.connection.scalars(select(_c.id).where(*where).limit(CHUNK)).all()
        where = [_c.id.in_(ids)] if len(ids) < CHUNK else where
    count = select(func.count()).select_from(history).where(*where)
    if (total := tx.connection.execute(count).scalar_one()) <= offset:
        return [], total
    page = select(history).where(*where).order_by(*_NEWEST_FIRST)
    rows = tx.connection.execute(page.offset(offset).limit(min(limit, total - offset)))
    return list(decode_all(tx, history, rows.all())), total


def history_entry(tx: Transaction, entry_id: str) -> CountedEntry | None:
    """Return the history entry with this id, if any."""
    if not entry_id.isprintable():
        # The id comes from a URL, and PostgreSQL cannot even be asked for a NUL.
        return None
    row = tx.connection.execute(select(history).where(_c.id == entry_id)).first()
    entry: CountedEntry | None = decode(tx, history, row)
    return entry


def open_operation_of(tx: Transaction, entry: HistoryEntry) -> Operation | None:
    """Return an entry's operation, if that is still running or waiting here."""
    if entry.outcome not in OPEN_OUTCOMES or entry.operation_id is None:
        return None
    operation = tx.operation(entry.operation_id)
    is_open = operation and operation.work and operation.entry_id == entry.id
    return operation if is_open else None


def unlisted_runs(tx: Transaction) -> list[HistoryEntry]:
    """Return the entries of the runs under way that the history has yet to get.

    A run writes no entry while it lasts, which spares the disk. Whoever wants to read
    the history brings these up to date first.
    """
    ids = tx.connection.scalars(_RUNNING).all()
    entries: list[HistoryEntry] = []
    for chunk in batched(ids, CHUNK, strict=False):
        tx.preload(chunk)
        running = [
            entry_of(tx, operation, State.RUNNING)
            for operation in map(tx.operation, chunk)
            if operation and operation.state is State.RUNNING
        ]
        query = select(_c.id, _c.body).where(
            _c.id.in_([entry.id for entry in running]),
            _c.outcome == State.RUNNING.value,
        )
        listed = {row.id: row.body for row in tx.connection.execute(query)}
        entries += (
            entry
            for entry in running
            if listed.get(entry.id) != entry_row(entry)["body"]
        )
    return entries


def list_runs(tx: Transaction) -> None:
    """Bring the entries of the runs under way up to date."""
    for entry in unlisted_runs(tx):
        tx.record(entry)


def daily_counts(tx: Transaction, days: int) -> list[DayCounts]:
    """Return the counts of each of the last so many local days, ending with today."""
    today = _day_of(tx.now)
    dates = [today - timedelta(ago) for ago in reversed(range(min(days, DAYS_COUNTED)))]
    counted = [removed_on(tx, day.isoformat()) for day in dates]
    for day, counts in zip(dates, counted, strict=True):
        bounds = {"start": _start_of(day), "end": _start_of(day + timedelta(1))}
        for scope, outcome, count in tx.connection.execute(_COUNTS_OF_DAY, bounds):
            counts.add(scope, outcome, count)
    return counted


def _day_of(timestamp: float) -> date:
    return dt_util.as_local(dt_util.utc_from_timestamp(timestamp)).date()


def _start_of(day: date) -> float:
    return dt_util.start_of_local_day(day).timestamp()


def removed_on(tx: Transaction, day: str) -> DayCounts:
    """Return the counts of a day's operations whose entries have been removed."""
    query = select(history_days).where(history_days.c.day == day)
    row = tx.connection.execute(query).first()
    return decode(tx, history_days, row) or DayCounts(day)


def _count_on(entry_id: ColumnElement[Any]) -> Update:
    more = _c.duplicates + bindparam("count")
    update = history.update().where(_c.id == entry_id)
    return update.values(duplicates=more, last_duplicate=bindparam("last"))


_NEWEST_OF_SCOPE = (
    select(_c.id).where(_c.scope == bindparam("name")).order_by(*_NEWEST_FIRST).limit(1)
)
_COUNT_FOR_ENTRY = _count_on(bindparam("name"))
_COUNT_FOR_SCOPE = _count_on(_NEWEST_OF_SCOPE.correlate(None).scalar_subquery())


def count_duplicates(
    tx: Transaction,
    counts: Mapping[tuple[str, str], int],
    latest: Mapping[tuple[str, str], Duplicate],
) -> None:
    """Count on each operation's entry or, without an id, on the scope's newest."""
    ids = [id_ for _, id_ in counts if id_]
    if len(ids) < len(counts):
        list_runs(tx)
    for chunk in batched(ids, CHUNK, strict=False):
        tx.preload(chunk)
    for_entries, for_scopes = [], []
    for (scope, id_), count in counts.items():
        values = {"count": count, "last": duplicate_text(latest.get((scope, id_)))}
        if not id_:
            for_scopes.append(values | {"name": scope})
        elif (operation := tx.operation(id_)) is not None:
            if operation.state is State.RUNNING:
                tx.record(entry_of(tx, operation, operation.state))
            for_entries.append(values | {"name": operation.entry_id})
    tx.flush()
    tx.execute_many(_COUNT_FOR_ENTRY, for_entries)
    tx.execute_many(_COUNT_FOR_SCOPE, for_scopes)


def excess_entries(tx: Transaction) -> Sequence[str]:
    """Return the entries to remove if there are too many: the busiest scopes' oldest.

    Finding them reads the whole table, so a few more go than must.
    """
    total = tx.connection.scalar(select(func.count()).select_from(history)) or 0
    if total <= MAX_ENTRIES:
        return []
    age = func.row_number().over(partition_by=_c.scope, order_by=_c.at.desc())
    query = select(_c.id).where(~_STILL_OPEN).order_by(age.desc(), _c.at)
    excess = total - MAX_ENTRIES + MAX_ENTRIES // 50
    return tx.connection.scalars(query.limit(excess)).all()


def remove_entries(tx: Transaction, ids: Sequence[str]) -> None:
    """Remove a chunk of entries."""
    tx.flush()
    _remove(tx, _c.id.in_(ids))


def remove_old(tx: Transaction) -> bool:
    """Remove old counts and a chunk of old entries, and return whether more remain."""
    tx.flush()
    cutoff = tx.now - ENTRY_LIFE
    removed = _remove(tx, (_c.at < cutoff) & (_c.updated_at < cutoff))
    too_old = (_day_of(tx.now) - timedelta(DAYS_COUNTED)).isoformat()
    tx.connection.execute(history_days.delete().where(history_days.c.day <= too_old))
    return removed == CHUNK


def _remove(tx: Transaction, where: ColumnElement[bool]) -> int:
    """Turn entries into daily counts, and return how many."""
    query = select(_c.id, _c.at, _c.scope, _c.outcome).where(where, ~_STILL_OPEN)
    rows = tx.connection.execute(query.order_by(_c.at).limit(CHUNK)).all()
    days: dict[str, DayCounts] = {}
    for row in rows:
        if (day := _day_of(row.at).isoformat()) not in days:
            days[day] = removed_on(tx, day)
        days[day].add(row.scope, row.outcome, 1)
    tx.execute_many(upsert(history_days), list(map(day_row, days.values())))
    tx.connection.execute(history.delete().where(_c.id.in_([row.id for row in rows])))
    return len(rows)


def receive_entries(tx: Transaction, entries: Sequence[CountedEntry]) -> None:
    """Merge entries from another database. A second merge changes nothing."""
    query = select(history).where(_c.id.in_([new.entry.id for new in entries]))
    found = decode_all(tx, history, tx.connection.execute(query).all())
    here = {counted.entry.id: counted for counted in found}
    rows = []
    for new in entries:
        copies = (new, here.get(new.entry.id, new))
        latest = max(
            (counted.entry for counted in copies), key=lambda entry: entry.updated_at
        )
        if latest.outcome in OPEN_OUTCOMES and not open_operation_of(tx, latest):
            # Its work has stayed behind, and this database will not hear how that ends.
            latest = replace(latest, outcome="moved")
        most = max(copies, key=lambda counted: counted.duplicates)
        last = duplicate_text(most.last_duplicate)
        rows.append(
            entry_row(latest) | {"duplicates": most.duplicates, "last_duplicate": last}
        )
    tx.execute_many(upsert(history), rows)


def receive_day(tx: Transaction, new: DayCounts) -> None:
    """Merge a day's counts by their maximum, since a sum would grow at each move."""
    merged = removed_on(tx, new.day)
    for scope, outcomes in new.counts.items():
        here = merged.counts.setdefault(scope, {})
        here.update({name: max(n, here.get(name, 0)) for name, n in outcomes.items()})
    tx.connection.execute(upsert(history_days), day_row(merged))
