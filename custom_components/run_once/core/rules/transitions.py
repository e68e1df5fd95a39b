"""Basic changes to an operation, its letter and its breaker, used by all rules."""

from dataclasses import replace
from typing import Any

from ..catalog.kinds import Kind
from ..model.failures import Cause, Failure
from ..model.history import HistoryEntry
from ..model.journal import Journal
from ..model.keys import digest
from ..model.ledger import Ledger, LetterChange
from ..model.phases import Confirming, Done, GivenUp, Leased, Phase, Running
from ..model.records import FOREVER, Letter, Operation, Policy, Reason, Resolution
from .breaker import MAX_BREAKERS, Breaker
from .cooldowns import end_needless_cooldown
from .folding import fold_for_room
from .help_given import help_given
from .letter_errors import is_news, letter_error, opening_of
from .queues import keeps_order
from .secrecy import drop_data
from .urgency import is_urgent

TOO_LATE = "Its deadline passed"


def expiry(policy: Policy, now: float) -> float:
    """Return when a key whose attempt begins now stops meaning that operation."""
    return policy.period_end or min(now + policy.ttl, FOREVER)


def use_breaker(ledger: Ledger, name: str, title: str | None = None) -> Breaker | None:
    """Return a breaker, made on first use; none if there are too many."""
    breaker = ledger.breaker(name)
    if breaker is None and ledger.breaker_count() < MAX_BREAKERS:
        breaker = Breaker(name=name, title=title or name)
    if breaker is not None and breaker.note_use(ledger.now):
        ledger.save_breaker(breaker)
    return breaker


def breaker_of(ledger: Ledger, operation: Operation) -> Breaker | None:
    """Return the breaker that an open operation has asked for."""
    name = operation.work.policy.breaker if operation.work else None
    return ledger.breaker(name) if name else None


def count_failure(ledger: Ledger, operation: Operation) -> None:
    """Tell the operation's breaker that its destination is in trouble."""
    if breaker := breaker_of(ledger, operation):
        breaker.record_failure(ledger.now, probe=breaker.probe == operation.id)
        ledger.save_breaker(breaker)


def move(
    ledger: Ledger,
    operation: Operation,
    phase: Phase,
    outcome: str | None = None,
    why: str | None = None,
) -> None:
    """Put an operation in a phase, and tell the history. Every change passes here."""
    operation.phase = phase
    if not isinstance(phase, Running | Leased):
        breaker = breaker_of(ledger, operation)
        if breaker and breaker.probe == operation.id:
            breaker.probe = None
            ledger.save_breaker(breaker)
        record(ledger, operation, outcome or operation.state, why)
    if isinstance(phase, Confirming) and operation.work is not None:
        operation.work.seat = None
    if isinstance(phase, GivenUp):
        end_needless_cooldown(ledger, operation)
        drop_unneeded_data(ledger, operation)
    if isinstance(phase, Done | GivenUp):
        operation.work = None
    if isinstance(phase, Done):
        operation.journal = operation.letter_id = None
    ledger.save_operation(operation)


def drop_unneeded_data(ledger: Ledger, operation: Operation) -> None:
    """Drop the data of an operation that was given up, unless a replay may need it."""
    if operation.journal is not None and own_letter(ledger, operation) is None:
        source = operation.work or ledger.letter(operation.letter_id or "")
        drop_data(operation.journal, may_go_on=not (source and source.policy.own_key))


def record(
    ledger: Ledger, operation: Operation, outcome: str, why: str | None = None
) -> None:
    """Write an operation's entry in the history."""
    if operation.journal is not None:
        ledger.record(entry_of(ledger, operation, outcome, why))


def entry_of(
    ledger: Ledger, operation: Operation, outcome: str, why: str | None = None
) -> HistoryEntry:
    """Return the history's entry for an operation that has a journal."""
    journal = operation.journal
    assert journal is not None
    letter = ledger.letter(operation.letter_id) if operation.letter_id else None
    source = operation.work or letter
    error = why or (operation.work.error if operation.work else None)
    return HistoryEntry(
        id=journal.idempotency_key,
        operation_id=operation.id,
        scope=operation.scope,
        key=operation.key,
        has_given_key=source is None or source.policy.has_given_key,
        trigger=source.delivery.trigger if source else "",
        at=source.delivery.received_at if source else operation.began_at,
        updated_at=ledger.now,
        outcome=str(outcome),
        attempts=operation.attempt,
        error=None if outcome == "done" else error,
        letter_id=operation.letter_id,
        origin=source.delivery.origin if source else None,
        steps=list(journal.records),
    )


