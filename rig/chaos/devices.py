"""What the devices of a chaos run do with a command. They go on through every kill."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
import time
from typing import NamedTuple

from ..destination import Destination
from .automations import OBEY_TIMEOUT
from .kinds import DOORS, LOCKS, SETTINGS, Event, Kind

# What the hub reports: each device's state, by its first command's name and its event.
type States = dict[str, dict[str, str]]

_TRAVEL = 0.7
# Long enough for a second command, and then for a letter.
_LATE = 5.5 * OBEY_TIMEOUT


class Course(NamedTuple):
    """The states that a device reports after a command, by the seconds since then."""

    name: str
    states: dict[float, str]


_LOCKS = Course("", {0: "locking", _TRAVEL: "locked"})
_CLOSES = Course("", {0: "closing", _TRAVEL: "closed"})
_JAMS = Course("jammed", {0: "locking", _TRAVEL: "jammed"})
_FALLS_BACK = Course("fell back", {0: "locking", _TRAVEL: "unlocked"})
_REVERSES = Course("reversed", {0: "closing", _TRAVEL: "opening", 2 * _TRAVEL: "open"})
# The habits that a device may have: a course for each command, and the last for all
# that follow.
_HABITS: dict[Kind, list[tuple[Course, ...]]] = {
    SETTINGS: [(Course("", {0: "on"}),)],
    LOCKS: [
        *[(_LOCKS,)] * 3,
        (_JAMS,),
        (_JAMS, _LOCKS),
        (_FALLS_BACK,),
        (_FALLS_BACK, _LOCKS),
        (Course("reported late", {_LATE: "locked"}),),
    ],
    DOORS: [
        *[(_CLOSES,)] * 2,
        (_REVERSES,),
        (Course("did not move", {}),),
        (Course("reported late", {_LATE: "closed"}),),
    ],
}
_GOALS = {SETTINGS: "on", LOCKS: "locked", DOORS: "closed"}


class Devices:
    """Works out each device's state from the commands that the destination took."""

    def __init__(self, destination: Destination, seed: str) -> None:
        """Take the seed from which each device gets its habit."""
        self._destination, self._seed = destination, seed
        self._habits: dict[tuple[Kind, str], tuple[Course, ...]] = {}
        self._oiled_at = float("inf")

    def states(self) -> States:
        """Return the states of the bulbs, locks and doors that have moved."""
        # In the end nobody waits for a late report.
        now = time.time() if time.time() < self._oiled_at else float("inf")
        return {
            name: self._states(kind, name, now)
            for kind in _HABITS
            for name in kind.effects
        }

    def oil_locks(self) -> None:
        """Have each lock obey from now on, so that no run waits for its five tries."""
        self._oiled_at = time.time()

    def has_obeyed(self, event: Event) -> bool:
        """Whether an event's lock or door has reached its goal, or is going to."""
        kind, (name,) = event.kind, event.kind.effects
        return self._states(kind, name, float("inf")).get(event.id) == _GOALS[kind]

    def mishaps(self) -> Counter[str]:
        """Count the commands that locks and doors did not simply obey."""
        return Counter(
            f"{kind.name} {course.name}"
            for kind in (LOCKS, DOORS)
            for _, _, course in self._commands(kind, *kind.effects)
            if course.name
        )

    def _commands(self, kind: Kind, name: str) -> Iterator[tuple[str, float, Course]]:
        """Yield the event, the time and the course of each command, oldest first."""
        counts = Counter[str]()
        for effect in self._destination.effects(name):
            id_ = str(effect.id)
            if (habit := self._habits.get((kind, id_))) is None:
                luck = Random(f"{self._seed} {kind.name} {id_}")
                habit = self._habits[kind, id_] = luck.choice(_HABITS[kind])
            if kind is LOCKS and effect.time > self._oiled_at:
                habit = (_LOCKS,)
            yield id_, effect.time, habit[min(counts[id_], len(habit) - 1)]
            counts[id_] += 1

    def _states(self, kind: Kind, name: str, now: float) -> dict[str, str]:
        """Return the state of each device that has moved. None leaves its goal."""
        reports = defaultdict[str, dict[float, str]](dict)
        for id_, at, course in self._commands(kind, name):
            for after, state in course.states.items():
                if at + after <= now:
                    reports[id_][at + after] = state
        goal = _GOALS[kind]
        return {
            id_: goal if goal in states.values() else states[max(states)]
            for id_, states in reports.items()
        }
