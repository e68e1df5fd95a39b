"""Keeps count of how late a run is, and stops the steps that are no longer wanted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..catalog.aims import Aim
from ..catalog.lateness import SECONDS, Case, Row, row_of, rows_of_scene
from ..catalog.urgency import is_urgent_call
from ..model.entries import Entry
from ..model.failures import Cause, Failure
from ..model.records import FOREVER
from ..rules.deadlines import last_moment, may_clean_up
from ..rules.wanted import Unwanted, why_unwanted
from .attempt import Attempt
from .steps import Order, Step

# Starting a run takes a moment, which does not make the run late.
_ON_TIME = 1
_MOST_SWITCHED = 100


@dataclass(slots=True)
class LateCall:
    """The facts about a call that a late run is about to make."""

    aims: Sequence[Aim]
    is_touched: Callable[[Aim], bool]
    conditions_hold: Callable[[bool], bool]
    # Whether an aim's touch is the first sign since the run began that its thing is on.
    first_came_on: Callable[[Aim], bool] = lambda _: False
    # The call can be made for only some of its entities, unlike a scene.
    is_divisible: bool = True


@dataclass(slots=True)
class Sorted:
    """A late call's targets, by what becomes of each."""

    wanted: list[Aim] = field(default_factory=list)
    replaced: list[Aim] = field(default_factory=list)
    refused: list[tuple[Aim, Unwanted]] = field(default_factory=list)
    # Until when the call is in time for all the targets that want it.
    deadline: float = FOREVER


def note_due(attempt: Attempt, entry: Entry, now: float) -> None:
    """Note when a call that is about to begin was due. A retry keeps its time."""
    if entry.failure is None:
        entry.due_at = now - attempt.late_by
    else:
        entry.due_at = max(entry.due_at or now - attempt.late_by, attempt.since)
    if not entry.passed:
        attempt.late_by = max(attempt.late_by, now - entry.due_at)
        attempt.journal.due_at = entry.due_at
        attempt.held_since = min(attempt.held_since, entry.due_at)


def is_late(attempt: Attempt, entry: Entry, now: float) -> bool:
    """Whether a call has to be tested. Work that always finishes never is."""
    journal = attempt.journal
    late_by = attempt.late_by if entry.failure is None else now - entry.due_at
    late = late_by > (0 if journal.tries else _ON_TIME)
    return (late or journal.only_cleans_up) and not attempt.policy.always_finish


def row_for(attempt: Attempt, aim: Aim) -> Row:
    """Return the row of a call of this run."""
    earlier = attempt.journal.switched.get(aim.thing, "")
    reverses = aim.reverses(earlier) or (attempt.switched_unknown and aim.is_off)
    return row_of(Case(aim, reverses, attempt.policy.emergency))


def yields_to_unseen_change(attempt: Attempt, aim: Aim) -> bool:
    """Whether a change that came while Home Assistant was off touches a call.

    Such a change may be the run's own, or a power cut's, so clean-up still follows.
    """
    journal = attempt.journal
    is_own = any(thing.split()[0] == aim.entity_id for thing in journal.switched)
    was_held_up = journal.counted > 0
    return was_held_up and not (is_own or row_for(attempt, aim).is_clean_up)


def most_patient_row(attempt: Attempt, aims: Sequence[Aim]) -> Row:
    """Return the row of the target that may get a call latest."""
    return max((row_for(attempt, aim) for aim in aims), key=SECONDS.__getitem__)


def note_switched(switched: dict[str, str], aims: Sequence[Aim], *, done: bool) -> None:
    """Note what the run has set, so that a later step is known to put it back."""
    for aim in aims:
        earlier = switched.get(aim.thing)
        if earlier is None and len(switched) < _MOST_SWITCHED:
            switched[aim.thing] = aim.goal
        elif earlier is not None and done:
            # To switch on again what has been put back to off is a new beginning.
            is_back = aim.is_off and aim.reverses(earlier)
            switched[aim.thing] = "" if is_back else aim.goal


def _is_taken_over(aim: Aim, row: Row, call: LateCall) -> bool:
    """Whether a touched call is surely somebody else's business, and needs no letter.

    A pump that comes on may only be slow to report what the run has done.
    """
    puts_back = row is Row.PUTTING_BACK and aim.is_off and not aim.spares_returns
    return aim.sets_state and not (puts_back and call.first_came_on(aim))


def sort_targets(attempt: Attempt, entry: Entry, call: LateCall, now: float) -> Sorted:
    """Ask for each target of a late call whether the call is still wanted."""
    journal, targets = attempt.journal, Sorted()
    rows = [row_for(attempt, aim) for aim in call.aims]
    entry.is_urgent |= any(map(is_urgent_call, call.aims))
    if not call.is_divisible:
        rows = rows_of_scene(rows)
    for aim, row in zip(call.aims, rows, strict=True):
        last = last_moment(
            attempt.policy, journal, row, entry.due_at, is_off=aim.is_off
        )
        is_dropped = journal.only_cleans_up and not row.is_clean_up
        why = why_unwanted(
            aim,
            row,
            now=now,
            due_at=entry.due_at,
            deadline=0 if is_dropped else last,
            is_touched=call.is_touched(aim),
            conditions_hold=call.conditions_hold,
        )
        if why is None:
            targets.wanted.append(aim)
            targets.deadline = min(targets.deadline, last)
        elif why is Unwanted.TOUCH and _is_taken_over(aim, row, call):
            targets.replaced.append(aim)
        else:
            targets.refused.append((aim, why))
    if not call.is_divisible and 0 < len(targets.wanted) < len(call.aims):
        targets.refused.append((targets.wanted[0], Unwanted.TOUCH))
        targets.wanted = []
    return targets


def refuse_step(
    attempt: Attempt, step: Step, why: Unwanted, now: float, *, may_fail: bool
) -> Order:
    """End a run at a step that is not wanted, as an error would, but for clean-up."""
    journal, entry = attempt.journal, attempt.tree.entry(step)
    attempt.record(step, entry.action, "expired", now)
    if journal.open_rewind and journal.only_cleans_up and entry.failure is None:
        # The letter has this step, among the rest of the step that was too late.
        return Order(skip=True)
    attempt.owed += entry.failure is None
    cause = Cause.MISTAKE if why is Unwanted.TOUCH else Cause.EXPIRED
    before = entry.failure.error.rstrip(".") if entry.failure else ""
    entry.fail(Failure(". ".join(filter(None, (why.value, before))), cause))
    attempt.unsaved = True
    if entry.passed or may_fail:
        return Order(skip=True)
    if why is not Unwanted.TOUCH and may_clean_up(attempt.policy, journal):
        journal.only_cleans_up = True
        attempt.note_rewind(step).is_needed = True
        return Order(skip=True)
    attempt.halted = why.value
    return Order(stop=why.value)
