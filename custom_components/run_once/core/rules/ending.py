"""Decides what follows an attempt: done, another attempt, or a dead letter."""

from dataclasses import replace
from typing import Any

from ..model.commands import End
from ..model.events import ExtendLease, Misjudged
from ..model.failures import Cause, Doubt, Failure
from ..model.history import HistoryEntry
from ..model.journal import Check, Journal
from ..model.ledger import Ledger
from ..model.messages import Ending, Fence, How, Progress, Request
from ..model.phases import Confirming, Done, Leased, Waiting
from ..model.records import (
    FOREVER,
    Operation,
    Policy,
    Reason,
    State,
    Verification,
    Work,
)
from .cancelling import end_cancelled, end_switched_off, stop_commands
from .cooldowns import end_needless_cooldown
from .judge import Verdict, final_failures, judge, may_repeat, restarts_at_claim
from .obeying import unavailable
from .opening import open_late
from .queues import in_outage
from .retries import (
    SHORT_DELAY,
    counts_against_breaker,
    quick_retries,
    retry,
    wait_until,
)
from .subjects import REPLACED, end_replaced, is_replaced
from .transitions import (
    close_own_letter,
    count_failure,
    count_success,
    drop,
    end_undone,
    finish,
    give_up,
    move,
    note_queue_moved,
    own_letter,
    write_letter,
)

_UNWANTED = (How.REPLACED, How.SWITCHED_OFF, How.TIMED_OUT)
_CUT_OFF = Failure("The run was cut off", Cause.POSTPONED)
_BROKE_OFF = Failure(
    "The start failed or was cut off, or the duration is not valid, so the stop ran at "
    "once. The trace of the first run shows why",
    Cause.DECLARED,
    Doubt.PARTIAL,
)
# Through a shorter wait, a letter that is being replayed stays until the run ends.
_LONG_WAIT = 30
_UNSAVED = "Its trigger could not be saved, so it cannot be replayed"


def running(ledger: Ledger, fence: Fence) -> Operation | None:
    """Return the operation if the attempt that the fence names is still running."""
    operation = ledger.operation(fence.operation_id)
    if operation is None or operation.token != fence.token:
        return None
    end_lapsed_lease(ledger, operation)
    return operation if operation.state is State.RUNNING else None


def note_progress(ledger: Ledger, progress: Progress) -> bool:
    """Store how far a run has got. Return false if its attempt has been replaced."""
    open_late(ledger, progress.opening)
    if (operation := running(ledger, progress.fence)) is None:
        return False
    work, stored = operation.open_parts()
    if progress.journal.serial <= stored.serial:
        return True
    operation.journal = journal = progress.journal.copy()
    _note_run(work, progress)
    # A person must not have to wait for the end of a long run to hear of these.
    lost = final_failures(journal, work.policy) if journal.asleep else []
    lost += [command.failure for command in journal.lost_commands() if command.failure]
    if lost:
        work.error = lost[0].error
        write_letter(ledger, operation, Reason.FAILED)
    elif (journal.needs_no_letter or not journal.failures()) and (
        stored.lost_commands() or _waits_long_after_acting(journal, ledger.now)
    ):
        # What the letter was about has been done, however long the run still waits.
        close_own_letter(ledger, operation)
        work.replay = False
    ledger.save_operation(operation)
    return True


def _waits_long_after_acting(journal: Journal, now: float) -> bool:
    return journal.may_have_acted and journal.only_sleeps(now + _LONG_WAIT)


def _note_run(work: Work, report: Progress | Ending) -> None:
    work.policy = report.policy or work.policy
    if report.origin is not None:
        work.delivery = replace(work.delivery, origin=report.origin)


def end(ledger: Ledger, ending: Ending) -> bool:
    """Record how an attempt ended. Return false if the attempt has been replaced."""
    open_late(ledger, ending.opening)
    if (operation := running(ledger, ending.fence)) is None:
        return _end_late(ledger, ending)
    work, journal = operation.open_parts()
    _note_run(work, ending)
    if ending.journal is not None:
        operation.journal = journal = ending.journal.copy()
        journal.crashes = 0
    elif ending.failure is not None:
        doubt = max(journal.doubt, ending.failure.doubt)
        journal.restart(replace(ending.failure, doubt=doubt))
    # The end of a stopped run may come before the news of its switch-off.
    work.fell_back |= ending.how is How.SWITCHED_OFF and not journal.went_off
    not_before = ending.called_at + work.policy.min_interval
    note_queue_moved(ledger, operation, not_before, ending.age)
    if ending.how is How.CANCELLED:
        end_cancelled(ledger, operation)
    elif ending.how is How.RELEASED:
        _release(ledger, operation, "released")
    elif ending.how is How.COMPLETED and ending.journal is None:
        count_success(ledger, operation)
        finish(ledger, operation, ending.result)
    else:
        after_attempt(ledger, operation, ending.how, ending.result)
    return True


