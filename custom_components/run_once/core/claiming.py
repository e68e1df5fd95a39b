"""Who gets a key."""

from dataclasses import replace

from .admission import admit, can_be_settled, may_repeat, too_late
from .breaker import MAX_BREAKERS
from .ending import end_lapsed_lease
from .keys import digest
from .ledger import Ledger, LetterChange
from .messages import Answer, Fence, Outcome, Request
from .models import NOBODY, Letter, Operation, Progress, Reason, Resolution, State, Work
from .subjects import is_replaced, take_series, take_subject
from .transitions import (
    REPLACED,
    close_letter,
    drop,
    expiry,
    give_up,
    open_letter,
    use_breaker,
    wait,
)

_CONFLICT = "The key was already used with another payload"
_NOT_REDELIVERABLE = (
    "It needs a run that can be started again, but this claim is detached, "
    "follows an effect, or has a trigger that cannot be saved"
)
_TOO_OLD = "Its key may have expired since the run first reached it"
_TOO_MANY_BREAKERS = (
    f"There are already {MAX_BREAKERS} breakers. Name an existing one in the "
    "field breaker, or delete the device of one that is no longer used"
)


def _refusal(operation: Operation, request: Request) -> Outcome | None:
    """Return why a live key is not given to a delivery."""
    fingerprints = {operation.fingerprint, request.fingerprint} - {None}
    if len(fingerprints) > 1:
        return Outcome.CONFLICT
    if operation.state is State.DONE:
        return Outcome.DUPLICATE
    if operation.work is not None:
        return Outcome.IN_PROGRESS
    if operation.state is State.FAILED:
        # Else two failing items of one loop would restart each other for ever.
        return Outcome.FAILED if request.bystander else None
    policy, doubt = request.policy, operation.doubt
    if not request.bystander and (
        may_repeat(policy, doubt) or can_be_settled(policy, doubt)
    ):
        return None
    return Outcome.IN_DOUBT


def _refuse(outcome: Outcome, operation: Operation) -> Answer:
    return Answer(
        outcome=outcome,
        key=operation.key,
        attempt=operation.attempt,
        result=operation.result if outcome is Outcome.DUPLICATE else None,
        winner=operation.summary,
        began_at=operation.began_at,
    )


def peek(ledger: Ledger, request: Request) -> Answer | None:
    """Return the answer to a claim if giving it needs no write."""
    operation = ledger.operation(request.operation_id)
    if (
        operation is None
        or request.policy.extend_ttl
        or ledger.now >= operation.expires_at
        or operation.owner == NOBODY
    ):
        return None
    outcome = _refusal(operation, request)
    if outcome is None or outcome is Outcome.CONFLICT:
        return None
    return _refuse(outcome, operation)


def claim(ledger: Ledger, request: Request, replayed: Work | None = None) -> Answer:
    """Give a delivery its key, or say why not.

    `replayed` is the work of a letter that had no key of its own until now.
    """
    if request.key is None:
        reason = Reason.FAILED if request.invalid else Reason.BAD_KEY
        return _unclaimable(ledger, request, reason, request.error, replayed)

    before = _current(ledger, request)
    if before and (outcome := _refusal(before, request)):
        forced = replayed is not None and replayed.forced and before.work is None
        if not forced:
            return _refused(ledger, request, before, outcome, replayed)
        before = None
    policy = request.policy
    if before is None and request.stale:
        # It is an old event that no claim saw, or that has been forgotten.
        return Answer(outcome=Outcome.IGNORED, key=request.key)
    first_expiry = expiry(policy, request.delivery.received_at)
    if before is None and request.bystander and ledger.now >= first_expiry:
        _unclaimable(ledger, request, Reason.EXPIRED, _TOO_OLD, None)
        return Answer(outcome=Outcome.EXPIRED, key=request.key)
    if use_breaker(ledger, policy.breaker, policy.breaker_title) is None:
        return _unclaimable(
            ledger, request, Reason.REJECTED, _TOO_MANY_BREAKERS, replayed
        )

    operation = _open(ledger, request, before, replayed)
    work, _ = operation.open_parts()
    # Clean-up that could not be resumed must not begin.
    if (request.queue or policy.always_finish) and not work.delivery.redeliverable:
        give_up(ledger, operation, Reason.UNDELIVERABLE, _NOT_REDELIVERABLE)
        return Answer(outcome=Outcome.FAILED, key=request.key, error=_NOT_REDELIVERABLE)
    if not request.queue:
        return admit(ledger, operation, fresh=request.age == 0 and not replayed)
    if too_late(ledger, operation, fresh=request.age == 0):
        return Answer(outcome=Outcome.EXPIRED, key=request.key)
    wait(ledger, operation, work.first_at, queued=policy.max_parallel is not None)
    return Answer(outcome=Outcome.QUEUED, key=request.key, waiting=True)


