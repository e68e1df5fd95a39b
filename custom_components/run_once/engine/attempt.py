"""An attempt: one granted claim, and the live run that carries it out."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from ..core.failures import Failure
from ..core.history import StepRecord
from ..core.journal import Entry, Journal, without_rounds
from ..core.keys import digest
from ..core.messages import Fence, How, Leeway, Request
from ..core.models import Policy
from ..core.moving import shifted
from ..runs.run import Block, Run, Step
from ..runs.scripts import Start
from .route import Route
from .tree import Tree


@dataclass(slots=True)
class Checks:
    """Where an attempt's verification stands. Times are by the event loop's clock."""

    # When the current check began, and until when to go on checking.
    began: float = 0
    until: float | None = None
    count: int = 0
    # Why the current check's look-up proves nothing.
    flaw: str | None = None
    found: bool = False


@dataclass(eq=False, slots=True, kw_only=True)
class Attempt:
    """What is known of an attempt while it lasts."""

    fence: Fence
    scope: str
    number: int
    policy: Policy
    journal: Journal
    tree: Tree
    # Its claim ends with this block.
    span: Block
    route: Route | None = None
    leeway: Leeway = Leeway.ALL
    resumed: bool = False
    # The run was started only to verify an earlier attempt.
    only_checks: bool = False
    is_replay: bool = False
    # When its operation arrived, or was replayed.
    arrived_at: float
    # When it, or the attempt that it verifies, began to act, by the local clock.
    acted_at: float
    # The doubt about an earlier attempt, which stays until this one succeeds.
    earlier_doubt: Failure | None = None
    # Builds its claim request. None once the claim is stored.
    opening: Callable[[bool], Request] | None = None
    on_end: Callable[[], None] | None = None

    # The open blocks that have variables of their own, and the scripts still running.
    blocks: set[Block] = field(default_factory=set)
    starts: set[Start] = field(default_factory=set)
    script_ended: asyncio.Event = field(default_factory=asyncio.Event)
    checks: Checks = field(default_factory=Checks)
    # Failed calls that the run has gone past, and those of them before a wait.
    owed: int = 0
    owed_before_wait: list[tuple[str, Entry]] = field(default_factory=list)
    called_at: float = 0
    # A condition step failed, or a condition of an `if` or `choose` raised an error.
    declined: bool = False
    condition_error: BaseException | None = None
    # What its failed steps raised.
    step_errors: list[BaseException] = field(default_factory=list)
    # The journal has changes that a crash must not lose, and whether any was sent.
    unsaved: bool = False
    has_written: bool = False
    # Ends when the journal has to be stored at the latest.
    save_timer: asyncio.TimerHandle | None = None
    # Set when its commands are confirmed, or have been waited for long enough.
    confirmed: asyncio.Event | None = None
    # Run Once was disabled, so its run goes on as plain, and the store hears no more.
    is_left_alone: bool = False
    # Why its run may take no further step. A resume takes them.
    halted: str | None = None
    # One of its runs was cut off, as by a shutdown; how a claim inside it failed.
    interrupted: bool = False
    inner_failure: Failure | None = None
    # Stopping a script also cancels the steps that wait for that script.
    was_cancelled: bool = False
    how: How = How.ENDED
    ended: bool = False

    @property
    def run(self) -> Run:
        """The run that made the claim."""
        return self.tree.run

    @property
    def is_young(self) -> bool:
        """Whether its run has no key and is not on disk, so that nothing resumes it."""
        if self.opening is None or self.has_written:
            return False
        return not (self.owed and self.journal.failures())

    @property
    def only_awaits_entities(self) -> bool:
        """Whether its run is over, and all that is left is to confirm its settings."""
        journal = self.journal
        ended = journal.run is not None and journal.run.ended
        unsaved = self.unsaved and not self.is_young
        urgent = unsaved or self.policy.in_order or journal.failures()
        return ended and bool(journal.commands) and not urgent

    def stop_timer(self) -> None:
        """Cancel the timer that would store the journal."""
        if self.save_timer is not None:
            self.save_timer.cancel()
            self.save_timer = None

    def shift(self, by: float) -> None:
        """Move its times with the clock, in place: the run is using its entries."""
        journal, later = self.journal, shifted(self.journal, by)
        for (_, entry), (_, it) in zip(journal.entries(), later.entries(), strict=True):
            entry.ends_at = it.ends_at
        journal.woke_at, journal.sleeps = later.woke_at, later.sleeps
        journal.commands, journal.records = later.commands, later.records
        self.acted_at += by

    def idempotency_key(self, step: Step) -> str:
        """Return the header for a request: one value for each step and loop round."""
        key, place = self.journal.idempotency_key, self.tree.place(step)
        if (number := step.run.plan.request_number(step.path)) > 1:
            key += f"-{number}"
        within = (it for it in step.block.outwards() if it is not self.span)
        outside = set(self.span.outwards())
        repeated = any(
            (it.repeat is not None or it.is_run) and it not in outside for it in within
        )
        return f"{key}-{digest(place)[:8]}" if repeated else key

    def record(
        self, step: Step, action: str, result: str, now: float, error: str | None = None
    ) -> None:
        """Tell the history what a step did."""
        place = self.tree.place(step)
        self.journal.note(StepRecord(self.number, place, action, result, now, error))

    def finish_step(self, step: Step) -> None:
        """Note how a finished step is written, in order to notice an edit of it."""
        if shape := step.run.plan.shape(step.path):
            self.journal.finished[without_rounds(self.tree.place(step))] = shape

    def save_variables(self, block: Block) -> None:
        """Put a block's variables in the journal."""
        if name := self.tree.save_variables(block):
            self.journal.obstacle = (
                f"It cannot go on where it stopped, because its variable {name} "
                "could not be saved"
            )

    def snapshot(self, *, final: bool) -> Journal:
        """Return the journal as it is now, for the store."""
        journal = self.journal
        left = journal.run is not None and (
            not journal.run.ended or any(it.failure for _, it in journal.entries())
        )
        if left or journal.run is None or journal.run.entries:
            for block in self.blocks:
                self.save_variables(block)
        journal.serial += 1
        self.unsaved = False
        snapshot = journal.copy()
        if self.earlier_doubt and (left or not final or not journal.called):
            snapshot.failure = journal.failure or self.earlier_doubt
        return snapshot