def unstored_entry(
    claim: Request, journal: Journal, how: How, now: float
) -> HistoryEntry | None:
    """Return all that a run with no key leaves if it ends before it is on disk.

    Return none if the run leaves more to do, and so has to be stored after all.
    """
    policy, delivery = claim.policy, claim.delivery
    is_finished = journal.is_finished and judge(journal, policy) is Verdict.FINISHED
    if not is_finished or how in (How.CANCELLED, How.RELEASED):
        return None
    has_acted = _counts_as_done(journal, policy, how)
    outcome = _early_outcome(journal, how) or ("done" if has_acted else "released")
    return HistoryEntry(
        id=journal.idempotency_key,
        operation_id=claim.operation_id,
        scope=claim.scope,
        key=claim.key,
        has_given_key=False,
        trigger=delivery.trigger,
        at=delivery.received_at,
        updated_at=now,
        outcome=outcome,
        attempts=1,
        error=REPLACED if how is How.REPLACED and not has_acted else None,
        origin=delivery.origin,
        steps=journal.records,
    )


def _end_late(ledger: Ledger, ending: Ending) -> bool:
    """Accept a success that is reported late, unless a newer attempt has begun."""
    operation = ledger.operation(ending.fence.operation_id)
    if operation is None or operation.token != ending.fence.token:
        return False
    if ending.how is not How.COMPLETED:
        return False
    if operation.state is State.IN_DOUBT and ending.journal is None:
        finish(ledger, operation, ending.result)
    return isinstance(operation.phase, Done | Confirming)


def after_attempt(
    ledger: Ledger, operation: Operation, how: How = How.ENDED, result: Any = None
) -> None:
    """Count what an attempt did, and decide what follows."""
    work, journal = operation.open_parts()
    policy = work.policy
    missed = [
        unavailable(command)
        for command in journal.commands.values()
        if command.is_undelivered
    ]
    if _starts_again_at_claim(journal, work):
        # A failure that the run went past must not keep the clean-up from running.
        why, accepted = missed[0] if missed else _CUT_OFF, policy.clean_up is None
        journal.restart(journal.as_one_failure(why, accepted=accepted))
    failures = journal.failures()
    tried = [failure for failure in failures if failure.cause is not Cause.POSTPONED]
    if failures:
        work.error = tried[0].error if tried else work.error or failures[0].error
    # A run that only checked has made no attempt.
    if tried and journal.counted < operation.attempt:
        journal.tries, journal.counted = journal.tries + 1, operation.attempt
        work.lands_by = ledger.now + policy.verify_timeout if journal.doubt else 0
    if not tried and journal.called:
        count_success(ledger, operation)
        if work.seat is not None and in_outage(work.seat):
            queue = ledger.queue(work.seat.queue)
            queue.failures = 0
            ledger.save_queue(queue)
    plan_next(ledger, operation, how, result)


def _starts_again_at_claim(journal: Journal, work: Work) -> bool:
    """Whether the run itself decides what a later attempt repeats."""
    if work.policy.verification is Verification.CALLER:
        return bool(journal.doubt) and journal.effects == journal.effects_recorded
    unfinished = journal.run is not None and (
        not journal.run.ended or bool(journal.failures())
    )
    return unfinished and restarts_at_claim(journal, work.policy)


def plan_next(
    ledger: Ledger, operation: Operation, how: How = How.ENDED, result: Any = None
) -> None:
    """Choose the next phase of an operation that no run is carrying out."""
    work, journal = operation.open_parts()
    if journal.broke_off and judge(journal, work.policy) is Verdict.FINISHED:
        journal.broke_off, work.error = False, _BROKE_OFF.error
        journal.restart(_BROKE_OFF)
    if work.switched_off:
        stop_commands(operation)
    verdict = judge(journal, work.policy)
    work.result = work.result if result is None else result
    if lost := [
        command.failure for command in journal.lost_commands() if command.failure
    ]:
        work.error = work.error if journal.failures() else lost[0].error
    if verdict is Verdict.FINISHED:
        _finish_or_release(ledger, operation, how)
    elif not work.finishing and is_replaced(ledger, work.policy, journal):
        end_replaced(ledger, operation)
    elif work.switched_off:
        end_switched_off(ledger, operation)
    elif verdict is Verdict.CONFIRM:
        if lost:
            _count_lost_commands(ledger, operation)
            write_letter(ledger, operation, Reason.FAILED)
        elif not journal.failures():
            close_own_letter(ledger, operation)
        move(ledger, operation, Confirming())
    elif verdict is Verdict.LETTER:
        _give_up_for_good(ledger, operation)
    elif not work.delivery.redeliverable:
        _give_up_for_good(ledger, operation, None if work.policy.lease else _UNSAVED)
    elif journal.obstacle is not None and journal.must_resume:
        _give_up_for_good(ledger, operation, journal.obstacle)
    elif verdict is Verdict.CHECK:
        _check_soon(ledger, operation)
    else:
        _resume(ledger, operation)


def _finish_or_release(ledger: Ledger, operation: Operation, how: How) -> None:
    work, journal = operation.open_parts()
    outcome = _early_outcome(journal, how)
    if how is not How.COMPLETED:
        end_needless_cooldown(ledger, operation)
    if _counts_as_done(journal, work.policy, how):
        finish(ledger, operation, work.result, outcome)
    elif how is How.REPLACED:
        end_replaced(ledger, operation)
    else:
        _release(ledger, operation, outcome or "released")


