"""Resuming: the one way in which waiting work gets a run again.

A retry, a restart, a turn in a queue, a check and a replay all wait in the store, are
taken by `take`, and only then get a run. So a resumed run never claims its key again.
"""

from ..model.events import Cancel, NoRoom, Overdue, Take, Unwanted
from ..model.ledger import Ledger
from ..model.messages import Answer, Fence, NotStarted, Outcome
from ..model.phases import Leased, Queued, Running, Waiting
from ..model.records import Operation, Reason
from .admission import admit
from .cancelling import end_cancelled, hasten_clean_up
from .deadlines import deadline, is_too_late, last_try_at
from .ending import end_lapsed_lease, plan_next
from .judge import Verdict, judge
from .queues import excuse_wait, in_outage
from .retries import MAX_FINISHING_DELAY
from .transitions import TOO_LATE, give_up, move, own_letter, write_letter


def _waiting(ledger: Ledger, fence: Fence) -> Operation | None:
    """Return the fence's operation, if still waiting under the same token."""
    operation = ledger.operation(fence.operation_id)
    if operation and operation.token == fence.token:
        return operation if isinstance(operation.phase, Waiting | Queued) else None
    return None


def take(ledger: Ledger, event: Take) -> Answer:
    """Give a waiting operation a new token, and decide whether its run may start."""
    if (operation := _waiting(ledger, event.fence)) is None:
        return Answer(outcome=Outcome.EXPIRED)
    operation.token = event.token
    if operation.key is not None:
        return admit(ledger, operation)
    # The letter never had a key. Its run makes the first claim, which replaces this.
    move(ledger, operation, Running())
    return Answer(
        outcome=Outcome.CLAIMED,
        fence=Fence(operation.id, operation.token),
        journal=operation.open_parts()[1].copy(),
        attempt=operation.attempt,
    )


def note_not_started(ledger: Ledger, event: NotStarted) -> bool:
    """Retry or give up an operation whose run did not start or reach the claim."""
    operation = ledger.operation(event.fence.operation_id)
    if not (operation and operation.work and operation.token == event.fence.token):
        return False
    if isinstance(operation.phase, Running):
        # Taking the operation was no attempt after all.
        operation.attempt, operation.work.finishing = event.attempt, event.finishing
        operation.phase, operation.token = Waiting(ledger.now), ledger.new_token()
    elif not isinstance(operation.phase, Waiting | Queued):
        return False
    if operation.work.finishing:
        if not own_letter(ledger, operation):
            write_letter(ledger, operation, Reason.UNDELIVERABLE, event.why)
        move(ledger, operation, Waiting(ledger.now + MAX_FINISHING_DELAY))
    elif is_overdue(operation, ledger.now):
        give_up(ledger, operation, Reason.EXPIRED, TOO_LATE)
    else:
        give_up(ledger, operation, Reason.UNDELIVERABLE, event.why)
    return True


def wait_for_room(ledger: Ledger, event: NoRoom) -> None:
    """Let work that is due wait for a place among the runs that go side by side."""
    if (operation := _waiting(ledger, event.fence)) is not None:
        move(ledger, operation, Queued(patient=True))


def drop_the_rest(ledger: Ledger, event: Unwanted) -> None:
    """Drop the rest of a run that was cut off, and is no longer wanted."""
    if (operation := _waiting(ledger, event.fence)) is None:
        return
    _, journal = operation.open_parts()
    assert journal.run is not None
    journal.run.abandon(keep_doubt=True)
    journal.run.prune()
    operation.token = ledger.new_token()
    plan_next(ledger, operation, event.how)


