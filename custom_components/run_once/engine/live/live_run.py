"""A protected run that is under way, with the resume and the attempts that it has."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import CALLBACK_TYPE

from ...core.live.attempt import Attempt, Resume
from ...core.live.route import Route
from ...core.model.keys import Key, digest
from ...core.model.messages import Report, Request
from ...runs.config.label import Settings
from ...runs.config.steps import CLAIM, action_of, step_at
from ...runs.gate.modes import Native
from ...runs.gate.run import Run
from ...runs.gate.scripts import Start
from ...runs.gate.step import Block, Step


@dataclass(eq=False, slots=True, kw_only=True)
class LiveResume(Resume):
    """A resume, from the moment when its operation is taken until its run ends."""

    # None for a letter that never had a key, whose run makes the first claim.
    key: Key | None
    # The variables that the trigger or the caller gave the first run.
    first: dict[str, Any]
    # Gives up the operation's place among those of its queue that run at once.
    release: CALLBACK_TYPE
    run: Run | None = None
    # The step at which the run has reached its operation.
    claim: Step | None = None
    attempt: LiveAttempt | None = None

    def is_at(self, step: Step, scope: str, key: Key | None) -> bool:
        """Whether a claim step is the step that created the resumed operation."""
        if self.route or step.action != CLAIM or (scope, key) == (self.scope, self.key):
            return True
        # The key may render differently by now. In a loop, that means another item.
        if self.key is not None and step.span.repeat is not None:
            return False
        # An edit may have moved the claim. If it is still there, no other will do.
        assert self.work.delivery.origin is not None
        path = tuple(self.work.delivery.origin.path.split("/"))
        there = step_at(step.run.script.sequence, path)
        return path == step.path or there is None or action_of(there) != CLAIM


# Set in the task that starts a resume, so that the resume's runs inherit it.
RESUME: ContextVar[LiveResume | None] = ContextVar("run_once_resume", default=None)


@dataclass(slots=True)
class LiveRun:
    """The state of a followed run, apart from the run's attempts."""

    began_at: float = 0
    resume: LiveResume | None = None
    route: Route | None = None
    # The settings of the run's label, until the run has been claimed by them.
    settings: Settings | None = None
    # Whether the mode has no room for the run.
    crowded: bool = False
    # The earlier runs that this run stops, once it is known to be no duplicate.
    replaces: list[Native] = field(default_factory=list)
    # Why the run takes no further step.
    stopped: str | None = None
    # The blocks whose claim was refused, and which do not look at the answer.
    refused: set[Block] = field(default_factory=set)


@dataclass(slots=True)
class Checks:
    """Where a verification stands. Times are by the event loop's clock."""

    # When the current check began, and until when to go on checking.
    began: float = 0
    until: float | None = None
    count: int = 0
    # Why the current check's look-up proves nothing.
    flaw: str | None = None


@dataclass(eq=False, slots=True, kw_only=True)
class LiveAttempt(Attempt):
    """An attempt, with its timers and signals in the event loop."""

    span: Block
    # When this attempt, or the attempt that it verifies, began, by the local clock.
    acted_at: float
    checks: Checks
    on_end: Callable[[], None] | None = None
    # The scripts that were turned on, and are still running.
    starts: set[Start] = field(default_factory=set)
    script_ended: asyncio.Event = field(default_factory=asyncio.Event)
    # Ends when the journal has to be stored at the latest.
    save_timer: asyncio.TimerHandle | None = None
    # Set when the commands are confirmed, or have been waited for long enough.
    confirmed: asyncio.Event | None = None
    # The claim, if the store was not asked and no other work depends on the claim.
    lone_claim: Request | None = None
    # Run Once was disabled, so the run goes on as plain, and the store hears no more.
    is_left_alone: bool = False
    # The attempt was called off, so its commands are not sent again.
    is_unwatched: bool = False
    ended: bool = False
    # The ending, if that went to the backlog, so that the store may yet refuse it.
    kept_ending: Report | None = None

    @property
    def run(self) -> Run:
        """The run that made the claim."""
        return self.span.run

    def note_kept(self, ending: Report) -> None:
        """Note that the attempt's ending has gone to the backlog."""
        self.kept_ending = ending

    def stop_runs(self) -> None:
        """Stop the attempt's run, and the scripts that the run has turned on."""
        for run in (self.run, *(start.run for start in self.starts)):
            if run is not None:
                run.stop()

    def sleeps_since_before(self, moment: float) -> bool:
        """Whether the run only waits, with a limit that was set before a moment."""
        wait = self.journal.asleep
        if self.starts or not (wait and wait.ends_at and self.journal.only_sleeps(0)):
            return False
        return wait.ends_at - (wait.length or 0) < moment

    def stop_timer(self) -> None:
        """Cancel the timer that would store the journal."""
        if self.save_timer is not None:
            self.save_timer.cancel()
            self.save_timer = None

    def idempotency_key(self, step: Step) -> str:
        """Return a request's header value, which differs by step and loop round."""
        key, place = self.journal.idempotency_key, self.tree.place(step)
        if (number := step.run.plan.request_number(step.path)) > 1:
            key += f"-{number}"
        outside = set(self.span.outwards())
        within = (block for block in step.block.outwards() if block not in outside)
        repeated = any(block.repeat is not None or block.is_run for block in within)
        return f"{key}-{digest(place)[:8]}" if repeated else key
