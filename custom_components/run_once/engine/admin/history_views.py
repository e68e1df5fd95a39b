"""The history's entries as an administrator sees them."""

from typing import Any

from ...core.catalog.step_names import name_of, targets_of
from ...core.model.history import CountedEntry, Duplicate, HistoryEntry, StepRecord
from ...store import Transaction
from ...store.history import open_operation_of
from .views import iso, operation_view, plain_key


def duplicate_view(duplicate: Duplicate) -> dict[str, Any]:
    """Return when an event was stopped, why, and until when."""
    return {
        "at": iso(duplicate.at),
        "trigger": duplicate.trigger or None,
        "why": duplicate.why.value,
        "until": iso(duplicate.until),
    }


def _step_view(step: StepRecord) -> dict[str, Any]:
    return {
        "name": name_of(step),
        "alias": step.alias,
        "targets": targets_of(step),
        "attempt": step.attempt,
        "place": step.place,
        "action": step.action,
        "result": step.result,
        "at": iso(step.at),
        "error": step.error,
    }


def _waiting(tx: Transaction, entry: HistoryEntry) -> dict[str, Any] | None:
    """Return what an entry's operation waits for, if it is still open."""
    if (operation := open_operation_of(tx, entry)) is None:
        return None
    view, (_, journal) = operation_view(operation), operation.open_parts()
    awaited = (command for command in journal.commands.values() if command.is_pending)
    return {
        "waits_for": view["waits_for"],
        "targets": sorted({command.entity_id for command in awaited}),
        "due_at": view["due_at"],
        # A run that is on time gives up on nothing.
        "deadline": view["deadline"] if view["state"] == "waiting" else None,
    }


def entry_view(tx: Transaction, counted: CountedEntry) -> dict[str, Any]:
    """Return a history entry."""
    entry, origin, last = counted.entry, counted.entry.origin, counted.last_duplicate
    return {
        "id": entry.id,
        "scope": entry.scope,
        "key": plain_key(entry.key),
        "key_given": entry.has_given_key,
        "trigger": entry.trigger or None,
        "at": iso(entry.at),
        "updated_at": iso(entry.updated_at),
        "outcome": entry.outcome,
        "waiting": _waiting(tx, entry),
        "attempts": entry.attempts,
        "duplicates": counted.duplicates,
        "last_duplicate": last and duplicate_view(last),
        "error": entry.error,
        "dead_letter": entry.letter_id,
        "origin": origin
        and {
            name: getattr(origin, name)
            for name in ("domain", "item_id", "entity_id", "run_id")
        },
        "steps": list(map(_step_view, entry.steps)),
    }
