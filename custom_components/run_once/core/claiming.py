"""Decides whether a delivery gets its key, or is a duplicate or a dead letter."""

from dataclasses import replace

from .admission import admit, cannot_wait, newer_command, too_late
from .breaker import MAX_BREAKERS
from .ending import end_lapsed_lease
from .folding import MAX_REFUSED_LETTERS, fold_for_room, fold_refused
from .journal import Check
from .judge import doubt_permits_repeat
from .keys import digest, operation_id
from .ledger import Ledger, LetterChange
from .letters import try_again
from .messages import Answer, Fence, Outcome, Request
from .models import (
    NOBODY,
    Letter,
    Operation,
    Reason,
    Resolution,
    State,
    Verification,
    Work,
)
from .phases import Done, Queued, Running, Waiting
from .queues import take_seat
from .subjects import end_replaced, is_replaced, take_series, take_subject
from .transitions import (
    breaker_of,
    close_letter,
    expiry,
    give_up,
    letter_entry,
    move,
    open_letter,
    use_breaker,
)

_CONFLICT = "The key was already used with another payload"
_TURNED_AWAY = "It was turned away, and its source has to bring it again"
_NOT_REDELIVERABLE = (
    "It needs a run that can be started again, but this claim is detached, "
    "or has a trigger that cannot be saved"
)
_TOO_MANY_BREAKERS = (
    f"There are already {MAX_BREAKERS} breakers. Name an existing one in the "
    "field breaker, or delete the device of one that is no longer used"
)


def _refusal(ledger: Ledger, operation: Operation, request: Request) -> Outcome | None:
    """Return why a delivery cannot have a key that is in use; none if it can."""
    if len({operation.fingerprint, request.fingerprint} - {None}) > 1:
        return Outcome.CONFLICT
    if (journal := operation.journal) is None:
        return Outcome.DUPLICATE
    if operation.work is not None:
        breaker = breaker_of(ledger, operation) if operation.letter_id else None
        rejected = breaker is not None and not breaker.can_proceed(ledger.now)
        queued = isinstance(operation.phase, Queued)
        return Outcome.BREAKER_OPEN if rejected and queued else Outcome.IN_PROGRESS
    policy = request.policy
    checks = policy.verification is Verification.GUIDED
    if journal.doubt and not (checks or doubt_permits_repeat(journal, policy)):
        return Outcome.IN_DOUBT
    # Only a run can skip the steps that are finished.
    return Outcome.IN_DOUBT if journal.must_resume and policy.lease else None


