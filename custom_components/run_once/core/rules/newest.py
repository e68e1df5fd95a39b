"""Remembers the newest work that has acted on each thing, so that no retry undoes it.

A thing is an entity, or what one source of events sends to one integration.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple


class Actor(NamedTuple):
    """An operation that makes a call. It is as new as the time when that was due."""

    due: float
    # Its operation, its ordered scope, or the state that it reports. Two actors with
    # one cause never overtake each other.
    cause: str


class Newest:
    """Knows the newest operation that has acted on each thing."""

    def __init__(self) -> None:
        """Know of none."""
        self._acted: dict[str, Actor] = {}
        self._under_way: dict[Hashable, tuple[str, str, Actor]] = {}
        # By thing and step: the newest whose call has failed, and so is still to come.
        self._owing: dict[tuple[str, str], Actor] = {}

    def begin(self, call: Hashable, thing: str, step: str, actor: Actor) -> None:
        """Note a call that has begun. It counts until it is known to have failed."""
        self._under_way[call] = thing, step, actor
        if self._owing.get((thing, step)) == actor:
            del self._owing[thing, step]

    def end(self, call: Hashable, *, acted: bool) -> None:
        """Note that a call is over, and whether it may have had an effect."""
        if (begun := self._under_way.pop(call, None)) is None:
            return
        thing, step, actor = begun
        if acted:
            self.note([thing], actor)
        else:
            self._owing[thing, step] = max(self._owing.get((thing, step), actor), actor)

    def note(self, things: Iterable[str], actor: Actor) -> None:
        """Note that an operation has acted on some things."""
        for thing in things:
            self._acted[thing] = max(self._acted.get(thing, actor), actor)

    def has_newer(self, thing: str, actor: Actor, step: str = "") -> bool:
        """Return whether an actor's step could undo what a newer one has done."""
        known = [it for name, _, it in self._under_way.values() if name == thing]
        newest = max([self._acted.get(thing, actor), *known])
        # One that has yet to take the same step will have the last word.
        follows = self._owing.get((thing, step)) == newest
        return newest.due > actor.due and newest.cause != actor.cause and not follows

    def forget(self) -> None:
        """Forget all, since times from before a step of the clock do not compare."""
        self._acted.clear()
        self._under_way.clear()
        self._owing.clear()
