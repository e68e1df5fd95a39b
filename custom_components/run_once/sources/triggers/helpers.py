"""When a timer or a schedule helper came due, and what its trigger would have said."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import Any

from homeassistant.const import STATE_OFF, STATE_ON
from homeassistant.core import Event, EventStateChangedData, State, callback
from homeassistant.helpers.event import TrackStates, async_track_state_change_filtered
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.template import render_complex
from homeassistant.util import dt as dt_util

from ...core.model.saved import Saved
from ...runs.config.changes import HELPERS, NO_VALUE, ChangeTest, change_test
from ...runs.config.entities import with_entity_id
from ...runs.config.trigger_config import ConfiguredTrigger, Trigger
from ...runs.gate import snapshot
from .schedules import Occurrence, Schedule

_FINISHED = "timer.finished"
_REMAINING = "timer.remaining_time_reached"
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# A schedule's next event is at most a week away.
_LOOK_AHEAD = 9

type _Change = tuple[datetime, State, State]


def _rendered(trigger: ConfiguredTrigger, name: str) -> Any:
    return render_complex(trigger.config.get(name, {}), trigger.variables, limited=True)


def is_on_helper(trigger: ConfiguredTrigger) -> bool:
    """Whether a trigger can fire when a timer or a schedule helper comes due."""
    if trigger.platform == "event":
        types = [kind.template for kind in trigger.config["event_type"]]
        return _FINISHED in types and "context" not in trigger.config
    names = trigger.config["entity_id"] if trigger.platform == "state" else ()
    return any(name.startswith(HELPERS) for name in (trigger.platform, *names))


def _due_at(state: State | None) -> datetime | None:
    """Return when a helper in this state next changes by itself."""
    if state is None or not state.entity_id.startswith(HELPERS):
        return None
    due = state.attributes.get("finishes_at") or state.attributes.get("next_event")
    moment = dt_util.parse_datetime(str(due))
    return moment and dt_util.as_utc(moment)


def occasion_of(trigger: Trigger) -> tuple[object, ...] | None:
    """Return what Home Assistant's firing and ours have in common for one event."""
    event, new = trigger.get("event"), trigger.get("to_state")
    if isinstance(event, Event) and event.event_type == _FINISHED:
        return event.data.get("entity_id"), event.data.get("finished_at")
    if not isinstance(new, State):
        return None
    due = _due_at(trigger.get("from_state", new))
    return new.entity_id, new.state, due or new.last_updated


def _state(like: State, state: str, attributes: dict[str, Any], at: datetime) -> State:
    return State(like.entity_id, state, attributes, at, at, at)


def _end_of_timer(before: State, at: datetime) -> _Change:
    attributes = dict(before.attributes, last_transition="finished")
    del attributes["finishes_at"]
    attributes.pop("remaining", None)
    return at, before, _state(before, "idle", attributes, at)


def _edges_of_schedule(
    before: State, week: dict[str, Any], first: datetime, end: datetime
) -> Iterator[_Change]:
    """Yield a schedule's changes from `first` on, to somewhat past `end`."""
    # For each edge, the data of the block that begins there, or none.
    edges: dict[datetime, dict[str, Any] | None] = {}
    for days in range(-1, (end - first).days + _LOOK_AHEAD):
        midnight = dt_util.start_of_local_day(
            dt_util.as_local(first).date() + timedelta(days=days)
        )
        for block in week[_DAYS[midnight.weekday()]]:
            begins, ends = (
                midnight + timedelta(days=1)
                if block[edge] == time.max
                else datetime.combine(midnight, block[edge], midnight.tzinfo)
                for edge in ("from", "to")
            )
            edges[begins] = block.get("data", {})
            edges.setdefault(ends, None)
    own = {name for data in edges.values() for name in data or ()}
    kept = {name: value for name, value in before.attributes.items() if name not in own}
    for edge, following in pairwise(sorted(edge for edge in edges if edge >= first)):
        at, data = dt_util.as_utc(edge), edges[edge]
        attributes = kept | {"next_event": following} | (data or {})
        after = _state(before, STATE_OFF if data is None else STATE_ON, attributes, at)
        yield at, before, after
        before = after


