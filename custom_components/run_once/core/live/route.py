"""Steers a resumed run by its journal: past what is finished, to what is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..model.entries import Branch, Entry, Status
from ..model.journal import Journal
from ..model.records import Policy, Work
from ..rules.judge import goes_on, is_wanted
from .steps import Block, Order, Step

EDITED = "It cannot go on where it stopped, because steps before that have been edited"
_NO_VERIFICATION = "It may have happened, and its verification has been removed"


class Turn(NamedTuple):
    """A step on the way to a nested step, and which of its blocks to enter."""

    position: str
    type: str
    block: str | None = None


@dataclass(slots=True, kw_only=True)
class Layout:
    """The present steps of an automation or script, which may have been edited."""

    # The steps that the journal has finished or stands at are as they were.
    fits: bool = True
    # The variables to render anew, if anything has been edited.
    edited: set[str] | None = None
    # The ways to its first claim, its verification, and the wait before its clean-up.
    claim: Sequence[Turn] = ()
    verification: Sequence[Turn] = ()
    clean_up: Sequence[Turn] = ()
    clean_up_name: str | None = None


class Route:
    """Knows, for each block of a resumed run, whether its current step is reached."""

    def __init__(self, root: Branch, journal: Journal, policy: Policy) -> None:
        """Take the steps to follow, and what says which failures to repeat."""
        self.root = root
        self.journal = journal
        self.policy = policy
        # The blocks that skip each step that has no entry.
        self._skipping: dict[Block, Branch] = {}
        # The steps that are being steered, and whether the run goes on from them.
        self._inside: dict[Step, tuple[Entry, bool]] = {}

    def skips(self, block: Block) -> bool:
        """Whether a block has not gone on to any step that is new."""
        return block in self._skipping

    def forget(self, block: Block) -> None:
        """Drop what is known of a block that has ended."""
        self._skipping.pop(block, None)

    def steer(self, step: Step, *, is_first: bool) -> Order:
        """Return what a step has to do. `is_first` marks the whole run's first step."""
        block, order = step.block, Order()
        if is_first:
            self._enter(block, self.root, order)
        elif not step.index and block.parent and block.parent in self._inside:
            outer, live = self._inside[block.parent]
            self._enter(
                block, outer.branches.get(block.name, Branch(ended=not live)), order
            )
        if (branch := self._skipping.get(block)) is None:
            return order
        entry = branch.entries.get(str(step.index))
        if entry is None or not self._is_wanted(entry):
            order.skip = True
            return order
        order.goes_on = goes_on(entry, self.journal, self.policy)
        if order.goes_on:
            del self._skipping[block]
        order.skip = entry.status is Status.DONE and not entry.branches
        order.halt = entry.status is Status.HALTED and not entry.branches
        order.go_on_after_error = entry.passed
        if entry.branches:
            self._inside[step] = entry, order.goes_on
            order.blocks = {
                name: branch.variables for name, branch in entry.branches.items()
            }
            order.saved, order.action = entry.saved, entry.action
        return order

    def _is_wanted(self, entry: Entry) -> bool:
        retaken = entry.status is Status.HALTED or _leads_to_claim(entry)
        return retaken or is_wanted(entry, self.journal, self.policy)

    def _enter(self, block: Block, branch: Branch, order: Order) -> None:
        if branch.ended or branch.entries:
            self._skipping[block] = branch
        order.variables = branch.variables


def why_no_route(work: Work, layout: Layout, *, only_checks: bool) -> str | None:
    """Return why a run cannot be steered to what is left of its operation."""
    # Clean-up goes on, even if that repeats steps.
    if not (layout.fits or work.finishing):
        return EDITED
    if layout.fits and only_checks and not (layout.claim and layout.verification):
        return _NO_VERIFICATION
    return None


def plan_route(
    journal: Journal, work: Work, layout: Layout, *, only_checks: bool
) -> Route | None:
    """Return the route of a resume; none if its run simply starts at the top."""
    root = None
    if layout.fits and only_checks:
        root = _way_to_verification(journal, layout)
    elif layout.fits and journal.must_resume:
        root = journal.run
    elif work.finishing and layout.clean_up:
        root = _way_to_clean_up(journal, layout)
    elif layout.fits and journal.start is not None:
        root = journal.start.copy()
    if root is None:
        return None
    if layout.edited is not None:
        # An edited automation renders its own variables and its failed calls anew.
        kept = root.variables.keys() - layout.edited
        root.variables = {name: root.variables[name] for name in kept}
        for _, entry in root.walk():
            entry.shape = ""
    return Route(root, journal, work.policy)


def _way_to_verification(journal: Journal, layout: Layout) -> Branch:
    known = journal.run or journal.start
    root = _only_the_claim(known) if known else Branch()
    if not root.entries:
        _add_way(root, layout.claim).status = Status.CLAIM
    _add_way(root, layout.verification)
    return root


def _way_to_clean_up(journal: Journal, layout: Layout) -> Branch:
    """Return a route to the clean-up. A wait that had not begun is skipped."""
    root = Branch()
    _add_way(root, layout.claim).status = Status.CLAIM
    wait = _add_way(root, layout.clean_up)
    journal.restart()
    journal.run = root
    if layout.clean_up_name not in journal.sleeps:
        wait.status, journal.broke_off = Status.DONE, True
    return root


def _leads_to_claim(entry: Entry) -> bool:
    inner = (
        child for branch in entry.branches.values() for child in branch.entries.values()
    )
    return entry.status is Status.CLAIM or any(map(_leads_to_claim, inner))


def _only_the_claim(branch: Branch) -> Branch:
    twin = branch.copy()
    twin.entries = {
        k: entry for k, entry in twin.entries.items() if _leads_to_claim(entry)
    }
    for entry in twin.entries.values():
        inner = {name: _only_the_claim(child) for name, child in entry.branches.items()}
        entry.branches = {name: child for name, child in inner.items() if child.entries}
    return twin


def _add_way(branch: Branch, way: Sequence[Turn]) -> Entry:
    """Make the last step of a way the current step, and return its entry."""
    turn, *rest = way
    if turn.position not in branch.entries:
        for earlier in branch.entries.values():
            earlier.passed = True
            for inner in earlier.branches.values():
                inner.abandon(keep_doubt=False)
        branch.ended = False
        branch.entries[turn.position] = Entry(type=turn.type)
    entry = branch.entries[turn.position]
    if turn.block is None:
        return entry
    rounds = (name for name in entry.branches if name.partition("#")[0] == turn.block)
    return _add_way(entry.branches.setdefault(next(rounds, turn.block), Branch()), rest)
