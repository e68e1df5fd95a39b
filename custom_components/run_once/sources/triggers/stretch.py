"""A stretch: the time for which a trigger's reading stays the same."""

from dataclasses import dataclass, field
from typing import Any

from homeassistant.core import CALLBACK_TYPE

from ...runs.config.trigger_config import Trigger
from ...runs.evidence.effects import RunEffects


@dataclass(slots=True)
class Count:
    """A `for` that has not ended yet."""

    due: float
    # What the trigger will tell its run, as a snapshot.
    payload: str
    # When the present gap began. Home Assistant's own timer does not survive one.
    gap_since: float | None = None
    had_gap: bool = False


@dataclass(eq=False, slots=True)
class Stretch:
    """A reading, and what the automation has been told about it."""

    # The entity, or nothing if the trigger's entities make one reading.
    subject: str
    value: Any
    # The entities that the reading rests on. It is absent while any of them is.
    needs: list[str]
    # A run has dealt with the reading, or is doing so.
    told: bool = False
    count: Count | None = None
    # Its `for` has ended.
    fired: bool = False
    # And it was we who started the automation then.
    caught_up: bool = False
    # When its entity was first seen to be absent, while it is.
    left_at: float | None = None
    # The longest absence since the automation was told, in seconds.
    away: float = 0

    # The rest is not stored.
    absent: bool = False
    # The run that was told, until it has ended.
    original: RunEffects | None = None
    # The runs that its entity's departure started.
    departures: list[RunEffects] = field(default_factory=list)
    # The delivery that got the end of its `for`.
    delivery: Trigger | None = None
    # When its `for` ends, by the event loop's clock, which is never corrected.
    ends: float | None = None
    cancel_timer: CALLBACK_TYPE | None = None

    def stop_timer(self) -> None:
        """Cancel the timer of its `for`, if that is running."""
        if self.cancel_timer is not None:
            self.cancel_timer()
            self.cancel_timer = None

    def is_known(self) -> bool:
        """Whether a run has dealt with the reading."""
        return self.told and (self.original is None or self.original.is_original())

    def acted_on_departure(self) -> bool:
        """Whether the automation may need the return, to undo what it did."""
        return any(run.may_have_acted() for run in self.departures)

    def as_stored(self) -> list[Any]:
        """Return what outlasts a restart."""
        count = self.count and [
            self.count.due,
            self.count.payload,
            self.count.gap_since,
        ]
        told = self.told and not self.acted_on_departure()
        rest = [self.fired, self.caught_up, self.left_at, self.away]
        return [self.value, self.needs, told, count, *rest]

    @classmethod
    def restored(cls, subject: str, stored: list[Any], ended_by: float) -> Stretch:
        """Return a stretch whose watch had stopped by the given time."""
        # Version 0.2.0 stored nothing after `caught_up`.
        value, needs, told, count, *rest = stored
        if count is not None:
            due, payload, gap_since = count
            count = Count(due, payload, gap_since or ended_by, had_gap=True)
        return cls(subject, value, needs, told, count, *rest)
