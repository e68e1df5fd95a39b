"""Deadlines: the last moment for a call, and for the next run of an operation."""

from ..catalog.aims import Aim
from ..catalog.lateness import SECONDS, Case, Row, row_of
from ..model.entries import Entry
from ..model.journal import Journal
from ..model.records import FOREVER, Operation, Policy
from .breaker import COOLDOWN, Breaker
from .judge import may_repeat

# The last try begins so long before the deadline.
_LAST_TRY = 2


def time_limit(policy: Policy, row: Row = Row.OTHER) -> float:
    """Return how late a call of a row may be."""
    if policy.give_up_after is not None:
        return policy.give_up_after
    return max(SECONDS[row], 0 if row is Row.LETTING_IN else policy.catch_up)


def last_moment(
    policy: Policy, journal: Journal, row: Row, due_at: float, *, is_off: bool = False
) -> float:
    """Return the deadline of a call. `is_off` says that the call switches off."""
    if policy.give_up_after is None:
        discounts = row.is_clean_up
    else:
        # A short limit for retries must not keep a valve open after its wait.
        discounts = is_off and bool(journal.woke_at)
    if SECONDS[row] >= SECONDS[Row.OTHER] or policy.give_up_after is not None:
        due_at = max(due_at, journal.excused_until)
    return due_at + time_limit(policy, row) + (journal.off_for if discounts else 0)


def due_time(operation: Operation, entry: Entry | None = None) -> float:
    """Return when a failed step was due, or else the step at which the run stands."""
    work, journal = operation.open_parts()
    own = entry.due_at if entry else 0
    return max(own or journal.due_at or journal.woke_at, work.since)


def lateness(operation: Operation, now: float) -> float:
    """Return how late a run is that goes on now."""
    work, journal = operation.open_parts()
    if (wait := journal.asleep) is None:
        return max(now - due_time(operation), 0)
    return journal.late_by + max(now - max(wait.ends_at or now, work.since), 0)


def deadline(operation: Operation) -> float:
    """Return the last time at which an operation's next call can be in time."""
    work, journal = operation.open_parts()
    policy = work.policy
    # What follows a wait may shut a valve, however late it is.
    if work.finishing or journal.asleep:
        return FOREVER
    moments = [
        last_moment(
            policy,
            journal,
            entry.row or row_of(Case(Aim(entry.action))),
            due_time(operation, entry),
            is_off=Aim(entry.action).is_off,
        )
        for _, entry in journal.entries()
        if entry.failure is not None and may_repeat(entry.failure, journal, policy)
    ]
    # Only the run can tell what the next call of a run that was cut off is.
    row = Row.PUTTING_BACK if journal.must_resume else policy.first_row
    return max(moments, default=last_moment(policy, journal, row, due_time(operation)))


def may_clean_up(policy: Policy, journal: Journal) -> bool:
    """Whether putting back or safety may lie ahead of a step that is too late."""
    ahead = journal.run is None or not journal.run.ended
    owed = policy.has_safety or any(journal.switched.values())
    return ahead and owed and policy.give_up_after is None


def is_too_late(operation: Operation, now: float) -> bool:
    """Whether an operation needs no further run. A clean-up gets one more."""
    work, journal = operation.open_parts()
    cleans_up = may_clean_up(work.policy, journal) and not journal.only_cleans_up
    return now >= deadline(operation) and not cleans_up


def last_try_at(operation: Operation) -> float | None:
    """Return when failed work gets its last try, unless it has had that try."""
    work, journal = operation.open_parts()
    at = deadline(operation) - _LAST_TRY
    asked = max((failure.retry_after for failure in journal.failures()), default=0)
    possible = operation.began_at + max(asked, _LAST_TRY) <= at
    wanted = work.policy.retries is None and not journal.had_last_try
    return at if possible and wanted else None


def excuse_cooldown(operation: Operation, breaker: Breaker) -> None:
    """Count a default deadline from the breaker's next probe, which it would miss."""
    work, journal = operation.open_parts()
    if work.policy.give_up_after is None and breaker.next_probe is not None:
        probe_at = min(breaker.next_probe, work.arrived_at + COOLDOWN)
        journal.excused_until = max(journal.excused_until, probe_at)
