"""Deadlines: how long an operation may be retried or resumed without a person."""

from ..catalog.kinds import is_message
from ..model.journal import Journal
from ..model.messages import InTime
from ..model.records import FOREVER, Operation, Policy, Work
from .breaker import COOLDOWN, Breaker

GIVE_UP_AFTER = 120
# A late message to a person is still better than none.
MESSAGE_TIME = 3600


def time_limit(policy: Policy, action: str = "") -> float:
    """Return for how long a call may be retried."""
    if policy.give_up_after is not None:
        return policy.give_up_after
    return MESSAGE_TIME if is_message(action) else GIVE_UP_AFTER


def _since(operation: Operation) -> float:
    work, journal = operation.open_parts()
    return max(work.since, journal.woke_at)


def _longest_limit(journal: Journal, policy: Policy) -> float:
    limits = (time_limit(policy, entry.action) for _, entry in journal.entries())
    return max(limits, default=time_limit(policy))


def deadline(operation: Operation) -> float:
    """Return the last time at which a run is started for an operation."""
    work, journal = operation.open_parts()
    # What follows a wait may shut a valve, however late it is.
    if work.finishing or journal.asleep:
        return FOREVER
    return _since(operation) + _longest_limit(journal, work.policy)


def excuse_cooldown(work: Work, breaker: Breaker) -> None:
    """Count a default deadline from the breaker's next probe, which it would miss."""
    if work.policy.give_up_after is None and breaker.next_probe is not None:
        probe_at = min(breaker.next_probe, work.arrived_at + COOLDOWN)
        work.since = max(work.since, probe_at)


def has_overslept(operation: Operation, now: float) -> bool:
    """Whether its wait ended too long ago for the steps that follow."""
    work, journal = operation.open_parts()
    asleep = journal.asleep
    timed = asleep is not None and asleep.ends_at is not None and not work.finishing
    return timed and now > _since(operation) + time_limit(work.policy)


def what_is_in_time(operation: Operation, now: float) -> InTime:
    """Return which effects a run that begins now may start."""
    work, journal = operation.open_parts()
    since = journal.woke_at if work.overslept else _since(operation)
    in_time = now <= since + time_limit(work.policy)
    if not work.overslept and (in_time or work.finishing or journal.asleep):
        return InTime.ALL
    allowed = InTime.SAFE if work.overslept else InTime(0)
    if work.policy.give_up_after is None and now <= since + MESSAGE_TIME:
        allowed |= InTime.MESSAGES
    return allowed
