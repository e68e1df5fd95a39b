"""Records to rows and back, and messages to text and back."""

from collections.abc import Sequence
from dataclasses import replace
import json
from typing import Any, get_args

import orjson
from sqlalchemy import Row

from ..core.model.journal import Journal
from ..core.model.messages import Message
from ..core.model.phases import Done, GivenUp, Leased, Phase, Queued, Running, Waiting
from ..core.model.records import (
    FOREVER,
    Delivery,
    Letter,
    Operation,
    State,
    Summary,
    Work,
)
from ..core.rules.breaker import Breaker
from ..core.rules.resuming import next_review
from ..core.rules.secrecy import masker_for
from .json_records import MAX_INLINE, dumps, read, read_key
from .payload_words import payload_words
from .search import search_columns
from .values import LargeValues

type Values = dict[str, Any]

# A run with so many steps is likely to be written many times more.
_LONG_RUN = 10
_PHASES = {kind.__name__: kind for kind in get_args(Phase.__value__)}
_MESSAGES = {kind.__name__: kind for kind in get_args(Message.__value__)}


def _due_at(phase: Phase) -> float | None:
    match phase:
        case Waiting(due_at=at) | Leased(until=at):
            return at
    return None


def _give_up_at(operation: Operation) -> float | None:
    phase = operation.phase
    if operation.is_asleep:
        # A run in a wait has no deadline. This lets an index count such runs.
        return FOREVER
    if not isinstance(phase, Queued) or phase.patient:
        return None
    return at if (at := next_review(operation)) < FOREVER else None


def operation_row(operation: Operation, values: LargeValues) -> Values:
    """Return an operation's row. Its body is a list, since there may be millions."""
    phase, work = operation.phase, operation.work
    body = [
        operation.key,
        round(operation.began_at, 3),
        operation.attempt,
        operation.summary,
        phase.result if isinstance(phase, Done) else None,
        operation.fingerprint,
        operation.letter_id,
        # This id is all that a done key keeps of its journal.
        phase.entry_id if isinstance(phase, Done) else operation.journal,
        work,
        work and (type(phase).__name__, phase),
    ]
    while body[-1] is None:
        body.pop()
    journal = operation.journal if isinstance(phase, Running) else None
    is_long = journal is not None and len(journal.records) >= _LONG_RUN
    if journal is not None and is_long:
        # Last, so that a new record moves nothing else.
        body[7] = replace(journal, records=[])
        body.append(journal.records)
    seat = work.seat if work else None
    return {
        "id": operation.id,
        "state": operation.state.value,
        "expires_at": operation.expires_at,
        "owner": operation.owner,
        "queue": seat and seat.queue,
        "turn": seat and seat.turn,
        "due_at": _due_at(phase),
        "give_up_at": _give_up_at(operation),
        "token": operation.token,
        "scope": operation.scope,
        **values.columns(operation.id, body, spaced=is_long),
    }


def to_operation(row: Row[Any], values: LargeValues) -> Operation:
    """Return the operation in a whole row."""
    values.note_row(row.id, row.digests)
    body = orjson.loads(row.body) + [None] * 7
    key, began_at, attempt, summary, result, fingerprint, letter_id = body[:7]
    journal, work, open_phase, records = body[7:11]
    if records is not None:
        journal["records"] = records
    phase: Phase = GivenUp()
    if open_phase is not None:
        phase = _PHASES[open_phase[0]](**open_phase[1])
    elif row.state == State.DONE:
        phase, journal = Done(result, entry_id=journal), None
    operation = Operation(
        id=row.id,
        scope=row.scope,
        key=read_key(key),
        phase=phase,
        token=row.token,
        began_at=began_at,
        expires_at=float(row.expires_at),
        attempt=attempt,
        fingerprint=fingerprint,
        letter_id=letter_id,
        summary=Summary(*summary),
        journal=journal and read(Journal, journal, values.fetch),
        # The column has the last word, since `inherit_waiting` changes only that.
        work=work and read(Work, work | {"owner": row.owner}, values.fetch),
    )
    if row.owner is not None:
        if not (operation.work and operation.journal and open_phase):
            raise ValueError("Open work lacks a part")
        _check_trigger(operation.work.delivery)
    return operation


def _check_trigger(delivery: Delivery) -> None:
    """Raise if a saved trigger is not JSON. A large trigger is checked by digest."""
    if delivery.saved is not None and len(delivery.saved.text) <= MAX_INLINE:
        json.loads(delivery.saved.text)


def letter_row(letter: Letter, values: LargeValues) -> Values:
    """Return a letter's row."""
    return {
        "id": letter.id,
        "scope": letter.scope,
        "reason": letter.reason.value,
        "operation_id": letter.operation_id,
        "created_at": letter.created_at,
        "closed_at": letter.closed_at,
        "done_since": int(letter.done_since),
        "commands": len(letter.journal.commands) or None,
        **search_columns(
            letter.key,
            letter.delivery.trigger,
            letter.journal.records,
            letter.error,
            letter.reply,
            payload_words(letter.delivery, masker_for(letter.delivery, letter.journal)),
        ),
        **values.columns(letter.id, letter),
    }


def to_letter(row: Row[Any], values: LargeValues) -> Letter:
    """Return the letter in a whole row."""
    values.note_row(row.id, row.digests)
    data = orjson.loads(row.body) | {"done_since": bool(row.done_since)}
    letter = read(Letter, data, values.fetch)
    _check_trigger(letter.delivery)
    return letter


def breaker_row(breaker: Breaker) -> Values:
    """Return a breaker's row."""
    return {"name": breaker.name, "body": dumps(breaker)}


def to_breaker(row: Sequence[Any]) -> Breaker:
    """Return the breaker in a row."""
    return read(Breaker, orjson.loads(row[1]))


def dumps_message(message: Message) -> str:
    """Return a message as text, with all of its values."""
    return dumps([type(message).__name__, message])


def to_message(text: str) -> Message:
    """Return the message that `dumps_message` wrote."""
    kind, data = orjson.loads(text)
    message: Message = read(_MESSAGES[kind], data)
    return message
