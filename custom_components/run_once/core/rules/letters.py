"""What a person can do with a dead letter."""

from dataclasses import replace

from ..model.entries import Entry
from ..model.events import CloseLetter, Hindrance, Replay
from ..model.failures import Cause, Doubt, Failure
from ..model.journal import Check, Journal
from ..model.keys import digest
from ..model.ledger import Ledger, LetterChange
from ..model.phases import Confirming, Queued
from ..model.records import Letter, Operation, Resolution, State, Verification, Work
from .breaker import BreakerState
from .commands import renewed
from .deadlines import time_limit
from .judge import Verdict, has_nothing_after, judge
from .queues import replay_seat, take_seat
from .subjects import is_replaced, take_subject
from .transitions import (
    close_letter,
    end_undone,
    expiry,
    finish,
    letter_entry,
    move,
    open_letter,
    use_breaker,
)

# A replay has its own deadline, which must leave it time to start.
MIN_REPLAY_TIME = 120
# A run that is about to wake might act before it can be stopped.
_TIME_TO_STOP = 2
# What the history says of a closed letter. `DONE` means by a later run.
_OUTCOMES = {
    Resolution.RESOLVED: "done",
    Resolution.DISCARDED: "discarded",
    Resolution.DONE: "replaced",
}


def due_time_of(letter: Letter) -> float:
    """Return when the first of the calls that a letter owes was due."""
    journal, delivery = letter.journal, letter.delivery
    times = [entry.due_at for _, entry in journal.entries() if entry.failure]
    times += [command.first_due_at for command in journal.lost_commands()]
    return min(filter(None, times), default=delivery.missed_at or delivery.received_at)


def repeated_calls(journal: Journal) -> list[str]:
    """Return the finished calls that a forced replay makes again, to keep a pair."""
    rewind = journal.open_rewind
    return rewind.calls if rewind and rewind.is_needed else []


def _operation_id(letter: Letter) -> str:
    """Return the id of the letter's operation, or an id derived from the letter."""
    return letter.operation_id or digest(letter.id)


def _find(ledger: Ledger, letter_id: str) -> Letter | Hindrance:
    if letter := open_letter(ledger, letter_id):
        return letter
    return Hindrance.CLOSED if ledger.letter(letter_id) else Hindrance.UNKNOWN


def replay(ledger: Ledger, event: Replay) -> Hindrance | None:
    """Queue a letter's work again.

    If its finished steps have been edited, the work can only start again at the claim,
    which repeats those steps.
    """
    force, verifies, resumable = event.force, event.verifies, event.resumable
    if isinstance(letter := _find(ledger, event.letter_id), Hindrance):
        return letter
    if not letter.delivery.redeliverable:
        return Hindrance.NOT_REPLAYABLE
    before = ledger.operation(_operation_id(letter))
    if (
        before
        and before.work
        and not _is_only_retrying(before, letter)
        and not _can_leave_wait(ledger, before, event)
    ):
        return Hindrance.IN_PROGRESS
    own = before.journal if before and before.letter_id == letter.id else None
    journal = (own or letter.journal).copy()
    if not resumable or journal.obstacle:
        edited = Failure("It was edited", Cause.POSTPONED)
        journal.restart(journal.as_one_failure(edited))
        journal.start = journal.start if resumable else None
    if not force and event.is_touched:
        return Hindrance.TOUCHED
    if not force and (risk := _risk(ledger, letter, journal, before, verifies)):
        return risk
    if _is_blocked_by_breaker(ledger, letter):
        return Hindrance.BREAKER
    operation = _reopen(ledger, letter, journal, before)
    work, _ = operation.open_parts()
    work.forced = force
    if verifies:
        work.policy = replace(work.policy, verification=Verification.GUIDED)
    try_again(ledger, operation, force=force)
    _queue_again(ledger, operation, letter, event.shares)
    return None


def _is_only_retrying(operation: Operation, letter: Letter) -> bool:
    """Whether an operation only waits for a retry, which a replay starts early."""
    work, _ = operation.open_parts()
    waits = operation.state is State.WAITING and operation.letter_id == letter.id
    return waits and not (work.replay or work.finishing)


