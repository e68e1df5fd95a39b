"""The entries of a journal, and the branches that hold them.

They form a tree with the shape of the run, which holds only unfinished steps.
A branch that has not ended has one entry that is not `passed`: its current step. A
resume skips all that has no entry, repeats the failed calls, and goes on from each
current step. So a journal stays small, however long its run is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
import re

from ..catalog.kinds import Kind
from ..catalog.lateness import Row
from .failures import Doubt, Failure
from .saved import Saved


def without_rounds(place: str) -> str:
    """Return a step's place without the round numbers of its loops."""
    return re.sub(r"#\d+", "", place) if "#" in place else place


class Status(StrEnum):
    """How far a step has got."""

    AHEAD = "ahead"
    BEGUN = "begun"
    FAILED = "failed"
    # The step was found to have happened, after its run had ended.
    DONE = "done"
    # The claim, which each resume makes again.
    CLAIM = "claim"
    # The step needs every earlier call to have succeeded, as `complete` does.
    BLOCKED = "blocked"
    # The step ended its branch of a `parallel` by a stop, a timeout or an error to
    # be ignored. That acts on the run only when all branches have ended, so a resume
    # brings it about again.
    HALTED = "halted"


@dataclass(slots=True, kw_only=True)
class Entry:
    """A step that is not finished, or that contains an unfinished step."""

    # The type of step, such as "delay", and what it calls.
    type: str
    action: str = ""
    kind: Kind = Kind.READ
    status: Status = Status.AHEAD
    # The run has gone on to the next step.
    passed: bool = False
    failure: Failure | None = None
    # The data of its call, the items of its loop, or the states around its wait.
    saved: Saved | None = None
    # The secrets that its failed call had, which are masked in the event's data too.
    credentials: list[str] = field(default_factory=list)
    # A hash of the step as it was written when `saved` was rendered.
    shape: str = ""
    # For a wait that has begun and has a limit: when it ends, and its whole length.
    ends_at: float | None = None
    length: float | None = None
    # No other effect can come between this step and the verification.
    is_last: bool = False
    # The call is not retried once a newer event has made the same call.
    gives_way: bool = False
    # For a message that has failed: a hash of its action and of whom it is for.
    recipient: str = ""
    # When plain Home Assistant would have made the call, and how late a retry may be.
    due_at: float = 0
    row: Row | None = None
    is_urgent: bool = False
    # `continue_on_error` has let the run go past the call's failure.
    is_accepted: bool = False
    # The variable for its response, if other steps read that.
    answers: str | None = None
    branches: dict[str, Branch] = field(default_factory=dict)

    @property
    def doubt(self) -> Doubt:
        """How much of the step may have happened."""
        return self.failure.doubt if self.failure else Doubt.NONE

    @property
    def is_asleep(self) -> bool:
        """Whether the step is a wait that has begun."""
        return self.status is Status.BEGUN and self.kind is Kind.READ

    def fail(self, failure: Failure) -> None:
        """Note a failure. Only a once-step can be in doubt, and its doubt stays."""
        doubt = max(failure.doubt, self.doubt) if self.kind is Kind.ONCE else Doubt.NONE
        self.status, self.failure = Status.FAILED, replace(failure, doubt=doubt)

    def copy(self) -> Entry:
        """Return a copy of the entry that can be changed independently."""
        branches = {name: branch.copy() for name, branch in self.branches.items()}
        return replace(self, branches=branches)


@dataclass(slots=True, kw_only=True)
class Branch:
    """One execution of a list of steps: a run, a `then`, or a round of a loop."""

    # By the step's position in the list.
    entries: dict[str, Entry] = field(default_factory=dict)
    ended: bool = False
    # For a run or a branch of a `parallel`: those that its steps have set.
    variables: dict[str, Saved] = field(default_factory=dict)

    @property
    def current(self) -> Entry | None:
        """The step at which the branch stands."""
        return next(
            (entry for entry in self.entries.values() if not entry.passed), None
        )

    def pass_current(self) -> None:
        """Note that the run has gone on from the step at which the branch stood."""
        if (entry := self.current) is not None:
            entry.passed = True
            self.prune()

    def prune(self) -> None:
        """Drop the passed steps of which nothing is left."""
        for index, entry in list(self.entries.items()):
            for name, branch in list(entry.branches.items()):
                branch.prune()
                if entry.passed and branch.ended and not branch.entries:
                    del entry.branches[name]
            # A call that is being retried still has its failure.
            kept = entry.branches or entry.failure or entry.status is Status.CLAIM
            if entry.passed and not kept:
                del self.entries[index]

    def abandon(self, *, keep_doubt: bool) -> None:
        """End the branch at its current step, and drop the remaining steps."""
        self.ended = True
        if (entry := self.current) is None:
            return
        entry.passed = True
        if entry.status is Status.FAILED and not (keep_doubt and entry.doubt):
            entry.status, entry.failure = Status.DONE, None
        for branch in entry.branches.values():
            branch.abandon(keep_doubt=keep_doubt)

    def end_unless_failed(self) -> None:
        """Drop the steps that Home Assistant has dropped, but keep any failure's."""
        for entry in self.entries.values():
            for branch in entry.branches.values():
                branch.end_unless_failed()
        current = self.current
        inner = current.branches.values() if current else ()
        if not (current and current.failure) and all(branch.ended for branch in inner):
            self.abandon(keep_doubt=True)
            self.prune()

    def without_the_rest(self, depth: int) -> Branch:
        """Return a copy that resumes only the nested block at the given depth."""
        twin = self.copy()
        twin.leave_the_rest(depth)
        return twin

    def leave_the_rest(self, depth: int) -> None:
        """Drop the remaining steps outside the nested block at the given depth."""
        if depth:
            self.ended = True
            for entry in self.entries.values():
                entry.passed = True
                for branch in entry.branches.values():
                    branch.leave_the_rest(depth - 1)

    def walk(self, prefix: str = "") -> Iterator[tuple[str, Entry]]:
        """Yield each entry with its place, such as "2/repeat/sequence#3/0"."""
        for index, entry in self.entries.items():
            yield prefix + index, entry
            for name, branch in entry.branches.items():
                yield from branch.walk(f"{prefix}{index}/{name}/")

    def copy(self) -> Branch:
        """Return a copy of the branch that can be changed independently."""
        entries = {index: entry.copy() for index, entry in self.entries.items()}
        return Branch(entries=entries, ended=self.ended, variables=self.variables)
