"""Writes in the journal what a step is about to do, and stops forbidden steps."""

from collections.abc import Callable
from dataclasses import replace

from ..catalog.calls import Target
from ..catalog.kinds import Kind, is_message, stops_home_assistant
from ..model.entries import Entry, Status, without_rounds
from ..model.failures import Cause
from ..rules.recovery import MOST_CRASHES, UNRECORDED
from .attempt import Attempt
from .late_steps import note_due
from .step_commands import before_once_call
from .step_ends import fail_step
from .steps import Order, Repeat, Role, Step, StepStart

# A shorter wait is not worth a write of its own.
_SHORT_WAIT = 1
_OVERTAKEN = "It is not retried, because a later call may have been meant to undo it"


def begin_step(attempt: Attempt, step: Step, start: StepStart, now: float) -> Order:
    """Note a step that is about to begin. For a call, `begin_call` follows."""
    if not step.index:
        attempt.blocks.add(step.block)
    entry = attempt.tree.entry(step)
    match start.role:
        case Role.VERIFICATION:
            entry.is_last = True
        case Role.BLOCKS:
            entry.status, entry.failure = Status.AHEAD, None
            entry.action = start.action
        case Role.WAIT:
            return _begin_wait(attempt, entry, start.length, now)
        case Role.CALL:
            return _prepare_call(attempt, step, entry, start, now)
    return Order()


def must_save_first(attempt: Attempt, step: Step, role: Role) -> bool:
    """Whether a step that has been noted waits until the journal is on disk."""
    if attempt.is_young:
        return False
    if role is Role.VERIFICATION:
        # Or a crash and a wrong check would repeat the calls that are finished.
        return attempt.unsaved
    entry = attempt.tree.find(step) if role is Role.CALL else None
    return entry is not None and (entry.status is Status.BEGUN or attempt.has_woken)


def _begin_wait(
    attempt: Attempt, entry: Entry, length: float | None, now: float
) -> Order:
    if entry.is_asleep and entry.ends_at is not None:
        # A clock that steps back must not keep a valve open for longer.
        return Order(wait=min(max(entry.ends_at - now, 0), entry.length or 0))
    entry.status, entry.failure, entry.length = Status.BEGUN, None, length
    entry.ends_at = None if length is None else now + length
    journal = attempt.journal
    journal.woke_at = max(journal.woke_at, entry.ends_at or now)
    journal.due_at, journal.late_by = now - attempt.late_by, attempt.late_by
    if attempt.called_at and entry.ends_at:
        # What follows the wait may close what a late call has opened.
        journal.excused_until = entry.ends_at
    attempt.unsaved |= length is None or length >= _SHORT_WAIT
    return Order()


def note_states(attempt: Attempt, entry: Entry, states: object) -> None:
    """Note the states that could end a wait, to compare them after a gap."""
    entry.saved = attempt.save(states)


def _prepare_call(
    attempt: Attempt, step: Step, entry: Entry, start: StepStart, now: float
) -> Order:
    journal, place = attempt.journal, attempt.tree.place(step)
    entry.kind = Kind.ONCE if entry.doubt else start.kind
    entry.is_last, entry.answers = start.is_last, start.answers
    note_due(attempt, entry, now)
    if stops_home_assistant(start.action) and journal.restarts >= MOST_CRASHES:
        # A plain run would have ended with its first restart.
        return Order(error="The run has stopped Home Assistant twice already")
    if journal.has_gap and start.kind is Kind.ONCE and entry.failure is None:
        entry.action = start.action
        fail_step(attempt, step, entry, UNRECORDED, now)
        return Order(skip=True)
    order = Order()
    if entry.failure is None:
        _forbid_out_of_order_retries(attempt, place, start.action)
    elif entry.saved and entry.shape == start.shape:
        order.repeat = _repeat(attempt, entry, place)
        order.go_on_after_error = entry.passed
    journal.drop_commands_of(place)
    journal.restarts += stops_home_assistant(start.action)
    entry.action = entry.action or start.action
    return order


def _repeat(attempt: Attempt, entry: Entry, place: str) -> Repeat:
    """Return a failed call with its original data, for the entities still owed."""
    assert entry.saved is not None
    left = [
        command
        for command in attempt.journal.commands.values()
        if command.place == place
    ]
    # This action passes the same data on to each entity's own domain.
    to_any = entry.action.startswith("homeassistant.")
    calls = {
        (command.action.partition(".")[2] if to_any else command.action, command.data)
        for command in left
    }
    if len(calls) == 1:
        ((name, data),) = calls
        action = f"homeassistant.{name}" if to_any else name
        return Repeat(action, data, [command.entity_id for command in left])
    return Repeat(entry.action, entry.saved)


def _forbid_out_of_order_retries(attempt: Attempt, place: str, action: str) -> None:
    """Keep "on, wait, off" from becoming "off, on" when the first call has failed."""
    for at, entry in attempt.owed_before_wait:
        related = entry.action.partition(".")[0] == action.partition(".")[0]
        another = without_rounds(at) != without_rounds(place)
        repeated = entry.kind is Kind.ONCE and not is_message(entry.action)
        if entry.failure is not None and related and another and repeated:
            if _OVERTAKEN not in (error := entry.failure.error):
                error = f"{error.rstrip('.')}. {_OVERTAKEN}"
            entry.failure = replace(entry.failure, error=error, cause=Cause.MISTAKE)
            if rewind := attempt.journal.open_rewind:
                rewind.is_needed = True


def begin_call(
    attempt: Attempt,
    step: Step,
    targets: Callable[[], list[Target]],
    now: float,
) -> None:
    """Note a call that nothing has kept back."""
    entry = attempt.tree.entry(step)
    if entry.kind is Kind.ONCE:
        entry.status = Status.BEGUN
        before_once_call(attempt, targets(), entry, attempt.tree.place(step), now)


def give_way(attempt: Attempt, step: Step) -> None:
    """Note that a call is not to be retried once a newer event has made that call."""
    attempt.tree.entry(step).gives_way = True


def replace_call(attempt: Attempt, step: Step, start: StepStart, now: float) -> None:
    """Note that newer commands have made a call needless."""
    entry = attempt.tree.entry(step)
    entry.status, entry.failure, entry.saved = Status.DONE, None, None
    attempt.journal.called = True
    attempt.finish_step(step, start.shape)
    attempt.record(step, start.action, "replaced", now)


def stop_before(attempt: Attempt, step: Step) -> None:
    """Note the step at which a halted run stops, so that a resume goes on there."""
    current = attempt.tree.branch(step.block).current
    if current is None or current.status in (Status.DONE, Status.FAILED):
        attempt.tree.entry(step)