def _can_leave_wait(ledger: Ledger, operation: Operation, event: Replay) -> bool:
    """Whether a replay can take over from a live run, and resume in the run's wait."""
    work, journal = operation.open_parts()
    is_exact = event.resumable and not (journal.obstacle or work.finishing)
    is_own = operation.letter_id == event.letter_id and _sleeps(operation)
    waits = journal.only_sleeps(ledger.now + _TIME_TO_STOP)
    return event.can_stop_run and is_exact and is_own and waits


def _is_blocked_by_breaker(ledger: Ledger, letter: Letter) -> bool:
    policy = letter.policy
    if policy.breaker is None:
        return False
    breaker = use_breaker(ledger, policy.breaker, policy.breaker_title)
    return breaker is None or (
        not policy.hold
        and (breaker.paused or breaker.state(ledger.now) is BreakerState.OPEN)
    )


def _reopen(
    ledger: Ledger, letter: Letter, journal: Journal, before: Operation | None
) -> Operation:
    policy = letter.policy
    if before and before.state is State.DONE:
        ledger.mark_done_since(before.id)
    return Operation(
        id=_operation_id(letter),
        scope=letter.scope,
        key=letter.key if letter.operation_id else None,
        phase=Queued(),
        token=ledger.new_token(),
        began_at=before.began_at if before else ledger.now,
        expires_at=max(expiry(policy, ledger.now), before.expires_at if before else 0),
        attempt=letter.attempts,
        fingerprint=letter.fingerprint,
        letter_id=letter.id,
        summary=letter.delivery.summary,
        journal=journal,
        work=Work(
            policy=policy if letter.operation_id else replace(policy, subject=None),
            delivery=replace(letter.delivery, id=letter.id),
            owner=ledger.instance.owner,
            arrived_at=ledger.now,
            since=ledger.now + max(MIN_REPLAY_TIME - time_limit(policy), 0),
            # An operation that is still first in its order stays first.
            seat=before.work.seat
            if before and before.work and policy.in_order
            else None,
            lands_by=letter.updated_at + policy.verify_timeout,
            replay=True,
        ),
    )


def _queue_again(
    ledger: Ledger, operation: Operation, letter: Letter, shares: str | None = None
) -> None:
    work, journal = operation.open_parts()
    take_subject(ledger, operation)
    if work.seat is None and operation.key is not None:
        take_seat(ledger, operation)
    work.seat = work.seat or replay_seat(letter.scope, shares, due_time_of(letter))
    confirming = judge(journal, work.policy) is Verdict.CONFIRM
    move(ledger, operation, Confirming() if confirming else Queued(patient=True))
    letter.retrying = letter.is_answered = True
    ledger.save_letter(letter, LetterChange.REPLAYED)


def try_again(
    ledger: Ledger, operation: Operation, *, force: bool, may_rewind: bool = True
) -> None:
    """Let all that has failed be tried again. With `force`, nothing is in doubt."""
    work, journal = operation.open_parts()

    def again(failure: Failure) -> Failure:
        doubt = Doubt.NONE if force else failure.doubt
        return Failure(failure.error, Cause.POSTPONED, doubt)

    rewind = journal.open_rewind
    is_half = rewind is not None and rewind.is_needed
    if rewind and is_half and may_rewind and (force or not rewind.calls):
        journal.run, journal.commands, is_half = rewind.run.copy(), {}, False
        journal.rewind, journal.only_cleans_up = None, False
    journal.failure = journal.failure and again(journal.failure)
    for place, entry in journal.entries():
        if not (rewind and is_half and place == rewind.place):
            entry.failure = entry.failure and again(entry.failure)
    journal.only_cleans_up &= is_half
    journal.late_by = journal.off_for = 0
    journal.had_last_try = False
    since = max(work.since, ledger.now)
    journal.commands = {
        id_: renewed(
            command,
            ledger.now,
            since + time_limit(work.policy, command.row),
            force=force,
        )
        for id_, command in journal.commands.items()
        if not command.is_undone
    }
    journal.tries, journal.check = 0, Check.OPEN
    journal.has_gap &= not force
    journal.crashes = journal.restarts = 0
    if journal.commands:
        ledger.watch_commands(operation)


