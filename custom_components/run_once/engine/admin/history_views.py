"""The history's entries as an administrator sees them."""

from typing import Any

from ...core.catalog.step_names import name_of, targets_of
from ...core.model.history import CountedEntry, Duplicate, StepRecord
from ...core.model.phases import Queued
from ...core.model.records import Operation
from ...core.redaction import mask
from ...core.rules.commands import next_review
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
        "error": mask(step.error),
    }


def _turn_time(tx: Transaction, operation: Operation) -> float | None:
    """Return the next time of work that waits for a queue, a breaker or a device."""
    work, journal = operation.open_parts()
    times = [next_review(command, tx.now) for command in journal.commands.values()]
    if not isinstance(operation.phase, Queued) or work.seat is None:
        return min(filter(None, times), default=None)
    breaker = tx.breaker(work.policy.breaker) if work.policy.breaker else None
    probe_at = breaker.next_probe if breaker else None
    at = max(tx.queue(work.seat.queue).opens_at, probe_at or 0)
    return at if at > tx.now else None


def waiting_view(tx: Transaction, operation: Operation) -> dict[str, Any]:
    """Return what an open operation waits for, and until when."""
    view, (_, journal) = operation_view(operation), operation.open_parts()
    awaited = (command for command in journal.commands.values() if command.is_pending)
    return {
        "waits_for": view["waits_for"],
        "targets": sorted({command.entity_id for command in awaited}),
        "due_at": view["due_at"] or iso(_turn_time(tx, operation)),
        # A run that is on time gives up on nothing.
        "deadline": view["deadline"] if view["state"] == "waiting" else None,
    }


def entry_view(tx: Transaction, counted: CountedEntry) -> dict[str, Any]:
    """Return a history entry."""
    entry, origin, last = counted.entry, counted.entry.origin, counted.last_duplicate
    operation = open_operation_of(tx, entry)
    return {
        "id": entry.id,
        "scope": entry.scope,
        "key": plain_key(entry.key),
        "key_given": entry.has_given_key,
        "trigger": entry.trigger or None,
        "at": iso(entry.at),
        "updated_at": iso(entry.updated_at),
        "outcome": entry.outcome,
        "waiting": operation and waiting_view(tx, operation),
        "attempts": entry.attempts,
        "duplicates": counted.duplicates,
        "last_duplicate": last and duplicate_view(last),
        "error": mask(entry.error),
        "dead_letter": entry.letter_id,
        "origin": origin
        and {
            name: getattr(origin, name)
            for name in ("domain", "item_id", "entity_id", "run_id")
        },
        "steps": list(map(_step_view, entry.steps)),
    }
