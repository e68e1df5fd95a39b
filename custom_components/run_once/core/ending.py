"""What follows from the end of an attempt: done, another attempt, or a letter."""

from dataclasses import replace

from .admission import (
    can_be_settled,
    doubt_left,
    may_repeat,
    missing_permits_repeat,
    running,
)
from .failures import Cause, Doubt, Failure
from .ledger import Ledger
from .messages import Ending, EndingKind, Fence
from .models import FOREVER, NOBODY, Operation, Progress, Reason, State, Work
from .subjects import is_replaced
from .transitions import (
    REPLACED,
    count_failure,
    counts_against_breaker,
    drop,
    finish,
    give_up,
    open_letter,
    shelve,
    wait,
    write_letter,
)

# Growing delays stop here, so that a long outage is not followed by a long wait.
MAX_BACKOFF = 300
MAX_FINISHING_DELAY = 30
# How soon work that outlasts an outage tries again while its breaker is closed.
OUTLAST_DELAY = 30
# How soon work that has not been tried, or is only looked for, comes again.
SHORT_DELAY = 0.5

_NO_TIME = "Its next attempt would begin after its deadline"


def end(ledger: Ledger, ending: Ending) -> bool:
    """Record how an attempt ended. Return false if it has been replaced."""
    operation = ledger.operation(ending.fence.operation_id)
    if operation is None or operation.token != ending.fence.token:
        return False
    end_lapsed_lease(ledger, operation)
    if operation.state is not State.RUNNING:
        if ending.kind is not EndingKind.DONE:
            return False
        # Nobody has taken its place, so a late success still settles the doubt.
        if operation.state is State.IN_DOUBT:
            finish(ledger, operation, ending.result)
        return operation.state is State.DONE

    if ending.progress is not None:
        _take_progress(operation, ending.progress)
    if ending.failure is not None:
        fail(ledger, operation, ending.failure)
    elif ending.kind is EndingKind.DONE:
        finish(ledger, operation, ending.result)
    else:
        _release(ledger, operation)
    return True


def note_progress(
    ledger: Ledger,
    fence: Fence,
    progress: Progress,
    *,
    acted: bool,
    asleep_until: float | None,
) -> bool:
    """Store how far a run has got, for the case that it is cut off."""
    if (operation := running(ledger, fence)) is None:
        return False
    work, _ = operation.open_parts()
    _take_progress(operation, progress)
    work.acted = acted
    work.asleep_until = asleep_until
    ledger.save_operation(operation)
    return True


def extend_lease(ledger: Ledger, fence: Fence, lease: float | None) -> float | None:
    """Renew a detached claim and return its new end; none if it is over."""
    if operation := running(ledger, fence):
        end_lapsed_lease(ledger, operation)
    if operation is None or operation.work is None:
        return None
    if operation.work.policy.lease is None:
        # A bound claim lasts as long as its run, so there is nothing to renew.
        return FOREVER
    operation.due_at = ledger.now + (lease or operation.work.policy.lease)
    ledger.save_operation(operation)
    return operation.due_at


def end_lapsed_lease(ledger: Ledger, operation: Operation) -> None:
    """Put a detached claim in doubt if its lease has run out."""
    if operation.owner == NOBODY and (operation.due_at or 0) <= ledger.now:
        error = "Its lease ran out before the caller recorded an outcome"
        fail(ledger, operation, Failure(error, Cause.INTERRUPTED, Doubt.UNCERTAIN))


def _take_progress(operation: Operation, progress: Progress) -> None:
    work, stored = operation.open_parts()
    passed_checkpoint = len(progress.checkpoints) > len(stored.checkpoints)
    operation.progress = replace(
        progress, doubt=Doubt.NONE if passed_checkpoint else stored.doubt
    )
    for wakes_at in progress.sleeps.values():
        work.deadline = max(work.deadline, wakes_at + work.policy.give_up_after)


def _release(ledger: Ledger, operation: Operation) -> None:
    """Free the key, unless that would forget an earlier attempt."""
    work, progress = operation.open_parts()
    if work.error or work.replay or progress.doubt is not Doubt.NONE:
        give_up(
            ledger, operation, Reason.UNDELIVERABLE, "The run stopped before acting"
        )
    elif operation.letter_id or progress.checkpoints:
        shelve(ledger, operation)
    else:
        drop(ledger, operation)