def cancel(ledger: Ledger, event: Cancel) -> bool:
    """Call off an operation's waiting work. Return false if the work goes on."""
    operation = ledger.operation(event.operation_id)
    if not (operation and operation.work) or isinstance(operation.phase, Leased):
        return False
    work, journal = operation.open_parts()
    is_running = isinstance(operation.phase, Running)
    if work.finishing:
        if not (event.switched_off or is_running):
            hasten_clean_up(journal, work.policy, ledger.now)
            ledger.save_operation(operation)
        return False
    # Whoever stops an automation does not want its fallback to start.
    work.switched_off, work.fell_back = event.switched_off, True
    if not event.switched_off:
        end_cancelled(ledger, operation)
    elif is_running:
        # The run is left to Home Assistant, and nothing follows its end.
        ledger.save_operation(operation)
    else:
        plan_next(ledger, operation)
    return True


def is_check(operation: Operation) -> bool:
    """Whether an operation's next run only verifies the attempt before."""
    work, journal = operation.open_parts()
    return judge(journal, work.policy) is Verdict.CHECK


def is_overdue(operation: Operation, now: float) -> bool:
    """Whether waiting work has missed its deadline. A check is never too late."""
    waits = isinstance(operation.phase, Waiting | Queued)
    return waits and is_too_late(operation, now) and not is_check(operation)


def expire(ledger: Ledger, event: Overdue) -> None:
    """End a lease that has run out, or waiting work whose deadline has passed."""
    if (operation := ledger.operation(event.operation_id)) is None:
        return
    end_lapsed_lease(ledger, operation)
    if not isinstance(operation.phase, Waiting | Queued):
        return
    excuse_wait(ledger, operation)
    if is_overdue(operation, ledger.now):
        give_up(ledger, operation, Reason.EXPIRED, TOO_LATE)
    elif ledger.now >= deadline(operation):
        move(ledger, operation, Waiting(ledger.now))
    elif ledger.now >= next_review(operation):
        operation.open_parts()[1].had_last_try = True
        move(ledger, operation, Waiting(ledger.now))
    else:
        ledger.save_operation(operation)


def next_review(operation: Operation) -> float:
    """Return when queued work gets its last try, or else misses its deadline."""
    is_retried = in_outage(operation.open_parts()[0].seat)
    return (is_retried and last_try_at(operation)) or deadline(operation)


def needs_room(operation: Operation) -> bool:
    """Whether a resume waits until its automation's mode allows another run."""
    work, journal = operation.open_parts()
    # The others only finish what a run had begun, or look, so they go in beside others.
    only_owed = journal.must_resume and journal.run is not None and journal.run.ended
    return not (only_owed or journal.asleep or work.finishing or is_check(operation))


def needs_conditions(operation: Operation) -> bool:
    """Whether a resume needs its automation's conditions to hold again."""
    work, journal = operation.open_parts()
    # The steps themselves test a command that may have acted, or that is for safety.
    rows = (entry.row for _, entry in journal.entries() if entry.failure)
    is_exempt = bool(journal.switched) or any(row and row.is_clean_up for row in rows)
    begun = journal.is_under_way or work.finishing or is_exempt
    return not (begun or work.forced or is_check(operation))


def has_successor(
    operation: Operation, mode: str, *, running: bool, ran: bool, restarted: bool
) -> bool:
    """Whether a newer run stands in for the rest of a run that was cut off.

    The flags say that another run is under way, that another has acted since the
    operation began, and that Home Assistant has restarted since.
    """
    work, journal = operation.open_parts()
    if journal.run is None or journal.run.ended or work.finishing or work.replay:
        return False
    if is_check(operation):
        return False
    if mode == "restart" and (running or (ran and journal.asleep)):
        return True
    if journal.asleep is None:
        return False
    # Each start of Home Assistant has its own run, and a shutdown is over.
    if restarted and work.delivery.summary.trigger == "homeassistant":
        return True
    # A loop with no fixed end might go on beside the newer run for ever.
    loops = (
        entry
        for _, entry in journal.entries()
        if entry.type == "repeat" and not entry.passed
    )
    return mode == "single" and running and any(entry.saved is None for entry in loops)
