"""Whether an operation that has its key may act now."""

from copy import copy

from .failures import Doubt
from .ledger import Ledger
from .messages import Answer, Fence, Outcome
from .models import Operation, Policy, Progress, Reason, State, Verification
from .subjects import is_replaced
from .transitions import (
    REPLACED,
    TOO_LATE,
    begin_attempt,
    drop,
    give_up,
    run,
    shelve,
    use_breaker,
    wait,
)

NOT_FOUND = "The verification does not find it, though a step may have succeeded"


def missing_permits_repeat(doubt: Doubt, *, replay: bool = False) -> bool:
    """Whether a look that does not find the effect proves that it did not happen."""
    # A person who replays has had the chance to see to the silent instance.
    return doubt is Doubt.UNCERTAIN or (replay and doubt is Doubt.ABANDONED)


def doubt_left(policy: Policy, progress: Progress, doubt: Doubt) -> Doubt:
    """Return the doubt that a failed attempt leaves, given how many effects it has."""
    one = policy.single_effect or progress.one_effect_left or policy.lease is not None
    # A look for the last of several effects says nothing of the first.
    return doubt if one or doubt is Doubt.NONE else Doubt.PARTIAL


def may_repeat(policy: Policy, doubt: Doubt, *, replay: bool = False) -> bool:
    """Whether the doubt leaves any way to act again."""
    if doubt is Doubt.NONE or policy.safe_to_repeat:
        return True
    return policy.verification is not Verification.NONE and missing_permits_repeat(
        doubt, replay=replay
    )


def can_be_settled(policy: Policy, doubt: Doubt) -> bool:
    """Whether a run could look for the effect without acting."""
    return doubt is not Doubt.NONE and policy.verification is Verification.GUIDED


def running(ledger: Ledger, fence: Fence) -> Operation | None:
    """Return the operation if the fenced attempt is the one that runs."""
    operation = ledger.operation(fence.operation_id)
    if operation and operation.token == fence.token:
        return operation if operation.state is State.RUNNING else None
    return None


def admit(ledger: Ledger, operation: Operation, *, fresh: bool) -> Answer:
    """Answer the claim of a run that stands ready. A fresh one cannot be late."""
    work, progress = operation.open_parts()
    policy = work.policy
    resumed = work.finishing
    verify_first = policy.verification is not Verification.NONE and (
        operation.attempt > 0 or progress.doubt is not Doubt.NONE
    )
    # A look harms nothing, so neither deadline nor breaker stands in its way.
    if resumed or not can_be_settled(policy, progress.doubt):
        if not resumed and (
            work.last_look or not may_repeat(policy, progress.doubt, replay=work.replay)
        ):
            give_up(ledger, operation, work.last_look or Reason.IN_DOUBT)
            return Answer(outcome=Outcome.IN_DOUBT, key=operation.key)
        if refusal := _obstacle(ledger, operation, fresh=fresh):
            return refusal
    attempt, earlier_began_at = operation.attempt + 1, operation.began_at
    if verify_first and policy.verification is Verification.GUIDED:
        run(ledger, operation)
    else:
        begin_attempt(ledger, operation)
    return Answer(
        outcome=Outcome.CLAIMED,
        key=operation.key,
        fence=Fence(operation.id, operation.token),
        progress=copy(progress),
        attempt=attempt,
        verify_first=verify_first,
        look_for=min(max(work.look_until - ledger.now, 0), policy.verify_timeout),
        resumed=resumed,
        began_at=earlier_began_at,
    )


def permit(ledger: Ledger, fence: Fence, flaw: str | None) -> bool:
    """Say whether a run that looked first, and found nothing, may now act.

    `flaw` is the reason why the look proves nothing, if it does not.
    """
    if (operation := running(ledger, fence)) is None:
        return False
    work, progress = operation.open_parts()
    if flaw is None and missing_permits_repeat(progress.doubt, replay=work.replay):
        progress.doubt = Doubt.NONE
    safe = work.policy.safe_to_repeat or work.finishing
    if progress.doubt is not Doubt.NONE and not safe:
        give_up(ledger, operation, Reason.IN_DOUBT, flaw or NOT_FOUND)
        return False
    if work.last_look:
        give_up(ledger, operation, work.last_look)
        return False
    if _obstacle(ledger, operation, fresh=False):
        return False
    begin_attempt(ledger, operation)
    return True


def too_late(ledger: Ledger, operation: Operation, *, fresh: bool = False) -> bool:
    """End the operation if it has been replaced or its deadline has passed."""
    work, progress = operation.open_parts()
    if is_replaced(ledger, work.policy, progress):
        give_up(ledger, operation, Reason.EXPIRED, REPLACED)
    elif not fresh and ledger.now > work.deadline:
        give_up(ledger, operation, Reason.EXPIRED, TOO_LATE)
    else:
        return False
    return True


def _obstacle(ledger: Ledger, operation: Operation, *, fresh: bool) -> Answer | None:
    """Hold or end an operation that may not act now, and say so."""
    work, _ = operation.open_parts()
    policy = work.policy
    if work.finishing:
        return None
    if too_late(ledger, operation, fresh=fresh):
        return Answer(outcome=Outcome.EXPIRED, key=operation.key)
    breaker = use_breaker(ledger, policy.breaker, policy.breaker_title)
    if breaker is None or (breaker.probe == operation.id and not breaker.paused):
        return None
    if breaker.can_proceed(ledger.now):
        if breaker.opened_at is not None:
            breaker.take_probe(operation.id, ledger.now)
            ledger.save_breaker(breaker)
        return None

    held = (policy.hold or work.replay) and work.delivery.redeliverable
    if held:
        wait(ledger, operation, work.first_at, queued=True)
    elif policy.lease is None:
        state = "paused" if breaker.paused else "open"
        why = f"The breaker {breaker.title} is {state}"
        give_up(ledger, operation, Reason.REJECTED, why)
    elif operation.attempt or operation.letter_id:
        shelve(ledger, operation)
    else:
        # The caller of a detached claim hears the refusal, and owns the retry.
        drop(ledger, operation)
    return Answer(
        outcome=Outcome.PAUSED if breaker.paused else Outcome.BREAKER_OPEN,
        key=operation.key,
        waiting=held,
        retry_after=max((breaker.next_probe or 0) - ledger.now, 0) or None,
    )
