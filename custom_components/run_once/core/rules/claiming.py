"""Decides whether a delivery gets its key, or is a duplicate or a dead letter."""

from dataclasses import replace

from ..model.events import TurnAway
from ..model.keys import digest, operation_id
from ..model.ledger import Ledger, LetterChange
from ..model.messages import Answer, Fence, Outcome, Request
from ..model.phases import Done, Queued, Waiting
from ..model.records import (
    NOBODY,
    Letter,
    Operation,
    Reason,
    Resolution,
    State,
    Verification,
    Work,
)
from .admission import admit, cannot_wait, newer_command, too_late
from .breaker import MAX_BREAKERS
from .cooldowns import cooldown_refusal
from .ending import after_attempt, end_lapsed_lease, running
from .folding import MAX_REFUSED_LETTERS, fold_for_room, fold_refused
from .judge import doubt_permits_repeat
from .opening import open_operation
from .queues import keeps_order
from .subjects import end_replaced, is_replaced
from .transitions import (
    breaker_of,
    close_letter,
    expiry,
    give_up,
    letter_entry,
    move,
    use_breaker,
)
from .urgency import is_urgent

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
    """Return why a delivery cannot have a key that is in use, or else none."""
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
    # A door that has turned back may have met something. Only a person sends it again.
    if any(command.is_spent for command in journal.commands.values()):
        return Outcome.DUPLICATE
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
        until=operation.expires_at,
    )


def peek(ledger: Ledger, request: Request) -> Answer | None:
    """Return the answer to a claim, if answering needs no write."""
    operation = ledger.operation(request.operation_id)
    if (
        operation is None
        or request.replaces is not None
        or request.policy.extend_ttl
        or ledger.now >= operation.expires_at
        or operation.owner == NOBODY
    ):
        return None
    outcome = _refusal(ledger, operation, request)
    if outcome is None or outcome is Outcome.CONFLICT:
        return None
    return _refuse(outcome, operation)


def take_request(ledger: Ledger, request: Request) -> Answer:
    """Answer a claim, which may come a second time from the backlog."""
    if request.replaces is not None:
        if (stand_in := running(ledger, request.replaces)) is None:
            return Answer(outcome=Outcome.EXPIRED, key=request.key)
        ledger.delete_operation(stand_in.id)
        work, journal = stand_in.open_parts()
        # The operation carries on the letter's entry in the history.
        own = replace(request.journal, idempotency_key=journal.idempotency_key)
        return _claim(ledger, replace(request, journal=own), work)
    operation = ledger.operation(request.operation_id)
    if operation is None or operation.token != request.token:
        return _claim(ledger, request)
    # The claim was committed, but its answer was lost, so its run did not act.
    if running(ledger, Fence(operation.id, request.token)):
        work, _ = operation.open_parts()
        work.finishing, operation.attempt = False, operation.attempt - 1
        after_attempt(ledger, operation)
    return Answer(outcome=Outcome.IN_PROGRESS, key=request.key)


def _claim(ledger: Ledger, request: Request, replayed: Work | None = None) -> Answer:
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
        # This is an old event that no claim saw, or that has been forgotten.
        return Answer(outcome=Outcome.IGNORED, key=request.key)
    if not replayed and (refusal := cooldown_refusal(ledger, request)):
        return refusal
    policy = request.policy
    if policy.breaker and not use_breaker(ledger, policy.breaker, policy.breaker_title):
        reason, error = Reason.REJECTED, _TOO_MANY_BREAKERS
        return _unclaimable(ledger, request, reason, error, replayed)

    operation = open_operation(ledger, request, before, replayed)
    work, journal = operation.open_parts()
    if replayed and keeps_order(replayed.seat):
        work.seat = work.seat or replayed.seat
    if replayed and before:
        _end_entry(ledger, replayed, "replaced")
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


def turn_away(ledger: Ledger, event: TurnAway) -> Answer:
    """Refuse a delivery to a full scope. Duplicates are not counted as lost."""
    request = event.request
    if answer := peek(ledger, request):
        return answer
    fold_for_room(ledger, request.scope, request.delivery, _TURNED_AWAY)
    return Answer(outcome=Outcome.FULL, key=request.key)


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
        _end_entry(ledger, replayed, "done")
        close_letter(ledger, replayed.delivery.id, Resolution.DONE)
    elif request.policy.extend_ttl:
        operation.expires_at = max(
            operation.expires_at, expiry(request.policy, ledger.now)
        )
        ledger.save_operation(operation)
    return _refuse(outcome, operation)


def _end_entry(ledger: Ledger, replayed: Work, outcome: str) -> None:
    """End the history entry of a replayed letter whose key has an entry already."""
    if letter := ledger.letter(replayed.delivery.id):
        ledger.record(replace(letter_entry(letter, outcome), updated_at=ledger.now))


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
        opening=error,
        instance=ledger.instance.name,
        created_at=known.created_at if known and replayed else ledger.now,
        updated_at=ledger.now,
        policy=request.policy,
        delivery=replace(request.delivery, id=letter_id),
        journal=replace(request.journal, idempotency_key=letter_id),
        fingerprint=request.fingerprint,
        is_urgent=is_urgent(request.journal, request.policy),
    )
    ledger.save_letter(letter, LetterChange.MADE)
    ledger.record(letter_entry(letter, reason))
    return answer