def fail(ledger: Ledger, operation: Operation, failure: Failure) -> None:
    """Decide what follows a failed attempt."""
    work, progress = operation.open_parts()
    progress.doubt = max(
        progress.doubt, doubt_left(work.policy, progress, failure.doubt)
    )
    if failure.missing and missing_permits_repeat(progress.doubt):
        progress.doubt = Doubt.NONE
    if failure.doubt is not Doubt.NONE:
        wait_for = 0 if failure.looked else work.policy.verify_timeout
        work.look_until = ledger.now + wait_for

    probed = False
    if failure.cause is Cause.POSTPONED:
        work.error = work.error or failure.error
        if work.acting:
            work.tries -= 1
    else:
        work.error, work.cause = failure.error, failure.cause
        breaker = ledger.breaker(work.policy.breaker)
        if breaker and breaker.probe == operation.id and counts_against_breaker(work):
            probed = True
            count_failure(ledger, operation)

    if not work.delivery.redeliverable:
        give_up(ledger, operation, Reason.FAILED, _why_not_redelivered(work))
    elif work.finishing and failure.cause is not Cause.DECLARED:
        _keep_finishing(ledger, operation, failure)
    else:
        _retry_or_give_up(ledger, operation, failure, probed=probed)


def _why_not_redelivered(work: Work) -> str | None:
    if work.policy.lease is not None:
        return None
    if work.delivery.saved is None:
        return "What started its run could not be saved, so it cannot be replayed"
    return "It is not retried, because its run has an effect before the claim"


def _keep_finishing(ledger: Ledger, operation: Operation, failure: Failure) -> None:
    """Try again without end, and tell a person once the retries are used up."""
    work, _ = operation.open_parts()
    if work.tries > work.policy.retries and not open_letter(
        ledger, operation.letter_id
    ):
        count_failure(ledger, operation)
        write_letter(ledger, operation, Reason.FAILED, "It is still being retried")
    delay = max(work.policy.retry_delay, SHORT_DELAY) * 2 ** min(work.tries - 1, 10)
    due_at = ledger.now + max(min(delay, MAX_FINISHING_DELAY), failure.retry_after)
    wait(ledger, operation, work.asleep_until or due_at)


def _retry_or_give_up(
    ledger: Ledger, operation: Operation, failure: Failure, *, probed: bool
) -> None:
    work, progress = operation.open_parts()
    policy = work.policy
    due_at = work.asleep_until or ledger.now + _delay(ledger, work, failure)
    # A look that has just failed to settle the doubt would fail the same way again.
    repeatable = may_repeat(policy, progress.doubt, replay=work.replay) and (
        policy.safe_to_repeat or not (failure.looked and progress.doubt)
    )
    wanted = repeatable and _may_pass(work, failure) and not work.last_look

    if wanted and probed and policy.hold:
        # The probe's failure is the outage's fault, not this operation's.
        work.tries -= 1
    elif wanted and policy.outlast and work.tries > policy.retries:
        count_failure(ledger, operation)
        work.tries = 0
        due_at = max(due_at, ledger.now + OUTLAST_DELAY)

    why = None
    if is_replaced(ledger, policy, progress):
        reason, why = Reason.EXPIRED, REPLACED
    elif not wanted or work.tries > policy.retries:
        reason = work.last_look or Reason.FAILED
    elif due_at > work.deadline:
        reason, why = Reason.EXPIRED, _NO_TIME
    else:
        wait(ledger, operation, due_at, queued=policy.max_parallel is not None)
        return

    if can_be_settled(policy, progress.doubt) and not failure.looked:
        work.last_look = reason
        wait(ledger, operation, ledger.now + SHORT_DELAY)
    else:
        give_up(ledger, operation, reason, why)


def _may_pass(work: Work, failure: Failure) -> bool:
    if failure.cause is Cause.REFUSED:
        return work.policy.safe_to_repeat
    return failure.cause not in (Cause.MISTAKE, Cause.DECLARED)


def _delay(ledger: Ledger, work: Work, failure: Failure) -> float:
    policy = work.policy
    if failure.cause is Cause.POSTPONED:
        # Jitter, or all who wait for one script would find it busy together.
        return SHORT_DELAY * ledger.jitter()
    delay = policy.retry_delay
    if policy.backoff > 1:
        grown = delay * policy.backoff ** min(max(work.tries - 1, 0), 64)
        delay = min(grown, max(delay, MAX_BACKOFF)) * ledger.jitter()
    return max(delay, failure.retry_after)
