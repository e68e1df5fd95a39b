"""The one way in which a stored operation changes: `decide` applies an event's rule."""

from collections.abc import Callable
import logging
from typing import Any

from .log import LOGGER
from .model import events, messages
from .model.ledger import Ledger
from .model.messages import Answer, Event
from .model.phases import Waiting
from .rules import (
    claiming,
    command_changes,
    ending,
    fallbacks,
    keys,
    letters,
    moving,
    recovery,
    resuming,
)

_RULES: dict[type[Event[Any]], Callable[[Ledger, Any], Any]] = {
    messages.Request: claiming.take_request,
    events.TurnAway: claiming.turn_away,
    messages.Progress: ending.note_progress,
    messages.Ending: ending.end,
    messages.CommandChange: command_changes.change_command,
    events.ExtendLease: ending.extend_lease,
    events.Misjudged: ending.put_in_doubt,
    events.Take: resuming.take,
    messages.NotStarted: resuming.note_not_started,
    events.NoRoom: resuming.wait_for_room,
    events.Unwanted: resuming.drop_the_rest,
    events.Cancel: resuming.cancel,
    events.Overdue: resuming.expire,
    events.Adopt: recovery.adopt,
    events.Orphaned: recovery.wait_or_give_up,
    events.MoveAbandoned: recovery.abandon_move,
    events.Reassign: moving.reassign,
    events.MovedAway: moving.end_here,
    events.MovedHere: moving.receive_operation,
    events.Rewritten: lambda ledger, event: ledger.save_operation(event.operation),
    events.Replay: letters.replay,
    events.CloseLetter: letters.close,
    events.TakeFallback: fallbacks.take_fallback,
    events.Forget: keys.forget,
    events.ChangeTtl: keys.change_ttl,
    events.DropData: keys.drop_old_data,
    events.Purge: keys.purge,
}


def decide[R](ledger: Ledger, event: Event[R]) -> R:
    """Apply an event to the records, and return the rule's answer."""
    answer: R = _RULES[type(event)](ledger, event)
    if LOGGER.isEnabledFor(logging.DEBUG) and not isinstance(event, events.MovedHere):
        _log(ledger, event, answer)
    return answer


def _log(ledger: Ledger, event: Event[Any], answer: object) -> None:
    operation_id = event.subject
    said = answer.outcome if isinstance(answer, Answer) else answer
    phase = "no record"
    if operation_id and (operation := ledger.operation(operation_id)):
        phase = f"{type(operation.phase).__name__}, attempt {operation.attempt}"
        if isinstance(operation.phase, Waiting):
            phase += f", due in {operation.phase.due_at - ledger.now:.1f} s"
    name = operation_id or getattr(event, "letter_id", "keys")
    LOGGER.debug("%s: %s gives %s (%s)", name, type(event).__name__, said, phase)