def take_over(ledger: Ledger, ticket: Fence, request: Request) -> Answer:
    """Give a redelivered run the waiting operation that it was started for."""
    operation = ledger.operation(ticket.operation_id)
    if (
        operation is None
        or operation.state is not State.WAITING
        or operation.token != ticket.token
    ):
        # It was replaced, discarded or adopted while the run was on its way.
        return Answer(outcome=Outcome.EXPIRED, key=request.key)
    work, _ = operation.open_parts()
    if operation.key is None:
        drop(ledger, operation)
        return claim(ledger, replace(request, age=0, queue=False), work)
    changed = request.key_is_content and request.key != operation.key
    if (changed or request.invalid) and not work.finishing:
        why = request.error or "The file has changed since it was claimed"
        give_up(ledger, operation, Reason.UNDELIVERABLE, why)
        return Answer(outcome=Outcome.FAILED, key=operation.key, error=why)

    # The automation may have been corrected, but the operation keeps its place
    # in time and behind its subject.
    work.policy = replace(
        request.policy,
        period_end=work.policy.period_end,
        subject=work.policy.subject,
        ttl=request.policy.ttl if request.key == operation.key else work.policy.ttl,
    )
    work.delivery = replace(work.delivery, origin=request.delivery.origin)
    operation.token = request.token
    return admit(ledger, operation, fresh=False)


def _current(ledger: Ledger, request: Request) -> Operation | None:
    """Return the operation that the key means now."""
    if (operation := ledger.operation(request.operation_id)) is None:
        return None
    end_lapsed_lease(ledger, operation)
    if (
        operation.work is not None
        and not operation.work.finishing
        and ledger.now >= operation.expires_at
        and is_replaced(ledger, operation.work.policy, operation.open_parts()[1])
    ):
        # Close, open, close: the first close must not swallow the second.
        give_up(ledger, operation, Reason.EXPIRED, REPLACED)
    if operation.live(ledger.now):
        return operation
    if operation.state is State.DONE:
        ledger.mark_done_since(operation.id)
    return None


def _open(
    ledger: Ledger, request: Request, before: Operation | None, replayed: Work | None
) -> Operation:
    """Begin a new operation, or go on with one that did not end done."""
    policy = request.policy
    first_at = replayed.first_at if replayed else ledger.now - request.age
    operation = before or Operation(
        id=request.operation_id,
        scope=request.scope,
        key=request.key,
        state=State.RUNNING,
        token=request.token,
        began_at=ledger.now,
        expires_at=expiry(policy, ledger.now),
        progress=Progress(idempotency_key=ledger.new_token() + ledger.new_token()),
    )
    operation.token = request.token
    operation.fingerprint = request.fingerprint or operation.fingerprint
    operation.summary = request.delivery.summary
    operation.work = Work(
        policy=policy,
        delivery=request.delivery,
        first_at=first_at,
        deadline=replayed.deadline if replayed else first_at + policy.give_up_after,
        replay=replayed is not None,
    )
    if operation.doubt and (letter := ledger.letter(operation.letter_id or "")):
        operation.work.error = letter.error
        operation.work.look_until = letter.updated_at + policy.verify_timeout
    if replayed is not None:
        # One operation has one letter, and the replayed one is the one in hand.
        close_letter(ledger, operation.letter_id, Resolution.DISCARDED)
        operation.letter_id = replayed.delivery.id
        if letter := open_letter(ledger, operation.letter_id):
            # Or a second replay would not see that this one is under way.
            letter.key, letter.operation_id = operation.key, operation.id
            ledger.save_letter(letter)
    take_subject(ledger, operation)
    take_series(ledger, operation)
    return operation


def _refused(
    ledger: Ledger,
    request: Request,
    operation: Operation,
    outcome: Outcome,
    replayed: Work | None,
) -> Answer:
    if outcome is Outcome.CONFLICT:
        # A sender that repeats its conflicting payload needs only one letter.
        letter_id = digest((operation.id, operation.summary, request.fingerprint))
        request = replace(request, delivery=replace(request.delivery, id=letter_id))
        _unclaimable(ledger, request, Reason.CONFLICT, _CONFLICT, replayed)
    elif replayed is not None:
        # The operation that has the key now answers for this delivery too.
        close_letter(ledger, replayed.delivery.id, Resolution.DONE)
    elif request.policy.extend_ttl:
        operation.expires_at = max(
            operation.expires_at, expiry(request.policy, ledger.now)
        )
        ledger.save_operation(operation)
    return _refuse(outcome, operation)


def _unclaimable(
    ledger: Ledger, request: Request, reason: Reason, error: str, replayed: Work | None
) -> Answer:
    """Keep a delivery that gets no operation as a dead letter."""
    answer = Answer(outcome=Outcome.FAILED, key=request.key, error=error, reason=reason)
    if request.policy.lease is not None and reason is not Reason.CONFLICT:
        return answer
    letter_id = (replayed.delivery if replayed else request.delivery).id
    known = ledger.letter(letter_id)
    if known and not replayed and (request.bystander or open_letter(ledger, letter_id)):
        return answer
    letter = Letter(
        id=letter_id,
        scope=request.scope,
        key=request.key,
        operation_id=None,
        reason=reason,
        error=error,
        instance=ledger.instance.name,
        created_at=known.created_at if known and replayed else ledger.now,
        updated_at=ledger.now,
        policy=request.policy,
        delivery=replace(request.delivery, id=letter_id),
        progress=Progress(idempotency_key=letter_id),
        fingerprint=request.fingerprint,
    )
    ledger.save_letter(letter, LetterChange.MADE)
    return answer