def letter_entry(letter: Letter, outcome: str) -> HistoryEntry:
    """Return the history's entry for a letter that has no operation."""
    return HistoryEntry(
        id=letter.journal.idempotency_key,
        operation_id=letter.operation_id,
        scope=letter.scope,
        key=letter.key,
        has_given_key=letter.policy.has_given_key,
        trigger=letter.delivery.trigger,
        at=letter.delivery.received_at,
        updated_at=letter.updated_at,
        outcome=str(outcome),
        attempts=letter.attempts,
        error=letter.error,
        letter_id=letter.id,
        origin=letter.delivery.origin,
        steps=list(letter.journal.records),
    )


def finish(
    ledger: Ledger, operation: Operation, result: Any = None, outcome: str | None = None
) -> None:
    """Record that the operation happened, and drop all that only a resume needs."""
    if letter := own_letter(ledger, operation):
        close_letter(ledger, letter.id, Resolution.DONE)
    if outcome is None and (counts := help_given(operation)):
        ledger.count_help(counts)
    move(ledger, operation, Done(result, operation.entry_id), outcome)


def count_success(ledger: Ledger, operation: Operation) -> None:
    """Tell the operation's breaker that its destination works."""
    breaker = breaker_of(ledger, operation)
    if breaker and breaker.success_is_news(operation.id, ledger.now):
        breaker.record_success(ledger.now)
        ledger.save_breaker(breaker)


def drop(ledger: Ledger, operation: Operation, outcome: str = "released") -> None:
    """Free the key, so that a later delivery can claim the key again."""
    own_key = operation.work is not None and operation.work.policy.own_key
    move(ledger, operation, GivenUp(), outcome)
    # Keep the row of an own key, so that a late message cannot open it again.
    if not own_key:
        ledger.delete_operation(operation.id)


def end_undone(
    ledger: Ledger,
    operation: Operation,
    outcome: str | None = None,
    why: str | None = None,
) -> None:
    """End the operation as not done, without changing its dead letter."""
    move(ledger, operation, GivenUp(), outcome, why)
    if operation.key is None:
        ledger.delete_operation(operation.id)


def give_up(
    ledger: Ledger, operation: Operation, reason: Reason, why: str | None = None
) -> None:
    """End the operation as a dead letter. A full scope only counts the operation."""
    work, journal = operation.open_parts()
    if journal.needs_no_letter and journal.run is not None and journal.run.ended:
        journal.drop_failed_steps()
        if journal.commands:
            move(ledger, operation, Confirming())
        else:
            finish(ledger, operation, work.result)
        return
    if letter := write_letter(ledger, operation, reason, why, retrying=False):
        end_undone(ledger, operation, letter.reason, letter.error)
        return
    error = work.error or why or ""
    fold_for_room(ledger, operation.scope, work.delivery, error)
    outcome = Reason.IN_DOUBT if journal.doubt else reason
    # Its steps hold the event's data. The key needs only to know what may have acted.
    failure = Failure(error, Cause.POSTPONED, journal.doubt)
    journal.restart(journal.as_one_failure(failure))
    journal.start = None
    end_undone(ledger, operation, outcome, error)


def _has_late_step(journal: Journal) -> bool:
    return any(failure.cause is Cause.EXPIRED for failure in journal.failures())


