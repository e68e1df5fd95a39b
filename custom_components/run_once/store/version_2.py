"""Upgrades schema 2, which had a narrower search, and kept discarded work's data."""

from collections.abc import Iterator
from itertools import batched
import re
from typing import TYPE_CHECKING, Any

from sqlalchemy import Table, inspect, select

from ..core.decisions import decide
from ..core.model.events import DropData
from ..core.model.records import State
from .schema import history, letters, operations
from .scrubbing import owe_scrub
from .search import comparable
from .unreadable import decode_all

if TYPE_CHECKING:
    from .transaction import Transaction

_NEW_COLUMNS = (
    (history, "targets", "TEXT NOT NULL DEFAULT ''"),
    (history, "last_duplicate", "TEXT"),
    (letters, "targets", "TEXT NOT NULL DEFAULT ''"),
)
# A step's error follows its time.
_STEP_ERROR = re.compile(r'\.\d+,"')
# A letter's row can hold a megabyte.
_CHUNK = 50
# PostgreSQL ends a transaction that is silent for some seconds.
_SCAN_CHUNK = 2000


def upgrade(tx: Transaction) -> None:
    """Add the new columns, and write the rows again that a search would miss."""
    connection = tx.connection
    for table, name, kind in _NEW_COLUMNS:
        # The upgrade of schema 1 has made the tables as they are today.
        present = inspect(connection).get_columns(table.name)
        if all(column["name"] != name for column in present):
            connection.exec_driver_sql(f"ALTER TABLE {table.name} ADD {name} {kind}")
    still_open = select(letters.c.id).where(letters.c.closed_at.is_(None))
    for letter in _records(tx, letters, list(connection.scalars(still_open))):
        letter.opening = letter.error
        for command in letter.journal.lost_commands():
            opening = letter.opening.removesuffix(command.error.rstrip("."))
            letter.opening = opening.rstrip(". ")
        tx.save_letter(letter)
    for counted in _records(tx, history, _entries_missed(tx)):
        tx.record(counted.entry)
    c = operations.c
    given_up = select(c.id).where(c.owner.is_(None), c.state != State.DONE.value)
    for operation in _records(tx, operations, list(connection.scalars(given_up))):
        decide(tx, DropData(operation.id))
    # The scrub comes later, so that a full disk cannot fail the upgrade.
    if not tx.database.shared:
        owe_scrub(connection)


def _entries_missed(tx: Transaction) -> list[str]:
    """Return the ids of the entries that have accents, or a step with an error.

    To write the whole month again would hold up a small computer's start for long.
    """
    c, after = history.c, ""
    query = select(c.id, c.words, c.body).order_by(c.id).limit(_SCAN_CHUNK)
    ids: list[str] = []
    while rows := tx.connection.execute(query.where(c.id > after)).all():
        after = rows[-1].id
        ids += (
            row.id
            for row in rows
            if comparable(row.words) != row.words or _STEP_ERROR.search(row.body)
        )
    return ids


def _records(tx: Transaction, table: Table, ids: list[str]) -> Iterator[Any]:
    for chunk in batched(ids, _CHUNK, strict=False):
        rows = tx.connection.execute(select(table).where(table.c.id.in_(chunk)))
        yield from decode_all(tx, table, rows.all())
        tx.flush()
        tx.forget()