def _refuse(outcome: Outcome, operation: Operation) -> Answer:
    return Answer(
        outcome=outcome,
        key=operation.key,
        attempt=operation.attempt,
        result=operation.phase.result
        if outcome is Outcome.DUPLICATE and isinstance(operation.phase, Done)
        else None,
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
    outcome = _refusal(ledger, operation, request)
    if outcome is None or outcome is Outcome.CONFLICT:
        return None
    return _refuse(outcome, operation)


def claim(ledger: Ledger, request: Request, replayed: Work | None = None) -> Answer:
    """Give a delivery its key, or say why not.

    `replayed` is the work of a letter that had no key of its own until now.
    """
    if request.key is None:
        return _unclaimable(ledger, request, request.reason, request.error, replayed)
    before = _current(ledger, request.operation_id)
    if before is None and (former := _under_former_key(ledger, request)):
        return _refuse(Outcome.DUPLICATE, former)
    if before and (outcome := _refusal(ledger, before, request)):
        if not (replayed and replayed.forced and before.work is None):
            return _refused(ledger, request, before, outcome, replayed)
        before = None
    if before is None and request.stale:
        # It is an old event that no claim saw, or that has been forgotten.
        return Answer(outcome=Outcome.IGNORED, key=request.key)
    policy = request.policy
    if policy.breaker and not use_breaker(ledger, policy.breaker, policy.breaker_title):
        reason, error = Reason.REJECTED, _TOO_MANY_BREAKERS
        return _unclaimable(ledger, request, reason, error, replayed)

    operation = open_operation(ledger, request, before, replayed)
    work, journal = operation.open_parts()
    # This run has not taken the steps that an earlier one finished.
    checks_first = bool(journal.doubt) and policy.verification is Verification.GUIDED
    later = request.queue or journal.must_resume or checks_first
    if later and work.delivery.no_room:
        return cannot_wait(ledger, operation)
    # Clean-up that could not be resumed must not begin.
    if (later or policy.always_finish) and not work.delivery.redeliverable:
        give_up(ledger, operation, Reason.UNDELIVERABLE, _NOT_REDELIVERABLE)
        return Answer(outcome=Outcome.FAILED, key=request.key, error=_NOT_REDELIVERABLE)
    if not later:
        return admit(ledger, operation)
    if answer := newer_command(ledger, operation) or too_late(ledger, operation):
        return answer
    phase = Queued(patient=True) if work.seat else Waiting(work.arrived_at)
    move(ledger, operation, phase)
    return Answer(outcome=Outcome.QUEUED, key=request.key, waiting=True)


def turn_away(ledger: Ledger, request: Request) -> Answer:
    """Answer a delivery to a full scope whose source can bring it again."""
    if answer := peek(ledger, request):
        return answer
    fold_for_room(ledger, request.scope, request.delivery, _TURNED_AWAY)
    return Answer(outcome=Outcome.FULL, key=request.key)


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
        ledger.delete_operation(operation.id)
        return claim(ledger, replace(request, age=0, queue=False), work)
    changed = request.key_is_content and request.key != operation.key
    invalid = request.key is None and request.reason is not Reason.BAD_KEY
    if (changed or invalid) and not work.finishing:
        why = request.error or "The file has changed since it was claimed"
        give_up(ledger, operation, Reason.UNDELIVERABLE, why)
        return Answer(outcome=Outcome.FAILED, key=operation.key, error=why)

    # The automation may have been corrected, so take its new settings. The key's
    # lifetime and the subject stay as they were.
    work.policy = replace(
        request.policy,
        period_end=work.policy.period_end,
        subject=work.policy.subject,
        ttl=request.policy.ttl if request.key == operation.key else work.policy.ttl,
        own_key=work.policy.own_key,
        found_key=work.policy.found_key,
    )
    work.delivery = replace(work.delivery, origin=request.delivery.origin)
    operation.token = request.token
    return admit(ledger, operation)


def _current(ledger: Ledger, id_: str) -> Operation | None:
    """Return the operation that a key means now."""
    if (operation := ledger.operation(id_)) is None:
        return None
    end_lapsed_lease(ledger, operation)
    if (
        operation.work is not None
        and not operation.work.finishing
        and ledger.now >= operation.expires_at
        and is_replaced(ledger, operation.work.policy, operation.open_parts()[1])
    ):
        # Close, open, close: the first close must not swallow the second.
        end_replaced(ledger, operation)
    if operation.live(ledger.now):
        return operation
    if operation.state is State.DONE:
        ledger.mark_done_since(operation.id)
    return None


def _under_former_key(ledger: Ledger, request: Request) -> Operation | None:
    if request.former_key is None:
        return None
    former = _current(ledger, operation_id(request.scope, request.former_key))
    if former is None or former.state is State.FAILED:
        return None
    same = request.former_fingerprint in (None, former.fingerprint)
    return former if same else None


def open_operation(
    ledger: Ledger,
    request: Request,
    before: Operation | None = None,
    replayed: Work | None = None,
) -> Operation:
    """Begin a new operation, or go on with one that did not end done."""
    policy, delivery = request.policy, request.delivery
    arrived_at = replayed.arrived_at if replayed else ledger.now - request.age
    operation = before or Operation(
        id=request.operation_id,
        scope=request.scope,
        key=request.key,
        phase=Running(),
        token=request.token,
        began_at=ledger.now,
        expires_at=expiry(policy, ledger.now),
        journal=request.journal.copy(),
    )
    operation.token = request.token
    operation.fingerprint = request.fingerprint or operation.fingerprint
    operation.summary = delivery.summary
    operation.work = work = Work(
        policy=policy,
        delivery=delivery,
        owner=NOBODY if policy.lease else request.owner or ledger.instance.owner,
        arrived_at=arrived_at,
        since=ledger.now if replayed else arrived_at,
        replay=replayed is not None,
    )
    if before is not None:
        _go_on_from(ledger, operation, request)
    if replayed is not None:
        # An operation has only one letter, so the replayed one replaces the other.
        close_letter(ledger, operation.letter_id, Resolution.DISCARDED)
        operation.letter_id = replayed.delivery.id
        if letter := open_letter(ledger, operation.letter_id):
            # Or a second replay would not see that this one is under way.
            letter.key, letter.operation_id = operation.key, operation.id
            ledger.save_letter(letter)
    take_subject(ledger, operation)
    take_series(ledger, operation)
    if work.policy.lease is None:
        take_seat(ledger, operation)
    return operation


def _go_on_from(ledger: Ledger, operation: Operation, request: Request) -> None:
    """Let a new delivery of a key take up what the earlier one left."""
    work, journal = operation.open_parts()
    try_again(ledger, operation, force=False)
    if journal.doubt and (letter := ledger.letter(operation.letter_id or "")):
        work.error = letter.error
        work.lands_by = letter.updated_at + work.policy.verify_timeout
    if not journal.must_resume:
        journal.restart(journal.failure if journal.doubt else None)
        journal.start, journal.check = request.journal.start, Check.OPEN
    elif (letter := open_letter(ledger, operation.letter_id)) and (
        letter.delivery.redeliverable
    ):
        # The journal belongs to that run, which may be another automation's.
        work.delivery = letter.delivery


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
        # The letter was a duplicate of the operation that has the key.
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
    # A closed letter stays closed, unless the same conflict comes again.
    if (
        known
        and not replayed
        and (reason is not Reason.CONFLICT or not known.closed_at)
    ):
        return answer
    scope = request.scope
    if request.delivery.no_room:
        fold_for_room(ledger, scope, request.delivery, error)
        return replace(answer, kept=False)
    if not replayed and ledger.refused_count(scope, reason) >= MAX_REFUSED_LETTERS:
        fold_refused(ledger, scope, request.delivery, reason, error)
        return replace(answer, kept=False)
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
        journal=replace(request.journal, idempotency_key=letter_id),
        fingerprint=request.fingerprint,
    )
    ledger.save_letter(letter, LetterChange.MADE)
    ledger.record(letter_entry(letter, reason))
    return answer
