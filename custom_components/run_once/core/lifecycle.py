"""Applies what a run or an entity reports to the stored records.

Any message may arrive twice, or late from the backlog, and then does no harm.
"""

from .claiming import claim, open_operation
from .ending import after_attempt, change_command, end, note_progress, running
from .ledger import Ledger
from .messages import (
    Answer,
    CommandChange,
    Ending,
    Fence,
    How,
    Message,
    Progress,
    Request,
)
from .models import State
from .phases import Running
from .transitions import move


def apply(ledger: Ledger, message: Message) -> Answer | bool:
    """Take a message. False means that it was about an attempt that is over."""
    match message:
        case Request():
            return _claim_once(ledger, message)
        case Progress():
            _open_late(ledger, message.opening)
            return note_progress(ledger, message)
        case Ending():
            return _open_and_end(ledger, message)
        case CommandChange():
            return change_command(ledger, message)


def operation_of(message: Message) -> str:
    """Return the id of the operation that a message is about."""
    if isinstance(message, Progress | Ending):
        return message.fence.operation_id
    return message.operation_id


def is_first(message: Message) -> bool:
    """Whether a message is the first that a run with no key has sent."""
    if not isinstance(message, Progress | Ending) or message.journal is None:
        return False
    keyless = message.opening is not None and message.opening.policy.own_key
    return keyless and message.journal.serial == 1


def is_only_history(message: Message) -> bool:
    """Whether a message tells of a run that has ended and left nothing to do."""
    journal = message.journal if isinstance(message, Ending) else None
    return journal is not None and journal.is_finished


def _claim_once(ledger: Ledger, request: Request) -> Answer | bool:
    operation = ledger.operation(request.operation_id)
    if operation is None or operation.token != request.token:
        return claim(ledger, request)
    # The claim was committed, but its answer was lost, so its run did not act.
    if running(ledger, Fence(operation.id, request.token)):
        work, _ = operation.open_parts()
        work.finishing, operation.attempt = False, operation.attempt - 1
        after_attempt(ledger, operation)
    return False


def _open_and_end(ledger: Ledger, ending: Ending) -> bool:
    """End an attempt. One that is done in its only message leaves only its history."""
    id_ = ending.fence.operation_id
    only_message = is_first(ending) and ledger.operation(id_) is None
    _open_late(ledger, ending.opening)
    recorded = end(ledger, ending)
    operation = ledger.operation(id_)
    # Any other row has to stay, so that a late message is known for what it is.
    if (
        only_message
        and ending.how is How.ENDED
        and operation
        and operation.state is State.DONE
    ):
        ledger.delete_operation(id_)
    return recorded


def _open_late(ledger: Ledger, request: Request | None) -> None:
    """Store the operation of a run that went ahead without waiting for its claim."""
    if request is None:
        return
    before = ledger.operation(request.operation_id)
    if before and before.token != request.token and not before.live(ledger.now):
        before = None
    # If only the claim's answer was lost, it may have been told to wait.
    if before is None or (before.token == request.token and not before.attempt):
        operation = open_operation(ledger, request, before)
        operation.attempt = 1
        operation.open_parts()[0].finishing = request.policy.always_finish
        move(ledger, operation, Running())
