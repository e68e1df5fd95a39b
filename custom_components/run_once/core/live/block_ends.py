"""Writes in the journal how a list of steps has ended, and how its run has."""

from dataclasses import replace

from ..model.entries import Branch, Status
from ..model.failures import Cause, Doubt, Failure
from ..model.messages import How
from ..model.records import Verification
from ..rules.judge import Verdict, judge, restarts_at_claim, take_not_found
from .attempt import Attempt
from .steps import Block, BlockEnd

UNVERIFIED = Failure(
    "The run ended before its verification", Cause.INTERRUPTED, Doubt.PARTIAL
)
_STOPPED = Failure(
    "The run stopped before its clean-up", Cause.INTERRUPTED, Doubt.PARTIAL
)
_LOST = Failure("Run Once lost track of the run", Cause.MISTAKE, Doubt.PARTIAL)
_NO_WAY = "It cannot go on where it stopped, because the new run did not get there"


def end_block(
    attempt: Attempt, block: Block, end: BlockEnd, inner: Attempt | None = None
) -> None:
    """Note how a list of steps has ended. `inner` is a later claim that ends there."""
    attempt.was_cancelled |= end.cancelled or end.cut_off is not None
    if inner is not None:
        acted = inner.journal.called or bool(inner.journal.failures())
        attempt.journal.called |= acted
        if end.broken:
            attempt.inner_failure = _failure_around(inner)
    if (branch := attempt.tree.find_branch(block)) is not None:
        current = branch.current
        if inner is not None and block is attempt.span:
            # The later claim answers for all the steps that followed it.
            branch.abandon(keep_doubt=True)
        if block.is_run or block is attempt.span:
            _end_stopped_run(attempt, block, end, branch)
        raised = current and current.type == "condition" and current.failure
        skipped = attempt.route is not None and attempt.route.skips(block)
        if not (end.broken or end.stopped or skipped or raised or attempt.halted):
            branch.pass_current()
            branch.ended = True
        branch.prune()
        if block in attempt.blocks and block is not attempt.tree.top:
            # A loop resumes after its latest round, even if that round is finished.
            attempt.save_variables(block)
    if block is not attempt.tree.top:
        attempt.blocks.discard(block)
    if block is attempt.span and not (end.broken or attempt.halted):
        attempt.leave_the_rest()


def _failure_around(inner: Attempt) -> Failure:
    """Return an outer claim's failure, temporary only if the inner failure is."""
    causes = {failure.cause for failure in inner.journal.failures()}
    lasting = causes & {Cause.REFUSED, Cause.MISTAKE}
    cause = min(lasting, default=Cause.OUTAGE)
    return Failure("A step with a claim of its own has failed", cause)


def _end_stopped_run(
    attempt: Attempt, block: Block, end: BlockEnd, branch: Branch
) -> None:
    """Drop the rest of a run that was stopped on purpose."""
    policy, how = attempt.policy, end.cut_off
    own = not any(outer.is_run for outer in attempt.tree.blocks_around(block)[:-1])
    timed_out = end.timed_out and any(
        entry.type.startswith("wait")
        and (entry.is_asleep or entry.status is Status.HALTED)
        for _, entry in branch.walk()
    )
    by_itself = timed_out or end.unanswered or end.stopped
    restarts = own and restarts_at_claim(attempt.journal, policy)
    if how is How.ENDED or (how is not None and policy.always_finish and own):
        attempt.interrupted = True
        attempt.journal.was_cut_off |= how is How.ENDED
    elif attempt.halted or (restarts and not end.stopped):
        return
    elif how is not None or (by_itself and not _has_failed(branch)):
        # A run that was switched off before it did anything is not finished.
        if how is How.SWITCHED_OFF and own and not attempt.journal.must_resume:
            attempt.interrupted = True
            return
        (attempt.tree.root if own else branch).abandon(
            keep_doubt=how is not How.REPLACED
        )
        if own and (how or not end.stopped):
            attempt.how = how or How.TIMED_OUT


def _has_failed(branch: Branch) -> bool:
    """Whether a branch, or a branch nested inside, stands at a failed step."""
    entry = branch.current
    return entry is not None and (
        entry.failure is not None or any(map(_has_failed, entry.branches.values()))
    )


def end_run(attempt: Attempt, end: BlockEnd, *, is_shutdown: bool = False) -> None:
    """Add what shows only when the claim's block and its scripts have ended."""
    journal, policy = attempt.journal, attempt.policy
    if attempt.interrupted or attempt.halted:
        return
    if attempt.only_checks:
        # The verification has a fault, which a second check would only meet again.
        take_not_found(journal, policy, "It did not end")
        return
    if attempt.was_cancelled and not is_shutdown:
        attempt.tree.root.end_unless_failed()
    if journal.run is None or journal.failures() or attempt.how is not How.ENDED:
        return
    if end.raised in attempt.step_errors:
        # The step's entities have obeyed after all, so a resume takes the next step.
        return
    if judge(journal, policy) is Verdict.RESUME:
        _fail_current_step(attempt, attempt.inner_failure or end.failure)
    elif failure := failure_of_condition(attempt) or _failure_of_end(attempt, end):
        journal.restart(failure)


def _fail_current_step(attempt: Attempt, failure: Failure | None) -> None:
    """Note an error that belongs to no single step, such as an endless loop."""
    journal = attempt.journal
    current = [entry for _, entry in journal.entries() if not entry.passed]
    if current and failure:
        current[-1].fail(failure)
    else:
        journal.restart(replace(_LOST, error=_NO_WAY))


def _failure_of_end(attempt: Attempt, end: BlockEnd) -> Failure | None:
    """Return the failure of a run that acted, but skipped clean-up or verification."""
    journal, policy = attempt.journal, attempt.policy
    early = end.stopped and not (attempt.resumed or journal.sleeps)
    if journal.called and early and restarts_at_claim(journal, policy):
        return _STOPPED
    unverified = policy.verification is Verification.GUIDED and not attempt.found
    all_sent = all(command.sends for command in journal.commands.values())
    return UNVERIFIED if journal.called and unverified and all_sent else None


def failure_of_condition(attempt: Attempt) -> Failure | None:
    """Return the failure of keyed work that did nothing since a condition raised.

    Home Assistant takes such a condition for false, but nobody chose to do nothing.
    """
    acted = attempt.journal.called or attempt.policy.own_key
    return None if acted else attempt.condition_failure


def lose_track(attempt: Attempt) -> None:
    """Put an attempt in doubt, since its run can no longer be followed."""
    attempt.journal.restart(_LOST)
    attempt.how = How.ENDED
