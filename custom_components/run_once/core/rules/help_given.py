"""Counts what Run Once has done for an operation that has finished."""

from collections import Counter

from ..model.history import Help, StepRecord
from ..model.records import Operation

SETBACKS = ("failed", "in_doubt", "unavailable", "ignored")


def _healed_steps(records: list[StepRecord]) -> int:
    """Return how many steps have failed or missed their device, and were done later."""
    owed: dict[str, set[str]] = {}
    healed = set()
    for step in records:
        if step.result in SETBACKS:
            owed[step.place] = set(step.targets)
        elif step.result == "done" and step.place in owed:
            # One lamp that obeys says nothing of another lamp that did not.
            missed = owed[step.place]
            if not (missed and step.targets and missed.isdisjoint(step.targets)):
                healed.add(step.place)
    return len(healed)


def help_given(operation: Operation) -> Counter[Help]:
    """Return the healed steps of an operation, and whether its run was resumed."""
    if (journal := operation.journal) is None:
        return Counter()
    healed = _healed_steps(journal.records)
    return +Counter({Help.HEALED: healed, Help.RESUMED: int(journal.was_cut_off)})
