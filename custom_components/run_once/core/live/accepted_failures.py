"""What is still owed of a call whose failure `continue_on_error` has accepted.

The run goes on at once, as in plain Home Assistant. An entity's setting or a message is
retried afterwards, and only an urgent step leaves a letter.
"""

from dataclasses import replace

from ..catalog.kinds import Kind, is_message
from ..model.commands import Stage
from ..model.entries import Entry, without_rounds
from ..model.failures import Cause, Failure
from ..model.records import Verification
from ..rules.commands import without_step
from ..rules.late_messages import NEWEST
from .attempt import Attempt


def accept_failure(
    attempt: Attempt, entry: Entry, place: str, failure: Failure, now: float
) -> Failure | None:
    """Note that a run goes past a failed call. Return the failure, if that stays."""
    journal, policy = attempt.journal, attempt.policy
    if not entry.is_accepted:
        journal.called = True
        journal.effects += entry.kind is not Kind.READ
    entry.is_accepted = True
    entry.is_urgent |= policy.emergency
    # A run that has read the response has dealt with the failure in its own way.
    may_retry = failure.cause is Cause.OUTAGE and entry.answers is None
    commands = [
        without_step(command, now + max(policy.retry_delay, failure.retry_after), now)
        for command in journal.commands.values()
        if (command.place, command.stage) == (place, Stage.WITH_STEP)
        and (command.to_the_end if command.kind is Kind.ONCE else may_retry)
    ]
    journal.drop_commands_of(place)
    journal.commands |= {command.id: command for command in commands}
    # A run that starts again at its claim has no single steps to owe.
    if commands or entry.kind is Kind.READ or policy.steers_itself:
        return None
    if policy.verification is not Verification.NONE or policy.always_finish:
        # The step cannot be retried without the rest of its run.
        return replace(failure, cause=Cause.DECLARED) if entry.is_urgent else None
    # A setting with no entity could undo a later step unseen, as by stopping an app.
    is_safe = is_message(entry.action) and not failure.doubt
    # A failure that the automation can do without must hold up no other event.
    holds_up = policy.breaker is not None or policy.in_order
    is_retried = may_retry and is_safe and not holds_up
    return failure if entry.is_urgent or is_retried else None


def forget_old_rounds(attempt: Attempt, entry: Entry, place: str) -> None:
    """Keep a loop from saving up a flood of messages that its run can do without."""
    rounds = [
        at
        for at, other in attempt.journal.entries()
        if other.failure and other.is_accepted and not other.is_urgent
        if (other.recipient, without_rounds(at))
        == (entry.recipient, without_rounds(place))
    ]
    for at in rounds[:-NEWEST]:
        attempt.journal.settle(at)
        attempt.owed -= 1


def accept_end_of_blocks(attempt: Attempt, outer: Entry, at: str, now: float) -> None:
    """Note that a run goes past a step whose nested steps an error has ended."""
    for name, branch in outer.branches.items():
        for place, entry in branch.walk(f"{at}/{name}/"):
            if entry.failure and not entry.passed:
                stays = accept_failure(attempt, entry, place, entry.failure, now)
                entry.passed, entry.failure = bool(stays), stays or entry.failure
        branch.abandon(keep_doubt=False)