class HelperSchedule(Schedule):
    """A trigger on timers or schedules, whose last states say when they are due."""

    _test: ChangeTest | None = None
    # Each helper as the previous process last saw it. None until the watch has started.
    _before: dict[str, State | None] | None = None
    _is_caught_up = False

    async def start(self) -> None:
        """Recall the helpers' last states, and keep them up to date from now on."""
        self._test = await change_test(self.trigger)
        named = self._named_entities()
        entity_ids = (
            self._hass.states.async_entity_ids("timer") if named is None else named
        )
        stored = {name: self._recall(f"helper {name}") for name in entity_ids}
        self._before = {
            name: text and snapshot.restore(Saved.of(text))
            for name, text in stored.items()
        }
        if self._is_caught_up:
            self.mark_caught_up()
        followed = TrackStates(
            False, set(entity_ids), {"timer"} if named is None else set()
        )
        tracker = async_track_state_change_filtered(self._hass, followed, self._hear)
        self._on_stop(tracker.async_remove)

    def _named_entities(self) -> list[str] | None:
        """Return the trigger's helpers; none if it listens to every timer."""
        trigger = self.trigger
        if trigger.platform == "event":
            name = _rendered(trigger, "event_data").get("entity_id")
            return [name] if isinstance(name, str) else None
        names = self._test.entity_ids if self._test else ()
        if trigger.platform == _REMAINING:
            target = TargetSelection(trigger.config["target"])
            selected = async_extract_referenced_entity_ids(self._hass, target)
            names = selected.referenced | selected.indirectly_referenced
        return [name for name in names if name.startswith(HELPERS)]

    @callback
    def mark_caught_up(self) -> None:
        """Also let go of the old states, which a crash before now would have needed."""
        super().mark_caught_up()
        self._is_caught_up = True
        for entity_id in self._before or ():
            self._note(self._hass.states.get(entity_id))

    @callback
    def _hear(self, event: Event[EventStateChangedData]) -> None:
        self._note(event.data["new_state"])

    def _note(self, state: State | None) -> None:
        if state is not None and state.state not in NO_VALUE:
            saved = snapshot.save(state) if _due_at(state) else None
            self._remember(f"helper {state.entity_id}", saved and saved.text)

    async def between(self, start: datetime, end: datetime) -> list[Occurrence]:
        """Return the times after `start`, up to `end`."""
        if self._before is None:
            raise TimeoutError("Its helpers are not known yet")
        return [
            Occurrence(self.trigger, at, payload | {"now": dt_util.as_local(at)})
            for before in self._before.values()
            if before is not None
            for at, payload in self._firings(before, end)
            if start < at <= end
        ]

    def _firings(
        self, before: State, end: datetime
    ) -> Iterator[tuple[datetime, dict[str, Any]]]:
        trigger, entity_id = self.trigger, before.entity_id
        if (due := _due_at(before)) is None:
            return
        if trigger.platform == "event":
            data = {"entity_id": entity_id, "finished_at": due.isoformat()}
            event = Event(_FINISHED, data, time_fired_timestamp=due.timestamp())
            if data.items() >= _rendered(trigger, "event_data").items():
                yield due, {"event": event, "description": f"event '{_FINISHED}'"}
        elif trigger.platform == _REMAINING:
            remaining = trigger.options["remaining"]
            payload = {
                "entity_id": entity_id,
                "to_state": before,
                "remaining": remaining,
            }
            about = {"description": f"time remaining of {entity_id}"}
            yield due - remaining, payload | about
        elif self._test is not None:
            for at, old, new in self._changes(before, due, end):
                if found := self._test.payload(old, new):
                    fires_at = at + (found["for"] or timedelta())
                    if fires_at < (_due_at(new) or end + timedelta(days=1)):
                        yield fires_at, found

    def _changes(
        self, before: State, due: datetime, end: datetime
    ) -> Iterator[_Change]:
        if before.domain == "timer":
            yield _end_of_timer(before, due)
        elif helper := with_entity_id(self._hass, before.entity_id):
            week = helper.get_schedule()  # type: ignore[attr-defined]
            yield from _edges_of_schedule(before, week, due, end)
