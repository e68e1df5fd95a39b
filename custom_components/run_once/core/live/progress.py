"""Writes in the journal what a run says through Run Once's own actions."""

from dataclasses import replace

from ..model.entries import Status
from ..model.failures import Cause, Doubt, Failure
from ..model.journal import Check
from ..model.messages import How
from ..model.records import Verification
from ..rules.judge import NOT_FOUND, take_found, take_ignored, take_not_found
from ..rules.obeying import unavailable
from .attempt import Attempt
from .block_ends import UNVERIFIED, failure_of_condition
from .steps import Step, outwards

_COMPLETE = "run_once.complete"
_DECLARED = Failure("The caller reported a failure", Cause.DECLARED)
_GOES_ON = Failure("The effect was found, so the other steps follow", Cause.POSTPONED)


class HaltError(Exception):
    """A run must not go past its present step. A resume comes back to that step."""

    def __init__(self, failure: Failure) -> None:
        """Take the reason."""
        super().__init__(failure.error)
        self.failure = failure


def halt(attempt: Attempt, step: Step | None, failure: Failure) -> HaltError:
    """Keep a run from going past a step, and return the error that says why."""
    attempt.halted = failure.error
    # A verification has one entry for all of its steps.
    if entry := next(filter(None, map(attempt.tree.find, outwards(step))), None):
        entry.status = Status.BLOCKED
        entry.is_last = entry.action == _COMPLETE
    return HaltError(failure)


def require_success(
    attempt: Attempt, step: Step | None, *, doubt_passes: bool = False
) -> None:
    """Raise if a call so far has failed."""
    journal = attempt.journal
    failures = [
        failure
        for failure in journal.failures(accepted=False)
        if not (doubt_passes and failure.doubt)
    ]
    missed = (
        command for command in journal.commands.values() if command.is_undelivered
    )
    failures += [command.failure or unavailable(command) for command in missed]
    if failures:
        raise halt(attempt, step, failures[0])


def complete(attempt: Attempt, step: Step | None) -> None:
    """End an attempt as a success, or free its key if the run did nothing."""
    require_success(attempt, step)
    journal = attempt.journal
    verifies = attempt.policy.verification is Verification.GUIDED
    unverified = journal.called and verifies and not attempt.found
    if failure := UNVERIFIED if unverified else failure_of_condition(attempt):
        journal.restart(failure)
        raise halt(attempt, step, failure)
    # A failed condition ends only its own block, so the run still comes here.
    if not (journal.called or journal.checkpoints) and (attempt.declined or verifies):
        attempt.how = How.RELEASED
    else:
        attempt.how, attempt.earlier_doubt = How.COMPLETED, None
    attempt.tree.root.abandon(keep_doubt=True)
    attempt.tree.root.prune()


def declared_failure(
    failure: Failure | None = None,
    *,
    error: str | None = None,
    in_doubt: bool | None = None,
    retry: bool | None = None,
) -> Failure:
    """Return what the steps show, except where the caller of `fail` says otherwise."""
    failure = failure or _DECLARED
    if error is not None:
        failure = replace(failure, error=error)
    if in_doubt is not None:
        doubt = max(failure.doubt, Doubt.UNCERTAIN) if in_doubt else Doubt.NONE
        failure = replace(failure, doubt=doubt)
    if retry is not None:
        failure = replace(failure, cause=Cause.OUTAGE if retry else Cause.DECLARED)
    return failure


def failure_so_far(attempt: Attempt) -> Failure:
    """Return what an attempt's steps show, for a run that reports a failure."""
    missed = (
        command
        for command in attempt.journal.commands.values()
        if command.is_undelivered
    )
    return attempt.journal.as_one_failure(next(map(unavailable, missed), _DECLARED))


def fail(attempt: Attempt, failure: Failure) -> None:
    """End an attempt with the failure that its run reports. A retry starts anew."""
    if (earlier := attempt.earlier_doubt) is not None:
        failure = replace(failure, doubt=max(failure.doubt, earlier.doubt))
    _end_at_claim(attempt, How.ENDED, failure)


def release(attempt: Attempt) -> None:
    """Free the key of a run that chooses not to act."""
    _end_at_claim(attempt, How.RELEASED, attempt.earlier_doubt)


def _end_at_claim(attempt: Attempt, how: How, failure: Failure | None) -> None:
    attempt.leave_the_rest()
    attempt.journal.restart(failure)
    attempt.how = how


def checkpoint(attempt: Attempt, step: Step, name: str) -> bool:
    """Note that the steps so far are done. Return whether that is news."""
    require_success(attempt, step)
    journal = attempt.journal
    # A run that begins again at its claim passes the checkpoint again. Were its steps
    # new, the next run would repeat them, so they still count as not recorded.
    if name in journal.checkpoints:
        return False
    journal.checkpoints.append(name)
    journal.crashes = 0
    journal.effects_recorded, attempt.earlier_doubt = journal.effects, None
    return True


def begin_sleep(
    attempt: Attempt, step: Step, name: str, duration: float, now: float
) -> float:
    """Return when a sleep ends, which the first run to get there has fixed."""
    require_success(attempt, step)
    journal, entry = attempt.journal, attempt.tree.entry(step)
    if name not in journal.sleeps:
        journal.crashes = 0
    wakes_at = journal.sleeps.setdefault(name, now + duration)
    entry.status, entry.ends_at, entry.length = Status.BEGUN, wakes_at, duration
    journal.woke_at = max(journal.woke_at, wakes_at)
    journal.excused_until = max(journal.excused_until, wakes_at)
    return wakes_at


def may_have_effect(attempt: Attempt, step: Step) -> bool:
    """Whether a verification has anything to wait for. Raise after a clean failure."""
    require_success(attempt, step, doubt_passes=True)
    journal = attempt.journal
    return bool(journal.called or journal.doubt or journal.checkpoints)


def note_found(attempt: Attempt, step: Step) -> None:
    """Note that the verification found the effect. Raise if a resume must follow."""
    journal = attempt.journal
    nothing_left = take_found(journal, replay=attempt.is_replay)
    attempt.earlier_doubt = None
    if attempt.only_checks:
        if not nothing_left or journal.failures():
            raise halt(attempt, step, _GOES_ON)
        journal.run, attempt.only_checks = attempt.tree.root, False
    attempt.found = True


def note_not_found(attempt: Attempt, step: Step, flaw: str | None) -> HaltError:
    """Note that the verification found nothing. With a `flaw`, that proves nothing."""
    journal = attempt.journal
    take_not_found(journal, attempt.policy, flaw, replay=attempt.is_replay)
    return halt(attempt, step, Failure(flaw or NOT_FOUND, Cause.MISTAKE, journal.doubt))


def note_state_missed(
    attempt: Attempt, step: Step, entity_id: str, flaw: str | None
) -> HaltError:
    """Note that the entity which a verification watches has not reached its state."""
    journal = attempt.journal
    if flaw is None and not (attempt.only_checks or journal.doubt):
        take_ignored(journal, entity_id)
        return halt(attempt, step, journal.failures()[0])
    if flaw is not None and (journal.check is Check.DUE or not journal.doubt):
        journal.restart(Failure(flaw, Cause.MISTAKE, Doubt.UNCERTAIN))
    return note_not_found(attempt, step, flaw)
