"""What is noted of a run. Data is noted only as marks, from which it cannot be read."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from ..model.keys import digest


def mark_of(value: Any) -> int:
    """Return a number that is the same for equal JSON values, and small to keep."""
    return int(digest(value)[:12], 16)


class Sign(StrEnum):
    """A fact about the event that started a run."""

    # The kind of trigger.
    STATE = "state"
    CLOCK = "clock"
    ZONE = "zone"
    # The entity's state is the time of its latest event.
    STAMPED = "stamped"
    ONLY_ATTRIBUTES = "only_attributes"
    CAME_BACK = "came_back"
    # Another trigger of the automation has just fired for the very same event.
    TWIN = "twin"
    # The label's own verdicts. It stops these three with no setting.
    RETURN = "return"
    OVERLAP = "overlap"
    STALE = "stale"
    # `window` stops this, and `ignore_dropouts` the next.
    NO_EVENT = "no_event"
    DROPOUT = "dropout"


class EventNote(NamedTuple):
    """The event that started a run. A run by hand has no platform."""

    platform: str | None = None
    trigger_id: str | None = None
    # Several triggers may share an id, but not an index.
    idx: str | None = None
    signs: tuple[str, ...] = ()
    # What a `window` compares: the content, and an entity with its lasting state.
    content: int = 0
    entity_id: str | None = None
    state: int = 0
    # Equal for two events that say the same, such as two changes to "on".
    meaning: int = 0
    # The key that the label finds by itself, and for how long it holds the key.
    identity: int = 0
    ttl: float = 0
    # A template that would make a good key for this event, and the key's value.
    key_template: str | None = None
    key: int = 0


class Deed(NamedTuple):
    """A call whose second making would be noticed, such as a message."""

    path: str
    # Stands for the action with all its data.
    mark: int


class RunNote(NamedTuple):
    """A run that got past its automation's conditions."""

    run_id: str | None = None
    # Of what started the run, so that two runs for one event have the same.
    context_id: str | None = None
    start: float = 0
    end: float = 0
    event: EventNote = EventNote()
    acted: bool = False
    deeds: tuple[Deed, ...] = ()
    # The run was found to repeat an earlier run.
    repeats: bool = False

    @classmethod
    def restored(cls, stored: list[Any]) -> RunNote:
        """Return a note that has been through JSON."""
        note: Any = cls(*stored)
        event = EventNote(*note.event)
        return cls(*stored)._replace(
            event=event._replace(signs=tuple(map(Sign, event.signs))),
            deeds=tuple(Deed(*deed) for deed in note.deeds),
        )


class Effect(NamedTuple):
    """A step that a run took, and that can change something."""

    action: str
    data: Mapping[str, Any]
    path: str
    at: float
    # Stands for the item of the surrounding `for_each`.
    item: int | None


class StepFailure(NamedTuple):
    """A step that failed. The path is empty for an error before the first step."""

    path: str
    action: str
    # The error's type or a status. The message may repeat a payload, and is not stored.
    error: str | None
    message: str
    # The step, or a step around the step, has `continue_on_error`.
    accepted: bool = False
    # The label would make the call again.
    retried: bool = False
    # The call's data, whose secrets the message or the event may repeat.
    data: Mapping[str, Any] | None = None

    @property
    def about(self) -> str:
        """What failures share that a person would read as the same."""
        return f"{self.action} accepted" if self.accepted else self.action


class Standstill(NamedTuple):
    """The call, or the wait with no time limit, in which a run is now."""

    # None for a wait.
    action: str | None
    since: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits:
    """What an automation's configuration says about its runs."""

    mode: str
    # Its author has said that dropped events are expected.
    silent: bool
    # It pauses on purpose, or does the same work again by the clock.
    can_spare_events: bool
    has_one_trigger: bool
    # Its triggers all fire for any change of a state or of an attribute.
    takes_any_change: bool
    reads_trigger: bool
    reads_attributes: bool
    asks_about_absence: bool
    claims_itself: bool
    # Its keys name events, so a refusal at any later time is of a repeat.
    keys_events: bool
    claims_in_loop: bool
    # The entities on which its triggers depend.
    entity_ids: tuple[str, ...]
