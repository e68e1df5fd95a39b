"""Reads an operation's journal, and decides what the operation needs next."""

from dataclasses import replace
from enum import Enum, auto

from ..catalog.kinds import Kind
from ..model.entries import Branch, Entry, Status
from ..model.failures import Cause, Doubt, Failure
from ..model.journal import Check, Journal
from ..model.records import Policy, Verification

NOT_FOUND = (
    "The verification does not find the effect, though a step may have succeeded"
)


class Verdict(Enum):
    """What an operation needs next, after its run has ended."""

    # All that it set out to do has happened, or it chose to do nothing.
    FINISHED = auto()
    # A run that makes only the verification.
    CHECK = auto()
    # A run that goes on, and repeats the calls that may be repeated.
    RESUME = auto()
    # Time for its entities to get or obey their commands.
    CONFIRM = auto()
    # A dead letter, since only a person can decide.
    LETTER = auto()


def judge(journal: Journal, policy: Policy) -> Verdict:
    """Return what an operation with this journal needs next."""
    failures = journal.failures()
    if _needs_check(journal, policy, failures):
        return Verdict.CHECK
    if _has_work(journal, policy):
        return Verdict.RESUME
    # A step in doubt may yet be settled by its entity.
    confirming = [
        command for command in journal.commands.values() if command.is_pending
    ]
    places = {command.place for command in confirming}
    if journal.failure or any(
        entry.failure and place not in places for place, entry in journal.entries()
    ):
        return Verdict.LETTER
    if confirming:
        return Verdict.CONFIRM
    return Verdict.LETTER if journal.lost_commands() else Verdict.FINISHED


def restarts_at_claim(journal: Journal, policy: Policy) -> bool:
    """Whether a resume starts again at the claim, not where the run stopped."""
    reached = policy.clean_up in journal.sleeps or journal.broke_off
    return policy.steers_itself or (policy.clean_up is not None and not reached)


def _needs_check(journal: Journal, policy: Policy, failures: list[Failure]) -> bool:
    if policy.verification is not Verification.GUIDED or journal.check is Check.MADE:
        return False
    # While a call is surely missing, the verification cannot find everything.
    return journal.check is Check.DUE or (
        bool(failures) and all(failure.doubt for failure in failures)
    )


def may_repeat(failure: Failure, journal: Journal, policy: Policy) -> bool:
    """Whether what failed in this way is tried again by itself."""
    if policy.always_finish:
        return failure.cause is not Cause.DECLARED
    if failure.cause in (Cause.MISTAKE, Cause.DECLARED, Cause.EXPIRED):
        return False
    if failure.doubt:
        return doubt_permits_repeat(journal, policy)
    return failure.cause is not Cause.REFUSED or policy.safe_to_repeat


def doubt_permits_repeat(journal: Journal, policy: Policy) -> bool:
    """Whether the claim accepts a repeat of what may have happened."""
    return policy.safe_to_repeat or (
        policy.verification is Verification.CALLER
        and journal.doubt is Doubt.UNCERTAIN
        and journal.effects == journal.effects_recorded
    )


def is_wanted(entry: Entry, journal: Journal, policy: Policy) -> bool:
    """Whether a resume has anything to do at a step or in its nested steps."""
    if entry.failure is not None:
        return may_repeat(entry.failure, journal, policy)
    if entry.status is Status.BLOCKED:
        missed = any(command.is_undelivered for command in journal.commands.values())
        return not missed and all(
            may_repeat(failure, journal, policy) for failure in journal.failures()
        )
    is_work = entry.status is not Status.HALTED and goes_on(entry, journal, policy)
    return is_work or any(
        _branch_is_wanted(branch, journal, policy) for branch in entry.branches.values()
    )


def goes_on(entry: Entry, journal: Journal, policy: Policy) -> bool:
    """Whether a resume takes the steps that follow an entry."""
    if entry.passed:
        return False
    if entry.failure is not None or entry.status is Status.BLOCKED:
        return is_wanted(entry, journal, policy)
    inner = (branch.current for branch in entry.branches.values())
    return all(goes_on(step, journal, policy) for step in inner if step is not None)


