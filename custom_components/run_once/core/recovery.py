"""Work that nobody is running: its process is gone, or its run did not get through."""

from .admission import can_be_settled, running, too_late
from .claiming import claim
from .ending import MAX_FINISHING_DELAY, end_lapsed_lease, fail
from .failures import Cause, Doubt, Failure
from .ledger import Ledger
from .messages import Answer, Fence, Request
from .models import Operation, Reason, State, Work
from .transitions import TOO_LATE, give_up, open_letter, wait, write_letter

NOT_ANSWERED = Failure("The run ended before it began to act", Cause.POSTPONED)


def _waiting(ledger: Ledger, ticket: Fence) -> Operation | None:
    operation = ledger.operation(ticket.operation_id)
    if operation and operation.token == ticket.token:
        return operation if operation.state is State.WAITING else None
    return None


def catch_up(ledger: Ledger, request: Request) -> Answer | None:
    """Take a delivery that waited for the store through the claim."""
    operation = ledger.operation(request.operation_id)
    if operation is None or operation.token != request.token:
        return claim(ledger, request)
    # The claim was committed, but its answer was lost, so its run did not act.
    if running(ledger, Fence(operation.id, request.token)):
        fail(ledger, operation, NOT_ANSWERED)
    return None


def adopt(ledger: Ledger, operation_id: str, owner: str, *, ended: bool) -> None:
    """Take over from a process that is known to have ended, or has only gone silent."""
    operation = ledger.operation(operation_id)
    if operation is None or operation.owner != owner:
        return
    # From here on, nothing that the old owner says about it is believed.
    operation.token = ledger.new_token()
    if operation.state is State.WAITING:
        operation.owner = ledger.instance.owner
        ledger.save_operation(operation)
    else:
        work, _ = operation.open_parts()
        fail(ledger, operation, _crash(work, ended=ended))


def strand(ledger: Ledger, operation_id: str, owner: str) -> None:
    """See to a silent instance's operation without having its automation."""
    operation = ledger.operation(operation_id)
    if operation is None or operation.owner != owner:
        return
    work, _ = operation.open_parts()
    idle = operation.state is State.WAITING or work.asleep_until is not None
    if idle and ledger.now <= work.deadline:
        # Its instance may be back in time.
        return
    why = "Its instance went silent, and this one does not have the automation"
    if work.finishing:
        if not open_letter(ledger, operation.letter_id):
            write_letter(ledger, operation, Reason.UNDELIVERABLE, why)
            ledger.save_operation(operation)
        return
    adopt(ledger, operation_id, owner, ended=False)
    if operation.work is not None:
        give_up(ledger, operation, Reason.UNDELIVERABLE, why)


def abandon_move(ledger: Ledger, operation_id: str, owner: str) -> None:
    """Tell a person of work that was parked for a move which never ended."""
    operation = ledger.operation(operation_id)
    if operation is None or operation.owner != owner:
        return
    _, progress = operation.open_parts()
    progress.doubt = Doubt.PARTIAL
    operation.token = ledger.new_token()
    why = "Its instance began to move it to another database, and may have run it there"
    give_up(ledger, operation, Reason.IN_DOUBT, why)


def _crash(work: Work, *, ended: bool) -> Failure:
    """Return the most that a run can have done, from what it stored."""
    error = (
        "Home Assistant stopped in the middle of it"
        if ended
        else "Its instance went silent in the middle of it"
    )
    idle = work.asleep_until is not None or not work.acting
    if idle and not work.acted:
        return Failure(error, Cause.POSTPONED)
    if work.acted:
        return Failure(error, Cause.INTERRUPTED, Doubt.PARTIAL)
    return Failure(
        error, Cause.INTERRUPTED, Doubt.UNCERTAIN if ended else Doubt.ABANDONED
    )


def is_overdue(operation: Operation, now: float) -> bool:
    """Whether waiting work has missed its deadline."""
    work = operation.work
    if work is None or operation.state is not State.WAITING:
        return False
    return now >= work.deadline and not (work.finishing or work.last_look)


def expire(ledger: Ledger, operation_id: str) -> None:
    """End a lease that has run out, or waiting work whose deadline has passed."""
    if (operation := ledger.operation(operation_id)) is None:
        return
    end_lapsed_lease(ledger, operation)
    if is_overdue(operation, ledger.now):
        _last_look_or_letter(ledger, operation, Reason.EXPIRED, TOO_LATE)


def bounce(ledger: Ledger, ticket: Fence, why: str, *, can_look: bool) -> None:
    """Deal with a redelivery that did not reach its claim."""
    if (operation := _waiting(ledger, ticket)) is None:
        return
    work, _ = operation.open_parts()
    if work.finishing:
        if not open_letter(ledger, operation.letter_id):
            write_letter(ledger, operation, Reason.UNDELIVERABLE, why)
        wait(ledger, operation, ledger.now + MAX_FINISHING_DELAY)
    elif can_look:
        _last_look_or_letter(ledger, operation, Reason.UNDELIVERABLE, why)
    elif not too_late(ledger, operation):
        give_up(ledger, operation, Reason.UNDELIVERABLE, why)


def _last_look_or_letter(
    ledger: Ledger, operation: Operation, reason: Reason, why: str
) -> None:
    work, progress = operation.open_parts()
    if can_be_settled(work.policy, progress.doubt) and not work.last_look:
        work.last_look = reason
        wait(ledger, operation, ledger.now)
    else:
        give_up(ledger, operation, reason, why)
