"""Decodes rows, and sets aside any that cannot be decoded, so that work goes on.

A copy of the whole row is kept before a writer removes or replaces the row. A reader
only passes over the row, and its report brings a writer.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import orjson
from sqlalchemy import ColumnElement, Row, Table, select

from ..core.decisions import decide
from ..core.model.events import Rewritten
from ..core.model.records import FOREVER, Latest, Operation, Queue, State
from ..core.rules.stand_ins import stand_in
from . import codec
from .history_rows import to_day, to_entry
from .schema import (
    breakers,
    history,
    history_days,
    latest,
    letters,
    metadata,
    operations,
    queues,
    refusals,
    saved_values,
)
from .values import LargeValues, MissingValueError

if TYPE_CHECKING:
    from .transaction import Transaction

type Decoder = Callable[[Row[Any], LargeValues], Any]

_DECODERS: dict[Table, Decoder] = {
    operations: codec.to_operation,
    letters: codec.to_letter,
    breakers: lambda row, _: codec.to_breaker(row),
    latest: lambda row, _: Latest(row[0], row[1], row[2], float(row.at)),
    queues: lambda row, _: Queue(
        name=row.name,
        opens_at=float(row.opens_at),
        last_turn=float(row.last_turn),
        failures=int(row.failures),
    ),
    history: lambda row, _: to_entry(row),
    history_days: lambda row, _: to_day(row),
    refusals: lambda row, _: {} | orjson.loads(row.body),
}
_FAULTS = (ValueError, TypeError, LookupError, AttributeError, MissingValueError)


def decode(
    tx: Transaction, table: Table, row: Row[Any] | None, decoder: Decoder | None = None
) -> Any:
    """Return a row's record. An unreadable row gives a key's stand-in, or none."""
    if row is None:
        return None
    try:
        return (decoder or _DECODERS[table])(row, tx.values)
    except _FAULTS as err:
        # A reader holds no lock, so the row may have given up its value meanwhile.
        raced = isinstance(err, MissingValueError) and _read(tx, table, row[0]) != row
        if raced or tx.database.keep_row is None:
            raise
        copy = {"table": table.name, "row": row._asdict(), "values": _values(tx, row)}
        with suppress(*() if tx.writes else (OSError,)):
            tx.database.keep_row(copy, row[0], err)
    record = _stand_in(row, tx.now) if table is operations else None
    if tx.writes:
        _replace(tx, table, row[0], record)
    return record


def decode_all(
    tx: Transaction,
    table: Table,
    rows: Iterable[Row[Any]],
    decoder: Decoder | None = None,
) -> Iterator[Any]:
    """Yield the record of each row, skipping rows for which `decode` gives none."""
    return (
        record
        for row in rows
        if (record := decode(tx, table, row, decoder)) is not None
    )


def set_aside(tx: Transaction, table_name: str, key: str) -> None:
    """Set aside a row that a reader could not decode, if still unreadable."""
    tx.flush()
    table = metadata.tables[table_name]
    decode(tx, table, _read(tx, table, key))


def _has_primary_key(table: Table, key: str) -> ColumnElement[bool]:
    (column,) = table.primary_key
    return column == key


def _read(tx: Transaction, table: Table, key: str) -> Row[Any] | None:
    return tx.connection.execute(
        select(table).where(_has_primary_key(table, key))
    ).first()


def _values(tx: Transaction, row: Row[Any]) -> dict[str, str]:
    """Return the large values that a row refers to."""
    digests = str(getattr(row, "digests", None) or "").split()
    query = select(saved_values).where(saved_values.c.digest.in_(digests))
    return {value.digest: value.body for value in tx.connection.execute(query)}


def _stand_in(row: Row[Any], now: float) -> Operation:
    return stand_in(
        row.id,
        row.scope,
        state=row.state,
        expires_at=row.expires_at if isinstance(row.expires_at, float) else FOREVER,
        now=now,
        is_open=row.owner is not None,
    )


def _replace(tx: Transaction, table: Table, key: str, record: Operation | None) -> None:
    execute = tx.connection.execute
    tx.changes.agenda = True
    if record is None:
        tx.values.forget_row(key)
        execute(table.delete().where(_has_primary_key(table, key)))
        return
    decide(tx, Rewritten(record))
    # Neither its history nor its letter may go on saying that it is being tried.
    c = history.c
    is_open = c.outcome.in_((State.RUNNING.value, State.WAITING.value))
    entry = history.update().where(c.operation_id == key, is_open)
    execute(entry.values(outcome=record.state.value))
    for (id_,) in execute(
        select(letters.c.id).where(letters.c.operation_id == key)
    ).all():
        if (letter := tx.letter(id_)) and letter.retrying:
            letter.retrying = False
            tx.save_letter(letter)
