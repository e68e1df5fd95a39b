"""Remembers who last gave each thing a goal or changed the thing.

A thing is a part of an entity, a message's tag, or what one source of events sends to
one integration.
"""

from collections.abc import Hashable
from typing import NamedTuple

from ..model.journal import Journal
from ..model.records import Policy

_MOST_THINGS = 10_000


def actor_of(scope: str, policy: Policy, journal: Journal) -> str:
    """Return the name of an operation's touches. Work in one order shares a name."""
    return scope if policy.in_order else journal.idempotency_key


class Touch(NamedTuple):
    """A command for a thing, or a change of the thing."""

    # When the command was due. A late retry does not become newer by being late.
    due_at: float
    # The operation, or the ordered scope. Empty for a person or a plain automation.
    actor: str = ""
    # Empty if no other call can have the same goal, as for a toggle and most changes.
    goal: str = ""
    # Until then, a change of the thing comes from this command.
    settles_at: float = 0
    # For a change from off or shut: when the thing had last been seen to change.
    off_since: float | None = None

    def overrules(self, mine: Touch) -> bool:
        """Whether this touch has made another call unwanted."""
        same_goal = bool(self.goal) and self.goal == mine.goal
        return self.due_at > mine.due_at and self.actor != mine.actor and not same_goal


class Touches:
    """Knows the newest touch of each thing."""

    def __init__(self) -> None:
        """Know of no touch."""
        self.newest: dict[str, Touch] = {}
        # By entity: the latest command, which may change any thing of the entity.
        self._commands: dict[str, Touch] = {}
        self._changed_at: dict[str, float] = {}
        self._under_way: dict[Hashable, tuple[str, str, Touch]] = {}
        # By thing and step: the newest call that has failed, and so is still to come.
        self._owing: dict[tuple[str, str], Touch] = {}

    def note(self, thing: str, touch: Touch) -> None:
        """Note a command for a thing."""
        if touch.settles_at:
            self._commands[thing.partition(" ")[0]] = touch
        known = self.newest.pop(thing, touch)
        if known.due_at > touch.due_at:
            touch = known._replace(settles_at=touch.settles_at)
        self.newest[thing] = touch
        if len(self.newest) > _MOST_THINGS:
            oldest = next(iter(self.newest))
            del self.newest[oldest]
            self._commands.pop(oldest.partition(" ")[0], None)
            self._changed_at.pop(oldest, None)

    def own(self, thing: str, due_at: float, actor: str) -> None:
        """Name the actor of a command, unless a newer touch has taken its place."""
        if (touch := self.newest.get(thing)) and touch.due_at == due_at:
            self.newest[thing] = touch._replace(actor=actor)

    def own_change(self, thing: str, until: float, actor: str) -> None:
        """Take an early change for a run's own, if the run's command was not heard.

        An instance that takes a run over has seen only the states.
        """
        touch = self.newest.get(thing)
        is_unheard = thing.partition(" ")[0] not in self._commands
        if touch and is_unheard and touch.due_at <= until:
            self.newest[thing] = touch._replace(actor=actor)

    def first_came_on(self, thing: str, since: float) -> bool:
        """Whether the newest touch is a coming on, and the only change since a time."""
        touch = self.newest.get(thing)
        return bool(touch and touch.off_since is not None and touch.off_since < since)

    def note_change(
        self, thing: str, now: float, goal: str = "", *, was_off: bool = False
    ) -> None:
        """Note a change of a thing, as the work of a recent command to its entity."""
        off_since = self._changed_at.get(thing, 0) if was_off else None
        self._changed_at[thing] = now
        if (known := self.newest.get(thing)) is not None and now <= known.settles_at:
            return
        command = self._commands.get(thing.partition(" ")[0])
        if command is not None and now <= command.settles_at:
            self.note(thing, Touch(command.due_at, command.actor, goal))
        else:
            self.note(thing, Touch(now, goal=goal, off_since=off_since))

    def begin(self, call: Hashable, thing: str, step: str, touch: Touch) -> None:
        """Note a call that counts as a touch unless the call fails with no effect."""
        self._under_way[call] = thing, step, touch
        owing = self._owing.get((thing, step))
        if owing is not None and owing.actor == touch.actor:
            del self._owing[thing, step]

    def end(self, call: Hashable, *, acted: bool) -> None:
        """Note that such a call is over, and whether it may have had an effect."""
        if (begun := self._under_way.pop(call, None)) is None:
            return
        thing, step, touch = begun
        if acted:
            self.note(thing, touch)
        elif thing in self.newest:
            self._owing[thing, step] = max(self._owing.get((thing, step), touch), touch)

    def is_touched(self, thing: str, mine: Touch, step: str = "") -> bool:
        """Whether a call could undo what somebody has done since the call was due."""
        begun = [touch for name, _, touch in self._under_way.values() if name == thing]
        newest = max([self.newest.get(thing, mine), *begun])
        # A newer run that has yet to take the same step will have the last word.
        owing = self._owing.get((thing, step))
        follows = owing is not None and owing.actor == newest.actor
        return newest.overrules(mine) and not follows

    def forget(self) -> None:
        """Forget all, since times from before a step of the clock do not compare."""
        self.newest.clear()
        self._commands.clear()
        self._changed_at.clear()
        self._under_way.clear()
        self._owing.clear()
