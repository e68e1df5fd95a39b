"""Records as actions, events and the card show them."""

import json
from typing import Any

from homeassistant.util import dt as dt_util

from ...core.model.journal import Journal
from ...core.model.keys import Key
from ...core.model.phases import Confirming, Done, Queued, Waiting
from ...core.model.records import FOREVER, Delivery, Letter, Operation
from ...core.redaction import mask, redact, without_quotes
from ...core.rules.breaker import Breaker
from ...core.rules.deadlines import deadline
from ...core.rules.letters import has_rest, repeated_calls
from ...core.rules.queues import in_outage, keeps_order
from ...core.rules.secrecy import masker_for
from ...runs.config.triggers import event_data, to_text, trigger_of
from ...runs.gate import snapshot


def iso(timestamp: float | None) -> str | None:
    """Return a time as text, or None for a time that is unset or never comes."""
    if timestamp is None or timestamp >= FOREVER:
        return None
    return dt_util.utc_from_timestamp(timestamp).isoformat()


def plain_key(key: Key | None) -> str | list[str] | None:
    """Return a key in a form that JSON can hold."""
    return list(key) if isinstance(key, tuple) else key


def public_key(key: Key | None) -> str | list[str] | None:
    """Return a key that is safe for the recorder. A feed's key holds a URL."""
    return list(map(redact, key)) if isinstance(key, tuple) else key and redact(key)


def _origin(delivery: Delivery) -> dict[str, Any] | None:
    if (origin := delivery.origin) is None:
        return None
    return {
        "domain": origin.domain,
        "item_id": origin.item_id,
        "entity_id": origin.entity_id,
        "run_id": origin.run_id,
    }


def payload_of(delivery: Delivery) -> Any:
    """Return the claim's payload, or else the data that the trigger delivered."""
    if delivery.saved is None:
        return delivery.payload
    variables = snapshot.restore(delivery.saved)
    # A webhook's digest only stands in for its body.
    if delivery.payload not in (None, trigger_of(variables).get("digest")):
        return delivery.payload
    return json.loads(to_text(event_data(variables)))


def public_letter(letter: Letter) -> dict[str, Any]:
    """Return the fields of a letter that every user may see."""
    origin = letter.delivery.origin
    return {
        "id": letter.id,
        "scope": letter.scope,
        "key": public_key(letter.key),
        "reason": letter.reason.value,
        "error": without_quotes(letter.error),
        "attempts": letter.attempts,
        "urgent": letter.is_urgent,
        "entity_id": origin.entity_id if origin else None,
    }


def _failed_step(journal: Journal) -> dict[str, str] | None:
    if (failed := journal.failed_step()) is not None:
        place, entry = failed
        return {"place": place, "action": entry.action or entry.type}
    lost = journal.lost_commands()
    return {"place": lost[0].place, "action": lost[0].action} if lost else None


def _waits_for(operation: Operation) -> str | None:
    work, journal = operation.open_parts()
    match operation.phase:
        case Waiting():
            return "retry"
        case Queued() if in_outage(work.seat):
            return "outage"
        case Queued(patient=patient):
            return "turn" if patient or keeps_order(work.seat) else "breaker"
        case Confirming():
            return "entity"
    return "wait" if journal.asleep else None


def _next_time(operation: Operation) -> float | None:
    """Return when an operation goes on by itself, if that is known."""
    _, journal = operation.open_parts()
    if isinstance(operation.phase, Waiting):
        return operation.phase.due_at
    return journal.asleep.ends_at if journal.asleep else None


def letter_view(letter: Letter) -> dict[str, Any]:
    """Return a letter for an administrator."""
    masked = masker_for(letter.delivery, letter.journal).data
    return public_letter(letter) | {
        "key": plain_key(letter.key),
        "error": mask(letter.error),
        "first_error": mask(letter.first_error),
        "reply": mask(letter.reply),
        "step": _failed_step(letter.journal),
        "retrying": letter.retrying,
        "not_kept": letter.not_kept,
        "has_rest": has_rest(letter),
        "repeats": repeated_calls(letter.journal),
        "created_at": iso(letter.created_at),
        "updated_at": iso(letter.updated_at),
        "instance": letter.instance,
        "origin": _origin(letter.delivery),
        "replayable": letter.delivery.saved is not None,
        "payload": masked(payload_of(letter.delivery)),
    }


def operation_view(operation: Operation) -> dict[str, Any]:
    """Return the record of a key for an administrator."""
    view: dict[str, Any] = {
        "scope": operation.scope,
        "key": plain_key(operation.key),
        "state": operation.state.value,
        "attempt": operation.attempt,
        "began_at": iso(operation.began_at),
        "expires_at": iso(operation.expires_at),
        "result": operation.phase.result if isinstance(operation.phase, Done) else None,
        "dead_letter": operation.letter_id,
        "checkpoints": operation.journal.checkpoints if operation.journal else [],
    }
    if (work := operation.work) is not None:
        phase = operation.phase
        view |= {
            "origin": _origin(work.delivery),
            "breaker": work.policy.breaker,
            "queued": isinstance(phase, Queued),
            "waits_for": _waits_for(operation),
            "due_at": iso(_next_time(operation)),
            "deadline": iso(deadline(operation)),
            "error": mask(work.error),
        }
    return view


def breaker_view(breaker: Breaker, now: float) -> dict[str, Any]:
    """Return the fields of a breaker that every user may see."""
    return {
        "state": breaker.state(now).value,
        "failures": breaker.failures,
        "can_proceed": breaker.can_proceed(now),
        "next_probe": iso(breaker.next_probe),
        "paused": breaker.paused,
    }