def _risk(
    ledger: Ledger,
    letter: Letter,
    journal: Journal,
    before: Operation | None,
    verifies: bool,
) -> Hindrance | None:
    """Return the harm that a replay could do."""
    if letter.operation_id is None:
        # The letter is claimed as a new delivery, and the claim makes these checks.
        return None
    if letter.done_since or (before and before.state is State.DONE):
        return Hindrance.DONE_SINCE
    policy = letter.policy
    if is_replaced(ledger, policy, journal):
        return Hindrance.REPLACED
    if repeated_calls(journal):
        return Hindrance.PAIR
    if policy.safe_to_repeat:
        return None
    if before and before.journal and before.letter_id != letter.id:
        # Another operation has had the key since, and a replay would repeat its steps.
        if before.doubt:
            return Hindrance.IN_DOUBT
        if before.journal.effects:
            return Hindrance.DONE_SINCE
    can_check = verifies or policy.verification is Verification.CALLER
    return Hindrance.IN_DOUBT if journal.doubt and not can_check else None


def has_rest(letter: Letter) -> bool:
    """Whether a run would have anything to do if the failed step had happened."""
    journal = letter.journal.copy()
    if journal.failed_step() is None or journal.obstacle:
        return False
    nothing_left = has_nothing_after(journal, _answered_steps(journal))
    _settle_failed_step(journal)
    return not (journal.obstacle or (nothing_left and not journal.failures()))


def _answered_steps(journal: Journal) -> list[Entry]:
    """Return the steps in doubt, or else all the failed steps."""
    failed = [entry for _, entry in journal.entries() if entry.failure]
    return [entry for entry in failed if entry.doubt] or failed


def _settle_failed_step(journal: Journal) -> None:
    """Note that the step which a letter asks about has happened."""
    if any(entry.doubt for _, entry in journal.entries()):
        journal.settle_doubt()
    else:
        settle_all(journal)


def settle_all(journal: Journal) -> None:
    """Note that a person has dealt with the failures that a letter tells of."""
    for place, entry in list(journal.entries()):
        if entry.failure and (entry.is_urgent or not entry.is_accepted):
            journal.settle(place)
    for command in journal.lost_commands():
        del journal.commands[command.id]


def close(ledger: Ledger, event: CloseLetter) -> Hindrance | None:
    """Close a letter as resolved or discarded, or go on with the rest of its work."""
    how = event.how
    if isinstance(letter := _find(ledger, event.letter_id), Hindrance):
        return letter
    operation = ledger.operation(_operation_id(letter))
    is_own = operation is not None and operation.letter_id == letter.id
    if operation and is_own and how is not Resolution.DONE and _sleeps(operation):
        _close_in_wait(ledger, operation, how)
        return None
    rest = has_rest(letter)
    if event.resume and rest and letter.delivery.redeliverable:
        if operation and operation.work and not _is_only_retrying(operation, letter):
            return Hindrance.IN_PROGRESS
        journal = letter.journal.copy()
        _settle_failed_step(journal)
        operation = _reopen(ledger, letter, journal, operation)
        # A rewind would bring back the doubt that the person has just settled.
        try_again(ledger, operation, force=False, may_rewind=False)
        _queue_again(ledger, operation, letter)
        return None
    operation = operation if is_own else None
    if operation and operation.state is State.RUNNING:
        return Hindrance.IN_PROGRESS
    if how is Resolution.DONE and letter.retrying:
        return Hindrance.IN_PROGRESS
    # "Done" would hide that the steps after the failed step were left out.
    is_cut = rest and how is Resolution.RESOLVED
    entry = letter_entry(letter, how if is_cut else _OUTCOMES[how])
    close_letter(ledger, letter.id, how)
    if operation and operation.key is not None and how is Resolution.RESOLVED:
        finish(ledger, operation)
    elif operation and operation.journal is not None:
        operation.journal.commands = {}
        end_undone(ledger, operation)
    ledger.record(replace(entry, updated_at=ledger.now))
    return None


def _sleeps(operation: Operation) -> bool:
    """Whether an operation's run has gone past its failure, and is in a wait."""
    work, journal = operation.work, operation.journal
    return bool(work and not work.replay and journal and journal.asleep)


def _close_in_wait(ledger: Ledger, operation: Operation, how: Resolution) -> None:
    """Close the letter about a step, and let the run go on after its wait."""
    work, journal = operation.open_parts()
    close_letter(ledger, operation.letter_id, how)
    settle_all(journal)
    operation.letter_id = work.error = None
    if operation.state is State.WAITING:
        # A run that was started with the old journal must not go on.
        operation.token = ledger.new_token()
        ledger.watch_commands(operation)
    ledger.save_operation(operation)
