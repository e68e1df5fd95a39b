"""Writes in a journal how a list of steps ended: a run, a branch or a loop's round."""

from ..core.failures import Cause, Failure
from ..core.journal import Branch, Status
from ..core.messages import How
from ..runs.run import Block
from .attempt import Attempt
from .tree import pass_current


def note_block_end(
    attempt: Attempt, block: Block, *, skipped: bool, inner: Attempt | None
) -> None:
    """Note how a list of steps has ended.

    A `skipped` one took no new step. `inner` is a later claim that ends with it.
    """
    attempt.was_cancelled |= block.was_cancelled or block.run.cut_off
    if inner is not None:
        acted = inner.journal.called or bool(inner.journal.failures())
        attempt.journal.called |= acted
        if block.broken:
            attempt.inner_failure = _failure_around(inner)
    if (branch := attempt.tree.find_branch(block)) is not None:
        current = branch.current
        if inner is not None and block is attempt.span:
            # That claim answers for all the steps that followed it.
            branch.abandon(keep_doubt=True)
        if block.is_run or block is attempt.span:
            _end_whole(attempt, block, branch)
        raised = current and current.type == "condition" and current.failure
        if not (block.broken or block.stopped or skipped or raised or attempt.halted):
            pass_current(branch)
            branch.ended = True
        branch.prune()
        if block in attempt.blocks and block is not attempt.run.root:
            # A loop resumes after its latest round, even if that is finished.
            attempt.save_variables(block)
    if block is not attempt.run.root:
        attempt.blocks.discard(block)


def _failure_around(inner: Attempt) -> Failure:
    """Return an outer claim's failure, which is temporary only if the inner one is."""
    causes = {failure.cause for failure in inner.journal.failures()}
    lasting = causes & {Cause.REFUSED, Cause.MISTAKE}
    cause = min(lasting, default=Cause.OUTAGE)
    return Failure("A step with a claim of its own has failed", cause)


def _end_whole(attempt: Attempt, block: Block, branch: Branch) -> None:
    """Drop the rest of a run that was stopped on purpose."""
    own = block.run is attempt.run
    how = block.run.why_cut_off() if block.run.cut_off else None
    timed_out = any(
        it.type.startswith("wait") and (it.is_asleep or it.status is Status.HALTED)
        for _, it in branch.walk()
    ) and isinstance(block.error, TimeoutError)
    if how is How.ENDED or (how is not None and attempt.policy.always_finish and own):
        attempt.interrupted = True
    elif attempt.halted or (attempt.policy.steers_itself and own and not block.stopped):
        return
    elif how is not None or ((timed_out or block.stopped) and not _has_failed(branch)):
        # A run that was switched off before it did anything is not finished.
        if how is How.SWITCHED_OFF and own and not attempt.journal.must_resume:
            attempt.interrupted = True
            return
        (attempt.tree.root if own else branch).abandon(
            keep_doubt=how is not How.REPLACED
        )
        if own and (how or not block.stopped):
            attempt.how = how or How.TIMED_OUT


def _has_failed(branch: Branch) -> bool:
    """Whether a branch stands at a failed step, as it may beside one that stops."""
    entry = branch.current
    return entry is not None and (
        entry.failure is not None or any(map(_has_failed, entry.branches.values()))
    )
