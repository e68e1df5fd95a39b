"""Recovers work whose process is gone, or whose new run never reached its claim."""

from .deadlines import deadline, time_limit
from .ending import after_attempt, decide, end_lapsed_lease, running
from .failures import Cause, Doubt, Failure
from .journal import Journal
from .judge import Verdict, judge
from .ledger import Ledger
from .messages import Fence, How
from .models import Operation, Reason, State
from .phases import Queued, Running, Waiting
from .queues import excuse_wait
from .retries import MAX_FINISHING_DELAY
from .transitions import TOO_LATE, give_up, move, own_letter, write_letter

UNRECORDED = Failure(
    "It may have happened before the restart, when the database could not be written",
    Cause.INTERRUPTED,
    Doubt.UNCERTAIN,
)


def adopt(
    ledger: Ledger, operation_id: str, owner: str, *, ended: bool, gap: bool = False
) -> None:
    """Take over from a process that is known to have ended, or has only gone silent.

    With `gap`, runs of that process have acted without a record.
    """
    operation = ledger.operation(operation_id)
    if operation is None or operation.owner != owner:
        return
    work, journal = operation.open_parts()
    # A new token makes any later report from the old owner stale.
    operation.token, work.owner = ledger.new_token(), ledger.instance.owner
    if isinstance(operation.phase, Running):
        if ended:
            error = "Home Assistant stopped in the middle of the run"
            journal.interrupt(error, Doubt.UNCERTAIN)
            if gap and not (work.policy.has_given_key or work.finishing):
                journal.note_gap(UNRECORDED, ledger.now)
        else:
            _abandoned(journal, goes_on_alone=work.policy.own_key)
        after_attempt(ledger, operation)
    else:
        ledger.save_operation(operation)
    if journal.commands:
        ledger.watch_commands(operation)


def _abandoned(journal: Journal, *, goes_on_alone: bool) -> None:
    """Note the most that a silent instance can have done, or may yet do."""
    error = "Its Home Assistant instance went silent during the run"
    journal.interrupt(error, Doubt.ABANDONED)
    # A run with a shared key asks the database before its next once-step.
    if goes_on_alone:
        journal.failure = Failure(error, Cause.INTERRUPTED, Doubt.ABANDONED)


def strand(ledger: Ledger, operation_id: str, owner: str) -> None:
    """Handle a silent instance's operation whose automation this instance lacks."""
    operation = ledger.operation(operation_id)
    if operation is None or operation.owner != owner:
        return
    work, journal = operation.open_parts()
    idle = operation.state is State.WAITING or journal.asleep is not None
    if idle and ledger.now <= max(work.since, journal.woke_at) + time_limit(
        work.policy
    ):
        # Its instance may be back in time.
        return
    why = "Its instance went silent, and this one does not have the automation"
    if work.finishing:
        if not own_letter(ledger, operation):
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
    why = "Its instance began to move it to another database, and may have run it there"
    _, journal = operation.open_parts()
    journal.failure = Failure(why, Cause.INTERRUPTED, Doubt.PARTIAL)
    operation.token = ledger.new_token()
    give_up(ledger, operation, Reason.IN_DOUBT, why)


def put_in_doubt(ledger: Ledger, fence: Fence) -> None:
    """End an attempt whose outcome could not be judged."""
    if (operation := running(ledger, fence)) is not None:
        why = "Run Once could not judge how it ended. The log shows why"
        operation.open_parts()[1].restart(Failure(why, Cause.MISTAKE, Doubt.PARTIAL))
        give_up(ledger, operation, Reason.IN_DOUBT, why)


def is_overdue(operation: Operation, now: float) -> bool:
    """Whether waiting work has missed its deadline. A check is never too late."""
    if not isinstance(operation.phase, Waiting | Queued):
        return False
    work, journal = operation.open_parts()
    return now >= deadline(operation) and (
        judge(journal, work.policy) is not Verdict.CHECK
    )


def expire(ledger: Ledger, operation_id: str) -> None:
    """End a lease that has run out, or waiting work whose deadline has passed."""
    if (operation := ledger.operation(operation_id)) is None:
        return
    end_lapsed_lease(ledger, operation)
    if not isinstance(operation.phase, Waiting | Queued):
        return
    excuse_wait(ledger, operation)
    if is_overdue(operation, ledger.now):
        give_up(ledger, operation, Reason.EXPIRED, TOO_LATE)
    elif ledger.now >= deadline(operation):
        move(ledger, operation, Waiting(ledger.now))


def _waiting(ledger: Ledger, ticket: Fence) -> Operation | None:
    operation = ledger.operation(ticket.operation_id)
    if operation and operation.token == ticket.token:
        return operation if isinstance(operation.phase, Waiting | Queued) else None
    return None


def bounce(ledger: Ledger, ticket: Fence, why: str) -> None:
    """Retry or give up an operation whose redelivery did not reach its claim."""
    if (operation := _waiting(ledger, ticket)) is None:
        return
    if operation.open_parts()[0].finishing:
        if not own_letter(ledger, operation):
            write_letter(ledger, operation, Reason.UNDELIVERABLE, why)
        move(ledger, operation, Waiting(ledger.now + MAX_FINISHING_DELAY))
    elif is_overdue(operation, ledger.now):
        give_up(ledger, operation, Reason.EXPIRED, TOO_LATE)
    else:
        give_up(ledger, operation, Reason.UNDELIVERABLE, why)


def queue_up(ledger: Ledger, ticket: Fence) -> None:
    """Let work that is due wait for room among those that run side by side."""
    if (operation := _waiting(ledger, ticket)) is not None:
        move(ledger, operation, Queued(patient=True))


def has_successor(
    operation: Operation, mode: str, *, running: bool, ran: bool, restarted: bool
) -> bool:
    """Whether a newer run stands in for the rest of a run that was cut off.

    The flags say that another run is under way, that one has acted since this one
    began, and that Home Assistant has restarted since.
    """
    work, journal = operation.open_parts()
    if journal.run is None or journal.run.ended or work.finishing or work.replay:
        return False
    if mode == "restart" and (running or (ran and journal.asleep)):
        return True
    if journal.asleep is None:
        return False
    # Each start of Home Assistant has its own run, and a shutdown is over.
    if restarted and work.delivery.summary.trigger == "homeassistant":
        return True
    # A loop with no fixed end might go on beside the newer one for ever.
    loops = (it for _, it in journal.entries() if it.type == "repeat" and not it.passed)
    return mode == "single" and running and any(it.saved is None for it in loops)


def give_way(ledger: Ledger, ticket: Fence, how: How) -> None:
    """Drop the rest of a run that was cut off in a wait, and is no longer wanted."""
    if (operation := _waiting(ledger, ticket)) is None:
        return
    _, journal = operation.open_parts()
    assert journal.run is not None
    journal.run.abandon(keep_doubt=True)
    journal.run.prune()
    operation.token = ledger.new_token()
    decide(ledger, operation, how)
