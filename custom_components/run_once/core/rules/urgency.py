"""Decides whether a person must hear of an operation's trouble at once."""

from ..model.journal import Journal
from ..model.records import Policy


def has_urgent_failure(journal: Journal, policy: Policy) -> bool:
    """Return whether a step or a command has failed, and that is urgent."""
    has_failed = journal.failures() or journal.lost_commands()
    return bool(has_failed) and is_urgent(journal, policy)


def is_urgent(journal: Journal, policy: Policy) -> bool:
    """Return whether what an operation has left undone is urgent."""
    failed = [entry for _, entry in journal.entries() if entry.failure]
    if (
        policy.emergency
        or any(entry.is_urgent for entry in failed)
        or any(command.is_urgent for command in journal.lost_commands())
    ):
        return True
    # With no step to blame, any of the steps that are left may be the urgent step.
    has_rest = journal.run is None or not journal.run.ended
    return has_rest and not failed and (policy.has_urgent_step or policy.always_finish)
