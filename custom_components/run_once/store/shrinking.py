"""Keep a SQLite file small: fill its pages, and free the unused pages."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
import sqlite3
from typing import Any

from sqlalchemy import bindparam, select

from .schema import operations
from .scrubbing import QUICK_TO_REBUILD, REBUILD
from .transaction import Transaction

# So much stays free, since ordinary work would only take it again.
SLACK = 4 * 1024 * 1024
# Given back in one go, so that claims pass in between.
STEP = 8 * 1024 * 1024
_MOVE_TO_END = (
    operations.insert()
    .prefix_with("OR REPLACE")
    .from_select(
        operations.c.keys(),
        select(operations).where(operations.c.id == bindparam("ended")),
    )
)


def pack(tx: Transaction, ended: Iterable[str]) -> None:
    """Put the rows of ended operations side by side.

    Each is a fraction of the size that it had, and nothing else would fill its page.
    """
    if not tx.database.shared:
        tx.flush()
        tx.execute_many(_MOVE_TO_END, [{"ended": id_} for id_ in ended])


def shrink(tx: Transaction) -> int:
    """Make the file smaller after the commit. Return the file's unused bytes."""
    if tx.database.shared:
        # A server reuses free space by itself.
        return 0
    page_size, pages, free_pages, in_steps = (
        tx.connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
        for name in ("page_size", "page_count", "freelist_count", "auto_vacuum")
    )
    free: int = free_pages * page_size
    used = pages * page_size - free
    if in_steps and free > SLACK:
        script = f"PRAGMA incremental_vacuum({STEP // page_size})"
    elif not in_steps and used <= max(free, QUICK_TO_REBUILD):
        # A file that 0.1.0 made can shrink in steps only once it has been rebuilt.
        script = REBUILD
    else:
        return 0
    driver = tx.connection.connection.driver_connection
    tx.after_commit = partial(_run, driver, script)
    return free


def _run(driver: Any, script: str) -> None:
    # The jobs of this commit have succeeded, even if the disk has no room for a copy.
    with suppress(sqlite3.Error):
        # The file is cut only when the log is folded into it.
        driver.executescript(f"{script}; PRAGMA wal_checkpoint(PASSIVE)")