def write_letter(
    ledger: Ledger,
    operation: Operation,
    reason: Reason,
    why: str | None = None,
    *,
    retrying: bool = True,
) -> Letter | None:
    """Make the operation's letter if there is room, or bring its own up to date."""
    work, journal = operation.open_parts()
    if retrying and journal.needs_no_letter:
        close_own_letter(ledger, operation)
        return None
    letter = own_letter(ledger, operation) or open_letter(
        ledger, _letter_id(ledger, operation)
    )
    if letter is None and work.delivery.no_room:
        return None
    urgent = is_urgent(journal, work.policy)
    opening = opening_of(operation, letter, why)
    error = letter_error(journal, opening)
    # Whoever asked for a replay must hear that it failed.
    news = letter is None or work.replay or is_news(letter, journal, error, urgent)
    work.replay = False
    if letter is None:
        letter = Letter(
            id=_letter_id(ledger, operation),
            scope=operation.scope,
            key=None,
            operation_id=None,
            reason=reason,
            error=error,
            instance=ledger.instance.name,
            created_at=ledger.now,
            updated_at=ledger.now,
            policy=work.policy,
            delivery=work.delivery,
            journal=journal,
        )
    elif reason is Reason.EXPIRED and not news and not _has_late_step(journal):
        # Running out of retries does not change why it failed.
        reason = letter.reason if letter.reason is not Reason.IN_DOUBT else reason
    if operation.key is not None:
        if letter.operation_id and letter.operation_id != operation.id:
            # Closing the letter will not reach the operation that had the letter.
            older = ledger.operation(letter.operation_id)
            if older and older.journal and older.work is None:
                drop_data(older.journal, may_go_on=True)
                ledger.save_operation(older)
        letter.key, letter.operation_id = operation.key, operation.id
        letter.reason = Reason.IN_DOUBT if journal.doubt else reason
    if letter.error not in error:
        letter.first_error = letter.first_error or letter.error
    letter.error, letter.retrying, letter.is_urgent = error, retrying, urgent
    letter.opening, letter.is_answered = opening, False
    letter.attempts, letter.fingerprint = operation.attempt, operation.fingerprint
    # Alerts tell of a letter again when this time moves.
    letter.updated_at = ledger.now if news else letter.updated_at
    letter.policy, letter.journal = work.policy, journal
    if work.delivery.saved or not letter.delivery.saved:
        letter.delivery = work.delivery
    if work.fell_back:
        letter.fell_back_for = journal.idempotency_key
    operation.letter_id = letter.id
    ledger.save_letter(letter, LetterChange.MADE if news else None)
    return letter


def _letter_id(ledger: Ledger, operation: Operation) -> str:
    """Return the id for a new letter. Failed settings of an entity share a letter."""
    work, journal = operation.open_parts()
    lost = journal.lost_commands()
    if (
        lost
        and not journal.failures()
        and all(command.kind is Kind.SETTING for command in lost)
    ):
        entity_ids = sorted({command.entity_id for command in lost})
        shared = open_letter(ledger, id_ := digest((operation.scope, entity_ids)))
        # A newer setting does not stand for the other work that a letter may hold.
        if shared is None or not shared.journal.failures():
            return id_
    return work.delivery.id


def open_letter(ledger: Ledger, letter_id: str | None) -> Letter | None:
    """Return the open letter with this id, if any."""
    letter = ledger.letter(letter_id) if letter_id else None
    return letter if letter and letter.closed_at is None else None


def own_letter(ledger: Ledger, operation: Operation) -> Letter | None:
    """Return an operation's open letter, unless a newer operation owns the letter."""
    letter = open_letter(ledger, operation.letter_id)
    return letter if letter and letter.operation_id in (None, operation.id) else None


def close_own_letter(ledger: Ledger, operation: Operation) -> None:
    """Close the letter of an operation that goes on, and needs no person now."""
    if letter := own_letter(ledger, operation):
        close_letter(ledger, letter.id, Resolution.DONE)
    operation.letter_id = None


def close_letter(ledger: Ledger, letter_id: str | None, how: Resolution) -> None:
    """Close an open letter, and drop its payload."""
    if letter := open_letter(ledger, letter_id):
        letter.closed_at = letter.updated_at = ledger.now
        letter.resolution, letter.retrying = how, False
        letter.delivery = replace(letter.delivery, saved=None, payload=None)
        letter.journal = replace(
            letter.journal, start=None, run=None, commands={}, rewind=None, switched={}
        )
        if failure := letter.journal.failure:
            letter.journal.failure = replace(failure, reply="")
        ledger.save_letter(letter, LetterChange.CLOSED)


def note_queue_moved(
    ledger: Ledger, operation: Operation, not_before: float, age: float = 0
) -> None:
    """Tell an operation's queue that an attempt began or ended `age` seconds ago."""
    work, _ = operation.open_parts()
    if work.seat is not None:
        queue = ledger.queue(work.seat.queue)
        wait_until = not_before if keeps_order(work.seat) else 0
        queue.opens_at = max(queue.opens_at, wait_until, ledger.now - age)
        ledger.save_queue(queue)
