"""Remove what closed letters and ended work have left in the bytes of a SQLite file.

SQLite zeroes a deleted row for free only in pages that it writes anyway. Its log keeps
old pages, and a page may keep a copy of a row that has moved. Only a rebuild removes
all of that, so a run that goes well never asks for one.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
import sqlite3
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Row

from ..core.model.history import HistoryEntry
from ..core.model.messages import How
from ..core.model.records import Letter, Operation, Resolution
from ..core.redaction import holds_secret
from ..core.rules.secrecy import has_delayed_secret
from .values import LargeValues, MissingValueError

if TYPE_CHECKING:
    from .transaction import Transaction

# A rebuild copies all that is in use, and no claim is stored meanwhile.
QUICK_TO_REBUILD = 32 * 1024 * 1024
REBUILD = "PRAGMA auto_vacuum=INCREMENTAL; VACUUM"
# A shorter wait for a turn is a healthy queue's.
_HELD_UP = 10
_CALLED_OFF = (How.CANCELLED, How.SWITCHED_OFF)
# The file's header says that a scrub is owed, so that a restart does not forget.
_OWED = "PRAGMA user_version"
# A backup keeps the log in use for minutes, and claims must not wait for that.
_WAIT_FOR_READERS = 200


def owe_scrub(connection: Connection) -> None:
    """Note in the file that a scrub is owed."""
    # Until the scrub, freed pages are zeroed too, which costs writes.
    connection.exec_driver_sql("PRAGMA secure_delete=ON")
    connection.exec_driver_sql(f"{_OWED}=1")


class Leftovers:
    """Sees whether a transaction drops data that must not stay in the file."""

    def __init__(self, connection: Connection, values: LargeValues) -> None:
        """Begin with no rows."""
        self._connection = connection
        self._values = values
        self._operations: dict[str, tuple[Row[Any], bool]] = {}
        self._letters: dict[str, Row[Any]] = {}
        self._found = False

    def note_operation(self, row: Row[Any], operation: Operation) -> None:
        """Remember an operation as it was stored, and whether it has had trouble."""
        if (work := operation.work) is not None:
            has_failed = operation.attempt > 1 or bool(work.error) or work.replay
            has_waited = operation.began_at - work.arrived_at > _HELD_UP
            has_waited |= has_delayed_secret(operation.open_parts()[1])
            self._operations[row.id] = row, has_failed or has_waited

    def note_letter(self, row: Row[Any] | None) -> None:
        """Remember an open letter as it was stored."""
        if row is not None and row.closed_at is None:
            self._letters[row.id] = row

    def check(
        self,
        operations: Mapping[str, Operation | None],
        letters: Iterable[Letter],
        entries: Iterable[HistoryEntry],
    ) -> bool:
        """Look at the records to be written, and return whether a scrub is needed."""
        if self._found or not (self._operations or self._letters):
            return self._found
        self._found = (
            any(entry.outcome in _CALLED_OFF for entry in entries)
            or any(map(self._closes, letters))
            or any(self._ends(*item) for item in operations.items())
        )
        if self._found:
            owe_scrub(self._connection)
        return self._found

    def _closes(self, letter: Letter) -> bool:
        if letter.closed_at is None or (row := self._letters.get(letter.id)) is None:
            return False
        # A person may know of a secret that no rule finds.
        is_answer = letter.is_answered or letter.resolution is not Resolution.DONE
        return is_answer or self._has_secret(row)

    def _ends(self, id_: str, operation: Operation | None) -> bool:
        row, had_trouble = self._operations.get(id_, (None, False))
        if row is None or (operation and (operation.work or operation.letter_id)):
            return False
        return had_trouble and self._has_secret(row)

    def _has_secret(self, row: Row[Any]) -> bool:
        large = (self._values.fetch(it).text for it in (row.digests or "").split())
        # A row that cannot be read is set aside, and must not fail the commit.
        with suppress(MissingValueError, TypeError, ValueError):
            return holds_secret(row.body) or any(map(holds_secret, large))
        return True


@dataclass(slots=True)
class Scrub:
    """What a scrub has done, once its transaction is committed."""

    # The size of the file, if the file was rebuilt.
    rebuilt: int = 0
    awaits_rebuild: bool = False
    is_log_empty: bool = False


def is_scrub_owed(tx: Transaction) -> bool:
    """Return whether a scrub was asked for, and has not been made."""
    shared = tx.database.shared
    return not shared and bool(tx.connection.exec_driver_sql(_OWED).scalar_one())


def scrub(tx: Transaction, *, may_rebuild: bool) -> Scrub:
    """After the commit, rebuild the file or else cut off its free pages."""
    if tx.database.shared:
        return Scrub(is_log_empty=True)
    tx.flush()
    tx.values.drop_unused()
    result, driver = Scrub(), tx.connection.connection.driver_connection
    tx.after_commit = partial(_run, driver, result, may_rebuild)
    return result


def _run(driver: Any, result: Scrub, may_rebuild: bool) -> None:
    page_size, pages, free_pages, timeout = (
        driver.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_size", "page_count", "freelist_count", "busy_timeout")
    )
    used = (pages - free_pages) * page_size
    result.awaits_rebuild = used <= QUICK_TO_REBUILD
    # The jobs of this commit have succeeded, even if the disk has no room for a copy.
    with suppress(sqlite3.Error):
        driver.executescript("PRAGMA secure_delete=FAST")
        if result.awaits_rebuild and may_rebuild:
            result.rebuilt = used
            driver.executescript(REBUILD)
            result.awaits_rebuild = False
    with suppress(sqlite3.Error):
        driver.executescript(f"PRAGMA busy_timeout={_WAIT_FOR_READERS}")
        driver.executescript(
            f"PRAGMA incremental_vacuum({QUICK_TO_REBUILD // page_size})"
        )
        is_busy, *_ = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        result.is_log_empty = not is_busy
        if not (is_busy or result.awaits_rebuild):
            driver.executescript(f"{_OWED}=0")
    driver.executescript(f"PRAGMA busy_timeout={timeout}")
