"""The moves between an operation's states, which all the rules are made of."""

from dataclasses import replace
from typing import Any

from .breaker import MAX_BREAKERS, Breaker
from .failures import Cause, Doubt
from .ledger import Ledger, LetterChange
from .models import (
    FOREVER,
    NOBODY,
    TIMED,
    Letter,
    Operation,
    Policy,
    Reason,
    Resolution,
    State,
    Work,
)

REPLACED = "A newer command for the same subject replaced it"
TOO_LATE = "Its deadline passed"


def expiry(policy: Policy, now: float) -> float:
    """Return when a key whose attempt begins now stops meaning that operation."""
    return policy.period_end or min(now + policy.ttl, FOREVER)


def use_breaker(ledger: Ledger, name: str, title: str | None = None) -> Breaker | None:
    """Return a breaker, made on first use; none if there are too many."""
    breaker = ledger.breaker(name)
    if breaker is None and ledger.breaker_count() < MAX_BREAKERS:
        breaker = Breaker(name=name, title=title or name)
        ledger.save_breaker(breaker)
    return breaker


def counts_against_breaker(work: Work) -> bool:
    """Whether the latest failure says that the destination is in trouble."""
    if work.cause is Cause.REFUSED:
        return work.policy.safe_to_repeat
    return work.cause in (Cause.OUTAGE, Cause.DECLARED)


def count_failure(ledger: Ledger, operation: Operation) -> None:
    """Tell the breaker of the latest failure, once."""
    work, _ = operation.open_parts()
    breaker = ledger.breaker(work.policy.breaker)
    if breaker and counts_against_breaker(work):
        breaker.record_failure(ledger.now, probe=breaker.probe == operation.id)
        ledger.save_breaker(breaker)
    work.cause = None


def _leave(ledger: Ledger, operation: Operation, state: State) -> None:
    """Stop running. Every exit passes here, so none keeps the probe slot."""
    if (work := operation.work) is not None:
        work.acting = work.acted = False
        breaker = ledger.breaker(work.policy.breaker)
        if breaker and breaker.probe == operation.id:
            breaker.probe = None
            ledger.save_breaker(breaker)
    operation.state = state
    operation.owner = operation.lane = None
    operation.due_at = operation.give_up_at = None


def run(ledger: Ledger, operation: Operation) -> None:
    """Hand the operation to the caller of the claim."""
    work, _ = operation.open_parts()
    operation.state = State.RUNNING
    operation.give_up_at = None
    if work.policy.lease is None:
        operation.owner = ledger.instance.owner
        operation.lane = operation.due_at = None
    else:
        operation.owner = NOBODY
        operation.lane = TIMED
        operation.due_at = ledger.now + work.policy.lease
    ledger.save_operation(operation)


def begin_attempt(ledger: Ledger, operation: Operation) -> None:
    """Record that the operation may act from now on."""
    work, _ = operation.open_parts()
    operation.attempt += 1
    operation.began_at = ledger.now
    operation.expires_at = max(operation.expires_at, expiry(work.policy, ledger.now))
    work.tries += 1
    work.acting = True
    work.finishing = work.policy.always_finish
    work.asleep_until = None
    run(ledger, operation)


def wait(
    ledger: Ledger, operation: Operation, due_at: float, *, queued: bool = False
) -> None:
    """Leave the operation to the scheduler: for a time, or queued for its turn."""
    work, _ = operation.open_parts()
    _leave(ledger, operation, State.WAITING)
    operation.owner = ledger.instance.owner
    operation.due_at = due_at
    operation.lane = work.policy.breaker if queued else TIMED
    operation.give_up_at = work.deadline if queued else None
    ledger.save_operation(operation)


def finish(ledger: Ledger, operation: Operation, result: Any = None) -> None:
    """Record that the operation happened, and drop all that only a retry needs."""
    if (work := operation.work) is not None:
        breaker = ledger.breaker(work.policy.breaker)
        if breaker and breaker.success_is_news(operation.id, ledger.now):
            breaker.record_success(ledger.now)
            ledger.save_breaker(breaker)
    _leave(ledger, operation, State.DONE)
    close_letter(ledger, operation.letter_id, Resolution.DONE)
    operation.result = result
    operation.work = operation.progress = operation.letter_id = None
    ledger.save_operation(operation)


def drop(ledger: Ledger, operation: Operation) -> None:
    """Free the key, as if it had never been claimed."""
    _leave(ledger, operation, State.FAILED)
    ledger.delete_operation(operation.id)


def shelve(ledger: Ledger, operation: Operation) -> None:
    """End the operation as not done, leaving its letter as it is."""
    if operation.key is None:
        drop(ledger, operation)
        return
    _leave(ledger, operation, State.IN_DOUBT if operation.doubt else State.FAILED)
    operation.work = None
    ledger.save_operation(operation)


def give_up(
    ledger: Ledger, operation: Operation, reason: Reason, why: str | None = None
) -> None:
    """End the operation as a dead letter."""
    count_failure(ledger, operation)
    write_letter(ledger, operation, reason, why)
    shelve(ledger, operation)


def write_letter(
    ledger: Ledger, operation: Operation, reason: Reason, why: str | None = None
) -> None:
    """Make the operation's letter, or bring the open one up to date."""
    work, progress = operation.open_parts()
    letter = open_letter(ledger, operation.letter_id)
    # Whoever asked for a replay must hear that it failed.
    news = letter is None or work.replay
    work.replay = False
    if letter is None:
        letter = Letter(
            id=work.delivery.id,
            scope=operation.scope,
            key=None,
            operation_id=None,
            reason=reason,
            error="",
            instance=ledger.instance.name,
            created_at=ledger.now,
            updated_at=ledger.now,
            policy=work.policy,
            delivery=work.delivery,
            progress=progress,
        )
    if operation.key is not None:
        letter.key, letter.operation_id = operation.key, operation.id
        letter.reason = Reason.IN_DOUBT if progress.doubt is not Doubt.NONE else reason
    letter.error = ". ".join(text.rstrip(".") for text in (why, work.error) if text)
    letter.attempts = operation.attempt
    letter.updated_at = ledger.now
    letter.fingerprint = operation.fingerprint
    letter.policy, letter.progress = work.policy, progress
    if work.delivery.saved or not letter.delivery.saved:
        letter.delivery = work.delivery
    operation.letter_id = letter.id
    ledger.save_letter(letter, LetterChange.MADE if news else None)


def open_letter(ledger: Ledger, letter_id: str | None) -> Letter | None:
    """Return a letter if it is open."""
    letter = ledger.letter(letter_id) if letter_id else None
    return letter if letter and letter.closed_at is None else None


def close_letter(ledger: Ledger, letter_id: str | None, how: Resolution) -> None:
    """Close a letter if it is open, and drop its payload."""
    if letter := open_letter(ledger, letter_id):
        letter.closed_at = letter.updated_at = ledger.now
        letter.resolution = how
        letter.delivery = replace(letter.delivery, saved=None, payload=None)
        ledger.save_letter(letter, LetterChange.CLOSED)
