"""Makes the stored operation for a delivery that has got its key."""

from ..model.journal import Check
from ..model.ledger import Ledger
from ..model.messages import Request
from ..model.phases import Running
from ..model.records import NOBODY, Operation, Resolution, Work
from .cooldowns import start_cooldown
from .letters import try_again
from .queues import take_seat
from .subjects import take_series, take_subject
from .transitions import close_letter, expiry, move, open_letter


def open_operation(
    ledger: Ledger,
    request: Request,
    before: Operation | None = None,
    replayed: Work | None = None,
) -> Operation:
    """Begin a new operation, or continue an earlier operation that is not done."""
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
        since=ledger.now if replayed else min(arrived_at, request.due_at or arrived_at),
        replay=replayed is not None,
    )
    if before is not None:
        _continue_earlier_operation(ledger, operation, request)
    if replayed is not None:
        # An operation has only one letter, so the replayed one replaces the other.
        close_letter(ledger, operation.letter_id, Resolution.DISCARDED)
        operation.letter_id = replayed.delivery.id
        if letter := open_letter(ledger, operation.letter_id):
            # Or a second replay would not see that this replay is under way.
            letter.key, letter.operation_id = operation.key, operation.id
            ledger.save_letter(letter)
    take_subject(ledger, operation)
    take_series(ledger, operation)
    start_cooldown(ledger, operation)
    if work.policy.lease is None:
        take_seat(ledger, operation)
    return operation


def _continue_earlier_operation(
    ledger: Ledger, operation: Operation, request: Request
) -> None:
    """Let a new delivery of a key continue the earlier delivery's work."""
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


def open_late(ledger: Ledger, request: Request | None) -> None:
    """Store the operation of a run that went ahead without waiting for its claim."""
    if request is None:
        return
    before = ledger.operation(request.operation_id)
    if before and before.token != request.token and not before.live(ledger.now):
        before = None
    # If only the claim's answer was lost, the operation may have been told to wait.
    if before is None or (before.token == request.token and not before.attempt):
        operation = open_operation(ledger, request, before)
        operation.attempt = 1
        operation.open_parts()[0].finishing = request.policy.always_finish
        move(ledger, operation, Running())
