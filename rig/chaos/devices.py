"""What the devices of a chaos run do with a command. They go on through every kill."""

from collections import Counter, defaultdict
from collections.abc import Iterator
import json
from random import Random
import time
from typing import NamedTuple

from ..behaviours import Behaviour
from ..destination import Call, Destination
from .automations import DEVICES, DOORS, LOCKS, OBEY_TIMEOUT, SETTINGS, Event, Kind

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
        """Answer the hub's question for the states."""
        self._destination, self._seed = destination, seed
        self._habits: dict[tuple[Kind, str], tuple[Course, ...]] = {}
        self._oiled_at = float("inf")
        destination.behave("states", self._report)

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

    def _report(self, _: Call) -> Behaviour:
        states = {
            name: self._states(kind, name, time.time()) if kind in _HABITS else {}
            for kind in DEVICES
            for name in kind.effects
        }
        return Behaviour(commit=False, body=json.dumps(states).encode())
