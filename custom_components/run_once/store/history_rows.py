"""History entries to rows and back. There are many, so their bodies are lists."""

from typing import Any

import orjson
from sqlalchemy import Row

from ..core.model.history import (
    CountedEntry,
    DayCounts,
    Duplicate,
    HistoryEntry,
    StepRecord,
)
from ..core.model.origin import Origin
from .json_records import dumps, read, read_key
from .search import search_columns

# An entry is written again at each change, so a long loop keeps its latest steps only.
MAX_STEPS = 100
MAX_ERROR_LENGTH = 500


def _short(error: str | None) -> str | None:
    # Half of a surrogate pair cannot be stored, and would fail the operation's commit.
    return error and error[:MAX_ERROR_LENGTH].encode(errors="replace").decode()


def _step_row(step: StepRecord, began_at: float) -> list[Any]:
    row = [step.attempt, step.place, step.action, step.result]
    row += round(step.at - began_at, 3), _short(step.error), step.alias, step.targets
    return row if step.alias or step.targets else row[:-2]


def _to_step(row: list[Any], began_at: float) -> StepRecord:
    step = StepRecord(*row)
    step.at += began_at
    # Version 0.2.0 wrote the entity of a command after its action.
    step.action, _, entity_id = step.action.partition(" for ")
    step.targets = [entity_id] if entity_id else step.targets
    return step


def entry_row(entry: HistoryEntry) -> dict[str, Any]:
    """Return an entry's row, without the columns for its duplicates."""
    error, origin, steps = _short(entry.error), entry.origin, entry.steps[-MAX_STEPS:]
    run = origin and (origin.domain, origin.item_id, origin.entity_id, origin.run_id)
    body = (
        *(entry.key, entry.attempts, error, entry.letter_id, run),
        [_step_row(step, entry.at) for step in steps],
        *(entry.trigger, int(entry.has_given_key)),
    )
    # A key that Run Once has made is random. An event's own id has several parts.
    is_random = not entry.has_given_key and isinstance(entry.key, str)
    return {
        "id": entry.id,
        "operation_id": entry.operation_id,
        "scope": entry.scope,
        "outcome": entry.outcome,
        "at": entry.at,
        "updated_at": entry.updated_at,
        **search_columns(None if is_random else entry.key, entry.trigger, steps, error),
        "body": orjson.dumps(body).decode(),
    }


def duplicate_text(duplicate: Duplicate | None) -> str | None:
    """Return what the column `last_duplicate` holds."""
    return dumps(duplicate) if duplicate else None


def to_entry(row: Row[Any]) -> CountedEntry:
    """Return the entry in a row."""
    key, attempts, error, letter_id, run, steps, *newer = orjson.loads(row.body)
    trigger, has_given_key = newer or ("", True)
    entry = HistoryEntry(
        id=row.id,
        operation_id=row.operation_id,
        scope=row.scope,
        key=read_key(key),
        has_given_key=bool(has_given_key),
        trigger=trigger,
        at=row.at,
        updated_at=row.updated_at,
        outcome=row.outcome,
        attempts=attempts,
        error=error,
        letter_id=letter_id,
        origin=run
        and Origin(domain=run[0], item_id=run[1], entity_id=run[2], run_id=run[3]),
        steps=[_to_step(step, row.at) for step in steps],
    )
    last = row.last_duplicate and read(Duplicate, orjson.loads(row.last_duplicate))
    return CountedEntry(entry, row.duplicates, last)


def day_row(day: DayCounts) -> dict[str, Any]:
    """Return the row of a day's counts."""
    return {"day": day.day, "body": orjson.dumps(day.counts).decode()}


def to_day(row: Row[Any]) -> DayCounts:
    """Return the counts in a row."""
    return DayCounts(row.day, {} | orjson.loads(row.body))