def _branch_is_wanted(branch: Branch, journal: Journal, policy: Policy) -> bool:
    not_begun = not branch.ended and branch.current is None
    entries = branch.entries.values()
    return not_begun or any(is_wanted(entry, journal, policy) for entry in entries)


def _has_work(journal: Journal, policy: Policy) -> bool:
    if journal.failure and not may_repeat(journal.failure, journal, policy):
        return False
    return journal.run is None or _branch_is_wanted(journal.run, journal, policy)


def final_failures(journal: Journal, policy: Policy) -> list[Failure]:
    """Return the failures that no retry or verification can settle."""
    checked = policy.verification is Verification.GUIDED
    return [
        failure
        for failure in journal.failures()
        if not may_repeat(failure, journal, policy) and not (checked and failure.doubt)
    ]


def take_found(journal: Journal, *, replay: bool = False) -> bool:
    """Note that the verification found the effect. Return whether none is left."""
    doubtful = [entry for _, entry in journal.entries() if entry.doubt]
    nothing_left = has_nothing_after(journal, doubtful)
    journal.check = Check.MADE
    # A silent instance may or may not have taken the steps that are left.
    silent = journal.failure is not None and journal.failure.doubt is Doubt.ABANDONED
    if nothing_left or replay or not silent:
        journal.failure = None
    journal.settle_doubt()
    journal.called = True
    # With no step in doubt to count it, a resume would begin again at the claim.
    journal.effects = max(journal.effects, journal.effects_recorded + 1)
    return nothing_left


def has_nothing_after(journal: Journal, steps: list[Entry]) -> bool:
    """Whether a run has no effects left, apart from those of some failed steps."""
    entries = [entry for _, entry in journal.entries()]
    current = [entry for entry in entries if not (entry.passed or entry.branches)]
    if any(entry.is_last for entry in steps):
        return all(entry.is_last for entry in current if entry in steps)
    # The run may have gone past a failure that was only logged, and been cut off.
    reached = (Status.DONE, Status.BLOCKED)
    return all(
        entry.is_last
        and (entry.status in reached or (entry.kind is Kind.READ and not steps))
        for entry in current
    )


def take_not_found(
    journal: Journal, policy: Policy, flaw: str | None, *, replay: bool = False
) -> None:
    """Note that the verification did not find the effect.

    `flaw` is the reason why the result proves nothing, or none for a sound check.
    """
    journal.check = Check.MADE
    # A person who replays has had the chance to check on a silent instance.
    proves = (Doubt.UNCERTAIN, Doubt.ABANDONED) if replay else (Doubt.UNCERTAIN,)
    doubtful = [entry for _, entry in journal.entries() if entry.doubt]
    if (failure := journal.failure) is not None:
        if flaw is None and failure.doubt in proves:
            journal.failure = replace(failure, doubt=Doubt.NONE)
    elif not doubtful:
        # Every call succeeded. A wrong check must not multiply their effects.
        cause = Cause.MISTAKE if flaw else Cause.OUTAGE
        journal.restart(Failure(flaw or NOT_FOUND, cause, Doubt.PARTIAL))
    elif flaw is None and len(doubtful) == 1:
        (entry,) = doubtful
        # A check for the last of several effects says nothing of the first.
        if entry.is_last and entry.failure is not None and entry.doubt in proves:
            entry.failure = replace(entry.failure, doubt=Doubt.NONE)


def take_ignored(journal: Journal, entity_id: str) -> None:
    """Note that the entity which a verification watches has not changed."""
    several = journal.effects - journal.effects_recorded > 1
    doubt = Doubt.PARTIAL if several else Doubt.NONE
    journal.restart(Failure(f"{entity_id} ignored the command", Cause.OUTAGE, doubt))
    # Someone may use the entity while the retry waits.
    journal.check = Check.MADE if several else Check.DUE
