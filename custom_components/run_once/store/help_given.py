"""Counts by day the duplicates, healed steps and resumed runs.

A day's counts are one row beside the history's daily counts, and are written in the
commit that they tell of. So they outlast the history's entries, and need no scan.
"""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import select

from homeassistant.util import dt as dt_util

from ..core.model.history import DayCounts, Help
from .history_rows import day_row
from .schema import history_days, upsert
from .unreadable import decode_all

if TYPE_CHECKING:
    from .transaction import Transaction

_WHOLE_HOUSE = ""


def _row_names(tx: Transaction, days: int) -> list[str]:
    """Return the names of the rows of the last local days, today's first."""
    today: date = dt_util.as_local(dt_util.utc_from_timestamp(tx.now)).date()
    return [f"{today - timedelta(ago)} help" for ago in range(days)]


def _read(tx: Transaction, names: list[str]) -> list[DayCounts]:
    query = select(history_days).where(history_days.c.day.in_(names))
    return list(decode_all(tx, history_days, tx.connection.execute(query).all()))


def add_help(tx: Transaction, counts: Mapping[Help, int]) -> None:
    """Add to today's counts."""
    names = _row_names(tx, 1)
    (today,) = _read(tx, names) or [DayCounts(names[0])]
    for kind, count in counts.items():
        today.add(_WHOLE_HOUSE, kind.value, count)
    tx.connection.execute(upsert(history_days), day_row(today))


def help_of_days(tx: Transaction, days: int) -> dict[str, int]:
    """Return the sums of the last so many local days, ending with today."""
    rows = [it.counts.get(_WHOLE_HOUSE, {}) for it in _read(tx, _row_names(tx, days))]
    return {kind.value: sum(row.get(kind, 0) for row in rows) for kind in Help}
