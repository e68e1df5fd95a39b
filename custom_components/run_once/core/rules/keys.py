"""Frees keys, changes how long they are held, and removes those that have expired."""

from dataclasses import replace

from ..model.events import ChangeTtl, DropData, Forget, Hindrance, Purge
from ..model.ledger import Ledger
from ..model.records import FOREVER, Operation, State
from .cooldowns import end_cooldown
from .transitions import drop_unneeded_data, own_letter


def drop_old_data(ledger: Ledger, event: DropData) -> None:
    """Leave no more of an operation than if it had been given up today."""
    if (operation := ledger.operation(event.operation_id)) is not None:
        drop_unneeded_data(ledger, operation)
        ledger.save_operation(operation)


def forget(ledger: Ledger, event: Forget) -> bool | Hindrance:
    """Free a key, and return whether the key was live. The dead letter stays."""
    operation = ledger.operation(event.operation_id)
    if operation is not None and operation.work is not None:
        return Hindrance.IN_PROGRESS
    if event.scope is not None:
        end_cooldown(ledger, event.scope, event.operation_id)
    if operation is None:
        return False
    _remove(ledger, operation)
    return operation.live(ledger.now)


def change_ttl(ledger: Ledger, event: ChangeTtl) -> None:
    """Count the life of the keys that are held anew, from their latest attempts."""
    for operation in map(ledger.operation, event.operation_ids):
        if operation and operation.live(ledger.now):
            operation.expires_at = min(operation.began_at + event.ttl, FOREVER)
            if (work := operation.work) is not None:
                work.policy = replace(work.policy, ttl=event.ttl)
            ledger.save_operation(operation)


def purge(ledger: Ledger, event: Purge) -> int:
    """Remove those of the keys that are still expired, and count them."""
    expired = [
        operation
        for operation in map(ledger.operation, event.operation_ids)
        if operation
        and not operation.live(ledger.now)
        and not _letter_awaits_commands(ledger, operation)
    ]
    for operation in expired:
        _remove(ledger, operation)
    return len(expired)


def _letter_awaits_commands(ledger: Ledger, operation: Operation) -> bool:
    journal = operation.journal
    return bool(journal and journal.commands and own_letter(ledger, operation))


def _remove(ledger: Ledger, operation: Operation) -> None:
    if operation.state is State.DONE:
        ledger.mark_done_since(operation.id)
    ledger.delete_operation(operation.id)
