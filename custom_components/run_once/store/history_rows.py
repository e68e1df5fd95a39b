"""History entries to rows and back. There are many, so their bodies are lists."""

from typing import Any

import orjson
from sqlalchemy import Row

from ..core.model.history import CountedEntry, DayCounts, HistoryEntry, StepRecord
from ..core.model.origin import Origin
from .search import words

# An entry is written again at each change, so a long loop keeps its latest steps only.
MAX_STEPS = 100
MAX_ERROR_LENGTH = 500


def _short(error: str | None) -> str | None:
    # Half of a surrogate pair cannot be stored, and would fail the operation's commit.
    return error and error[:MAX_ERROR_LENGTH].encode(errors="replace").decode()


def entry_row(entry: HistoryEntry) -> dict[str, Any]:
    """Return an entry's row, without its count of duplicates."""
    error, origin = _short(entry.error), entry.origin
    steps = [
        (
            step.attempt,
            step.place,
            step.action,
            step.result,
            round(step.at - entry.at, 3),
            _short(step.error),
        )
        for step in entry.steps[-MAX_STEPS:]
    ]
    run = origin and (origin.domain, origin.item_id, origin.entity_id, origin.run_id)
    body = (entry.key, entry.attempts, error, entry.letter_id, run, steps)
    return {
        "id": entry.id,
        "operation_id": entry.operation_id,
        "scope": entry.scope,
        "outcome": entry.outcome,
        "at": entry.at,
        "updated_at": entry.updated_at,
        "words": words(entry.key, error),
        "body": orjson.dumps(body).decode(),
    }


def to_entry(row: Row[Any]) -> CountedEntry:
    """Return the entry in a row."""
    key, attempts, error, letter_id, run, steps = orjson.loads(row.body)
    entry = HistoryEntry(
        id=row.id,
        operation_id=row.operation_id,
        scope=row.scope,
        key=tuple(key) if isinstance(key, list) else key,
        at=row.at,
        updated_at=row.updated_at,
        outcome=row.outcome,
        attempts=attempts,
        error=error,
        letter_id=letter_id,
        origin=run
        and Origin(domain=run[0], item_id=run[1], entity_id=run[2], run_id=run[3]),
        steps=[
            StepRecord(attempt, place, action, result, row.at + after, step_error)
            for attempt, place, action, result, after, step_error in steps
        ],
    )
    return CountedEntry(entry, row.duplicates)


def day_row(day: DayCounts) -> dict[str, Any]:
    """Return the row of a day's counts."""
    return {"day": day.day, "body": orjson.dumps(day.counts).decode()}


def to_day(row: Row[Any]) -> DayCounts:
    """Return the counts in a row."""
    return DayCounts(row.day, {} | orjson.loads(row.body))