def _early_outcome(journal: Journal, how: How) -> str | None:
    """Return why a finished run has not done all that it could, if it has not."""
    results = {record.result for record in journal.records}
    if End.REPLACED in results and End.OBEYED not in results:
        return End.REPLACED.value
    return how.value if how in _UNWANTED else None


def _counts_as_done(journal: Journal, policy: Policy, how: How) -> bool:
    recorded = bool(journal.checkpoints) or policy.clean_up in journal.sleeps
    return how is How.COMPLETED or journal.called or recorded


def _release(ledger: Ledger, operation: Operation, outcome: str) -> None:
    """Free the key, unless that would forget an earlier attempt."""
    work, journal = operation.open_parts()
    if work.error or work.replay or journal.doubt:
        if not journal.doubt:
            journal.restart()
        why = "The run stopped before acting"
        give_up(ledger, operation, Reason.UNDELIVERABLE, why)
    elif operation.letter_id or journal.checkpoints:
        journal.restart()
        end_undone(ledger, operation)
    else:
        drop(ledger, operation, outcome)


def _count_lost_commands(ledger: Ledger, operation: Operation) -> None:
    """Count against the breaker, once, if no target at all has answered."""
    _, journal = operation.open_parts()
    if not journal.effects and own_letter(ledger, operation) is None:
        count_failure(ledger, operation)


def _give_up_for_good(
    ledger: Ledger, operation: Operation, why: str | None = None
) -> None:
    work, journal = operation.open_parts()
    failures = journal.failures()
    if not failures:
        _count_lost_commands(ledger, operation)
    elif any(counts_against_breaker(failure, work.policy) for failure in failures):
        count_failure(ledger, operation)
    if final := final_failures(journal, work.policy):
        work.error = max(final, key=lambda failure: bool(failure.doubt)).error
    expired = bool(failures) and all(
        failure.cause is Cause.EXPIRED for failure in failures
    )
    give_up(ledger, operation, Reason.EXPIRED if expired else Reason.FAILED, why)


def _check_soon(ledger: Ledger, operation: Operation) -> None:
    work, journal = operation.open_parts()
    failure = journal.failure
    if journal.check is not Check.DUE or failure is None:
        move(ledger, operation, Waiting(ledger.now + SHORT_DELAY))
    elif journal.tries > quick_retries(work.policy):
        # The entity is there but ignores commands, so slow retries would not help.
        _give_up_for_good(ledger, operation)
    else:
        retry(ledger, operation, failure)


def _resume(ledger: Ledger, operation: Operation) -> None:
    work, journal = operation.open_parts()
    again = [
        failure
        for failure in journal.failures()
        if may_repeat(failure, journal, work.policy)
    ]
    tried = [failure for failure in again if failure.cause is not Cause.POSTPONED]
    if journal.asleep and journal.tries > quick_retries(work.policy):
        # Calls that keep failing must not keep the run from the end of its wait.
        for _, entry in journal.entries():
            if entry.passed and entry.failure is not None:
                entry.failure = replace(entry.failure, cause=Cause.DECLARED)
    # The check has already waited, so the retry needs no further delay.
    checked = journal.check is Check.MADE and journal.tries <= quick_retries(
        work.policy
    )
    if checked or (journal.asleep and not tried):
        retry_after = max((failure.retry_after for failure in tried), default=0)
        wait_until(ledger, operation, ledger.now + retry_after)
    elif journal.asleep or not tried:
        # Jitter, or all who wait for one script would find it busy together.
        wait_until(ledger, operation, ledger.now + SHORT_DELAY * ledger.jitter())
    else:
        retry(ledger, operation, max(tried, key=lambda failure: failure.retry_after))


def extend_lease(ledger: Ledger, event: ExtendLease) -> float | None:
    """Renew a detached claim's lease. Return the new end, or none if too late."""
    if (operation := running(ledger, event.fence)) is None:
        return None
    if (usual := operation.open_parts()[0].policy.lease) is None:
        # A claim with no lease lasts as long as its run.
        return FOREVER
    move(ledger, operation, Leased(until := ledger.now + (event.lease or usual)))
    return until


def put_in_doubt(ledger: Ledger, event: Misjudged) -> None:
    """End an attempt whose outcome could not be judged."""
    if (operation := running(ledger, event.fence)) is not None:
        why = "Run Once could not judge how it ended. The log shows why"
        operation.open_parts()[1].restart(Failure(why, Cause.MISTAKE, Doubt.PARTIAL))
        give_up(ledger, operation, Reason.IN_DOUBT, why)


def end_lapsed_lease(ledger: Ledger, operation: Operation) -> None:
    """Put a detached claim in doubt if its lease has run out."""
    if isinstance(operation.phase, Leased) and operation.phase.until <= ledger.now:
        _, journal = operation.open_parts()
        error = "Its lease ran out before the caller recorded an outcome"
        doubt = max(journal.doubt, Doubt.UNCERTAIN)
        journal.restart(Failure(error, Cause.INTERRUPTED, doubt))
        after_attempt(ledger, operation)
