"""Decides whether an operation that has its key may act now."""

from collections.abc import Callable

from ..model.journal import Check
from ..model.ledger import Ledger
from ..model.messages import Answer, Fence, Outcome
from ..model.phases import Leased, Queued, Running
from ..model.records import Operation, Reason, Seat, Verification
from .deadlines import deadline, excuse_cooldown, is_too_late, lateness
from .folding import CANNOT_WAIT
from .judge import Verdict, judge
from .queues import breaker_queue, excuse_wait, keeps_order, turn_at
from .subjects import end_replaced, is_replaced
from .transitions import (
    TOO_LATE,
    drop,
    end_undone,
    expiry,
    give_up,
    move,
    note_queue_moved,
    own_letter,
    use_breaker,
    write_letter,
)

# Returns an answer if it has queued or ended the operation, and none if it may act.
type Obstacle = Callable[[Ledger, Operation], Answer | None]


def admit(ledger: Ledger, operation: Operation) -> Answer:
    """Start an attempt, unless a deadline, queue, breaker or newer command forbids."""
    work, journal = operation.open_parts()
    policy = work.policy
    # A check harms nothing, and clean-up must not be held up.
    checking = judge(journal, policy) is Verdict.CHECK
    # A restart must not stop a run that would have gone on without it.
    continuing = journal.must_resume and not (journal.failures() or work.replay)
    if not (checking or work.finishing):
        for obstacle in _OF_ANY_RUN if continuing else _OF_AN_ATTEMPT:
            if answer := obstacle(ledger, operation):
                return answer
    if (wait := journal.asleep) and wait.ends_at:
        journal.off_for = max(journal.off_for, ledger.now - wait.ends_at)
    answer = Answer(
        outcome=Outcome.CLAIMED,
        key=operation.key,
        fence=Fence(operation.id, operation.token),
        late_by=lateness(operation, ledger.now),
        since=work.since,
        verify_first=policy.verification is Verification.CALLER
        and bool(operation.attempt or journal.doubt),
        lands_within=min(max(work.lands_by - ledger.now, 0), policy.verify_timeout),
        resumed=work.finishing,
        began_at=operation.began_at,
    )
    if not checking:
        journal.check = Check.OPEN
    if not (checking or continuing):
        _begin_attempt(ledger, operation)
    answer.attempt, answer.journal = operation.attempt, journal.copy()
    lease = policy.lease
    move(ledger, operation, Running() if lease is None else Leased(ledger.now + lease))
    return answer


def admit_resend(ledger: Ledger, operation: Operation) -> bool:
    """Whether a command may be sent again. As for a run that goes on, no queue counts.

    The command has a deadline of its own, which its review has checked.
    """
    work = operation.work
    return work is None or work.finishing or not newer_command(ledger, operation)


def _begin_attempt(ledger: Ledger, operation: Operation) -> None:
    work, _ = operation.open_parts()
    operation.attempt += 1
    operation.began_at = ledger.now
    operation.expires_at = max(operation.expires_at, expiry(work.policy, ledger.now))
    work.finishing = work.policy.always_finish
    if work.policy.min_interval:
        note_queue_moved(ledger, operation, ledger.now + work.policy.min_interval)


def newer_command(ledger: Ledger, operation: Operation) -> Answer | None:
    """End an operation whose subject has had a newer command."""
    work, journal = operation.open_parts()
    if not is_replaced(ledger, work.policy, journal):
        return None
    end_replaced(ledger, operation)
    return Answer(outcome=Outcome.EXPIRED, key=operation.key)


def too_late(ledger: Ledger, operation: Operation) -> Answer | None:
    """End an operation whose deadline has passed, or leave it only its clean-up."""
    excuse_wait(ledger, operation)
    if ledger.now < (last := deadline(operation)):
        return None
    if not is_too_late(operation, ledger.now):
        operation.open_parts()[1].only_cleans_up = True
        return None
    # Even with a limit of zero, a new event has its first attempt.
    if ledger.now == last:
        return None
    give_up(ledger, operation, Reason.EXPIRED, TOO_LATE)
    return Answer(outcome=Outcome.EXPIRED, key=operation.key)


def cannot_wait(ledger: Ledger, operation: Operation) -> Answer:
    """End an operation that may not act now, and whose scope is full."""
    give_up(ledger, operation, Reason.REJECTED, CANNOT_WAIT)
    return Answer(outcome=Outcome.FULL, key=operation.key)


def _wait_for_queue_turn(ledger: Ledger, operation: Operation) -> Answer | None:
    """Queue an operation that would overtake or too closely follow another."""
    work, _ = operation.open_parts()
    delivery = work.delivery
    if not keeps_order(work.seat) or not (delivery.redeliverable or delivery.no_room):
        return None
    # Only a stored operation is counted in its queue.
    ledger.save_operation(operation)
    if (at := turn_at(ledger, operation)) is not None and at <= ledger.now:
        return None
    if delivery.no_room:
        return cannot_wait(ledger, operation)
    move(ledger, operation, Queued(patient=not operation.attempt))
    return Answer(outcome=Outcome.QUEUED, key=operation.key, waiting=True)


def _breaker(ledger: Ledger, operation: Operation) -> Answer | None:
    """Hold or reject an operation whose breaker is open or paused."""
    work, journal = operation.open_parts()
    policy = work.policy
    # A call that a run owes must not hold up what follows its wait, such as an "off".
    if policy.breaker is None or (journal.asleep and not work.replay):
        return None
    breaker = use_breaker(ledger, policy.breaker, policy.breaker_title)
    if breaker is None or (breaker.probe == operation.id and not breaker.paused):
        return None
    if breaker.can_proceed(ledger.now):
        if breaker.opened_at is not None:
            breaker.take_probe(operation.id, ledger.now)
            ledger.save_breaker(breaker)
        return None

    held = (policy.hold or work.replay) and work.delivery.redeliverable
    why = f"The breaker {breaker.title} is {'paused' if breaker.paused else 'open'}"
    if held or (work.delivery.redeliverable and not breaker.paused):
        if not (held or own_letter(ledger, operation)):
            write_letter(ledger, operation, Reason.REJECTED, why)
        excuse_cooldown(operation, breaker)
        work.seat = work.seat or Seat(breaker_queue(breaker.name), work.arrived_at)
        move(ledger, operation, Queued(patient=work.replay), why=why)
    elif policy.lease is None:
        give_up(ledger, operation, Reason.REJECTED, why)
    elif operation.attempt or operation.letter_id:
        end_undone(ledger, operation)
    else:
        # The caller of a detached claim hears the refusal, and owns the retry.
        drop(ledger, operation, Reason.REJECTED)
    return Answer(
        outcome=Outcome.PAUSED if breaker.paused else Outcome.BREAKER_OPEN,
        key=operation.key,
        # Sent again, an event with no id would be a second operation.
        waiting=held or policy.own_key,
        retry_after=max((breaker.next_probe or 0) - ledger.now, 0) or None,
    )


_OF_ANY_RUN: tuple[Obstacle, ...] = (newer_command, too_late)
_OF_AN_ATTEMPT: tuple[Obstacle, ...] = (*_OF_ANY_RUN, _wait_for_queue_turn, _breaker)
