"""An attempt: one try at an operation, by a run that keeps its journal."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from ..log import LOGGER
from ..model.entries import Branch, Entry, Status, without_rounds
from ..model.failures import Failure
from ..model.history import StepRecord
from ..model.journal import Journal, Rewind
from ..model.messages import Answer, Ending, Fence, How, NotStarted, Progress, Request
from ..model.origin import Origin
from ..model.records import FOREVER, Policy, Work
from ..model.saved import Saved
from ..rules.moving import shifted
from ..rules.touches import actor_of
from .route import Route
from .steps import Block, Step
from .tree import Tree, way_to


@dataclass(eq=False, slots=True, kw_only=True)
class Resume:
    """An operation taken for a new run, until the run reaches the claim."""

    scope: str
    # The operation's work as it was before it was taken.
    work: Work
    attempts_before: int
    answer: Answer
    route: Route | None = None
    # The run is started only to verify an earlier attempt.
    only_checks: bool = False

    def not_started(self, why: str) -> NotStarted:
        """Return the message for a run that has not reached the operation."""
        assert self.answer.fence is not None
        return NotStarted(
            fence=self.answer.fence,
            why=why,
            attempt=self.attempts_before,
            finishing=self.work.finishing,
        )

    def take_first_claim(self, scope: str, policy: Policy, answer: Answer) -> None:
        """Go on with the operation that a letter with no key has just got."""
        self.scope, self.answer = scope, answer
        self.work = replace(self.work, policy=policy)


@dataclass(eq=False, slots=True, kw_only=True)
class Attempt:
    """What the rules know of an attempt while its run lasts."""

    fence: Fence
    scope: str
    number: int
    policy: Policy
    journal: Journal
    tree: Tree
    # The claim ends with this block.
    span: Block
    # Turns a call's data into text, if that can be done.
    save: Callable[[Any], Saved | None]
    route: Route | None = None
    # How late the run is, and the time before which none of its calls was due.
    late_by: float = 0
    since: float = 0
    # When the first call since the latest wait was due. Touches count from then.
    held_since: float = FOREVER
    # For how long the wait in which the run resumes could not see its event.
    blind_for: float = 0
    # The run's lateness counts from before the boot, so an unset clock hides some.
    spans_boot: bool = False
    # A journal of version 2 does not say what its run has switched.
    switched_unknown: bool = False
    # A person has overridden the automation's conditions.
    is_forced: bool = False
    # The run of an `always_finish` operation that had begun before.
    resumed: bool = False
    only_checks: bool = False
    is_replay: bool = False
    # The doubt about an earlier attempt, which stays until this attempt succeeds.
    earlier_doubt: Failure | None = None
    # For a resume: its run, of which the store has not heard.
    origin: Origin | None = None
    # Builds the claim of a run that has gone ahead, until the store has that claim.
    opening: Callable[[bool], Request] | None = None

    # The open blocks that have variables of their own.
    blocks: set[Block] = field(default_factory=set)
    # How many calls have failed, and those of them that a wait has followed.
    owed: int = 0
    owed_before_wait: list[tuple[str, Entry]] = field(default_factory=list)
    called_at: float = 0
    # A condition step was false, or a condition of an `if` or `choose` raised an error.
    declined: bool = False
    condition_failure: Failure | None = None
    # What the failed steps raised.
    step_errors: list[object] = field(default_factory=list)
    # The verification has found the effect.
    found: bool = False
    # The journal has changes that a crash must not lose, and whether any was sent.
    unsaved: bool = False
    has_written: bool = False
    # A resumed run has ended a wait, which the store does not know yet.
    has_woken: bool = False
    # Why the run may take no further step. A resume takes the rest.
    halted: str | None = None
    # A run of the attempt was cut off, as by a shutdown; or was cancelled at all.
    interrupted: bool = False
    was_cancelled: bool = False
    # How a claim inside this one has failed.
    inner_failure: Failure | None = None
    how: How = How.ENDED

    @property
    def is_young(self) -> bool:
        """Whether the run has no key and is not on disk, so cannot be resumed."""
        if self.opening is None or self.has_written:
            return False
        return not (self.owed and self.journal.failures())

    @property
    def actor(self) -> str:
        """The name of the operation's touches."""
        return actor_of(self.scope, self.policy, self.journal)

    @property
    def only_awaits_entities(self) -> bool:
        """Whether the run is over, and all that is left is to confirm its settings."""
        journal = self.journal
        ended = journal.run is not None and journal.run.ended
        unsaved = self.unsaved and not self.is_young
        urgent = unsaved or self.policy.in_order or journal.failures()
        return ended and bool(journal.commands) and not urgent

    def begin(self, claim: Step, version: str) -> None:
        """Begin the journal at the step that claims, or at the label's first step."""
        journal = self.journal
        self.switched_unknown = bool(journal.effects and not journal.due_at)
        self.blocks = set(self.tree.blocks_around(claim.block))
        if not self.only_checks:
            self.earlier_doubt = journal.failure if journal.doubt else None
            if self.route is None or not journal.must_resume:
                journal.restart()
            journal.run, journal.failure = self.tree.root, None
            journal.version = version
        if self.route is not None:
            self.route.journal, self.route.policy = journal, self.policy
        self.owed = len(journal.failures())

    def mark_claim(self, claim: Step, *, finishes_loops: bool) -> None:
        """Note a claim step. With `finishes_loops`, a resume takes the later rounds."""
        self.tree.entry(claim).status = Status.CLAIM
        if not finishes_loops:
            self.tree.root.leave_the_rest(self._depth)
        elif self._depth and self.journal.start is not None:
            self.journal.start = way_to(claim, self.tree.top, self.tree.top)

    @property
    def _depth(self) -> int:
        return len(self.tree.blocks_around(self.span)) - 1

    def leave_the_rest(self) -> None:
        """Keep a resume from taking the steps after the claim's round or branch."""
        if depth := self._depth:
            start = self.journal.start
            self.journal.start = start and start.without_the_rest(depth)
            self.tree.root.leave_the_rest(depth)

    def shift(self, by: float) -> None:
        """Move the times with the clock, in place, since the run uses the entries."""
        journal, later = self.journal, shifted(self.journal, by)
        for (_, entry), (_, moved) in zip(
            journal.entries(), later.entries(), strict=True
        ):
            entry.ends_at, entry.due_at = moved.ends_at, moved.due_at
        journal.due_at, journal.excused_until = later.due_at, later.excused_until
        self.since += by
        journal.woke_at, journal.sleeps = later.woke_at, later.sleeps
        journal.commands, journal.records = later.commands, later.records

    def note_lost_time(self, seconds: float) -> None:
        """Note that Home Assistant was off for longer than the unset clock showed."""
        self.late_by += seconds
        self.journal.off_for += seconds

    def record(
        self, step: Step, action: str, result: str, now: float, error: str | None = None
    ) -> None:
        """Tell the history what a step did."""
        place, operation_id = self.tree.place(step), self.fence.operation_id
        LOGGER.debug("%s: step %s (%s): %s", operation_id, place, action, result)
        about = error, step.alias, step.targets
        self.journal.note(StepRecord(self.number, place, action, result, now, *about))

    def finish_step(self, step: Step, shape: str) -> None:
        """Note how a finished step is written, in order to notice an edit."""
        if shape:
            self.journal.finished[without_rounds(self.tree.place(step))] = shape
        # A run that steers itself takes the same steps again after each crash.
        if not self.policy.steers_itself:
            self.journal.crashes = 0

    def save_variables(self, block: Block) -> None:
        """Put a block's variables in the journal."""
        if name := self.tree.save_variables(block):
            self.journal.obstacle = (
                f"It cannot go on where it stopped, because its variable {name} "
                "could not be saved"
            )

    def note_rewind(self, step: Step) -> Rewind:
        """Keep the run as it stands at its first failed step, for a replay."""
        journal = self.journal
        if (rewind := journal.open_rewind) is None:
            for block in self.blocks:
                self.save_variables(block)
            place, run = self.tree.place(step), self.tree.root.copy()
            rewind = journal.rewind = Rewind(place=place, run=run)
        return rewind

    def progress(self) -> Progress:
        """Return how far the run has got, for the store."""
        self.has_written = True
        return Progress(
            fence=self.fence,
            journal=self._snapshot(final=False),
            opening=self.opening(True) if self.opening else None,
            policy=self.policy if self.origin else None,
            origin=self.origin,
        )

    def ending(self, result: Any = None) -> Ending:
        """Return the end of the attempt, for the store."""
        journal = self._snapshot(final=True)
        return Ending(
            fence=self.fence,
            how=self.how,
            journal=journal,
            result=result,
            called_at=self.called_at,
            # With nothing left to do, no resume will need the trigger.
            opening=self.opening(not journal.is_finished) if self.opening else None,
            policy=self.policy if self.origin else None,
            origin=self.origin,
        )

    def ending_as_plain(self) -> Ending:
        """Return an end that nothing resumes, for a run that goes on without us."""
        ending = self.ending()
        assert ending.journal is not None
        ending.journal.leave_to_plain()
        return replace(ending, how=How.SWITCHED_OFF)

    def _snapshot(self, *, final: bool) -> Journal:
        journal = self.journal
        left = journal.run is not None and (
            not journal.run.ended
            or any(entry.failure for _, entry in journal.entries())
        )
        if left or journal.run is None or journal.run.entries:
            for block in self.blocks:
                self.save_variables(block)
        journal.serial += 1
        self.unsaved = self.has_woken = False
        snapshot = journal.copy()
        if self.earlier_doubt and (left or not final or not journal.called):
            snapshot.failure = journal.failure or self.earlier_doubt
        return snapshot


def attempt_fields(
    answer: Answer, policy: Policy, top: Block, resume: Resume | None
) -> dict[str, Any]:
    """Return the fields of an `Attempt` that follow from a claim or a resume."""
    route = resume.route if resume else None
    fields = {
        "fence": answer.fence,
        "number": answer.attempt,
        "journal": answer.journal,
        "late_by": answer.late_by,
        "since": answer.since,
        "resumed": answer.resumed,
        "policy": policy,
        "tree": Tree(top, route.root if route else Branch()),
    }
    if resume is None:
        return fields
    work = resume.work
    return fields | {
        "scope": resume.scope,
        # The automation may have been corrected since the last attempt.
        "policy": work.policy.with_settings_of(policy),
        "route": route,
        "only_checks": resume.only_checks,
        "is_replay": work.replay,
        "is_forced": work.forced,
    }
