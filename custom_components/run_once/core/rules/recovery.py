"""Takes over the work of a process that has ended or gone silent."""

from ..model.events import Adopt, MoveAbandoned, Orphaned
from ..model.failures import Cause, Doubt, Failure
from ..model.journal import Journal
from ..model.ledger import Ledger
from ..model.phases import Running
from ..model.records import Operation, Reason, State
from .commands import after_gap, after_time_off
from .deadlines import time_limit
from .ending import after_attempt
from .transitions import give_up, own_letter, write_letter

# An attempt that is under way at so many crashes in a row may be their cause.
MOST_CRASHES = 2
UNRECORDED = Failure(
    "It may have happened before the restart, when the database could not be written",
    Cause.INTERRUPTED,
    Doubt.UNCERTAIN,
)
_CRASHES = "Home Assistant stopped twice in a row during this run, so it is not resumed"


def _owned(ledger: Ledger, operation_id: str, owner: str) -> Operation | None:
    operation = ledger.operation(operation_id)
    return operation if operation and operation.owner == owner else None


def adopt(ledger: Ledger, event: Adopt) -> None:
    """Make this process the owner of an operation, and end any running attempt."""
    if (operation := _owned(ledger, event.operation_id, event.owner)) is None:
        return
    work, journal = operation.open_parts()
    # A new token makes any later report from the old owner stale.
    operation.token, work.owner = ledger.new_token(), ledger.instance.owner
    journal.off_for += event.off_for
    # An owner that has only gone silent still sends its commands, with no record.
    gap = event.gap or not event.ended
    journal.commands = {
        id_: after_time_off(after_gap(command) if gap else command, event.off_for)
        for id_, command in journal.commands.items()
    }
    if not isinstance(operation.phase, Running):
        ledger.save_operation(operation)
    else:
        journal.was_cut_off |= journal.run is None or not journal.run.ended
        if not event.ended:
            _note_silence(journal, goes_on_alone=work.policy.own_key)
        else:
            error = "Home Assistant stopped in the middle of the run"
            journal.interrupt(error, Doubt.UNCERTAIN)
        if event.gap and not (work.policy.has_given_key or work.finishing):
            journal.note_gap(UNRECORDED, ledger.now)
        journal.crashes += not journal.only_sleeps(ledger.now)
        if journal.crashes >= MOST_CRASHES:
            give_up(ledger, operation, Reason.FAILED, _CRASHES)
        else:
            after_attempt(ledger, operation)
    if journal.commands:
        ledger.watch_commands(operation)


def _note_silence(journal: Journal, *, goes_on_alone: bool) -> None:
    """Note the most that a silent instance can have done, or may yet do."""
    error = "Its Home Assistant instance went silent during the run"
    journal.interrupt(error, Doubt.ABANDONED)
    # A run with a shared key asks the database before its next once call.
    if goes_on_alone:
        journal.failure = Failure(error, Cause.INTERRUPTED, Doubt.ABANDONED)


def wait_or_give_up(ledger: Ledger, event: Orphaned) -> None:
    """Leave an operation to its silent owner while the owner may be back in time."""
    if (operation := _owned(ledger, event.operation_id, event.owner)) is None:
        return
    work, journal = operation.open_parts()
    idle = operation.state is State.WAITING or journal.asleep is not None
    latest = max(work.since, journal.woke_at) + time_limit(work.policy)
    if idle and ledger.now <= latest:
        return
    why = "Its instance went silent, and this one does not have the automation"
    if work.finishing:
        if not own_letter(ledger, operation):
            write_letter(ledger, operation, Reason.UNDELIVERABLE, why)
            ledger.save_operation(operation)
        return
    adopt(ledger, Adopt(operation.id, event.owner, ended=False))
    if operation.work is not None:
        give_up(ledger, operation, Reason.UNDELIVERABLE, why)


def abandon_move(ledger: Ledger, event: MoveAbandoned) -> None:
    """Tell a person of work that was parked for a move which never ended."""
    if (operation := _owned(ledger, event.operation_id, event.owner)) is None:
        return
    why = "Its instance began to move it to another database, and may have run it there"
    _, journal = operation.open_parts()
    journal.failure = Failure(why, Cause.INTERRUPTED, Doubt.PARTIAL)
    operation.token = ledger.new_token()
    give_up(ledger, operation, Reason.IN_DOUBT, why)
