"""When a time, sun or calendar trigger was due, and what it would have told its run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Any

from homeassistant.const import WEEKDAYS
from homeassistant.core import Event, EventStateChangedData, State, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.template import Template
from homeassistant.util import dt as dt_util

from ...runs.config.trigger_config import (
    ConfiguredTrigger,
    calendar_edge,
    next_sun_event,
    sun_payload,
)
from .memory import Memory
from .watch import Watch

_SECOND = timedelta(seconds=1)
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One time at which a trigger was due."""

    trigger: ConfiguredTrigger
    at: datetime
    payload: dict[str, Any]
    # The clocks went forward over its time, so Home Assistant passes it by.
    skipped: bool = False


class Schedule(Watch):
    """A trigger whose past can be worked out."""

    def __init__(
        self, trigger: ConfiguredTrigger, memory: Memory, fired: Callable[[], None]
    ) -> None:
        """Take the trigger, where to remember, and what to call when it fires."""
        super().__init__(trigger, memory)
        self._fired = fired

    async def start(self) -> None:
        """Listen for the trigger, since the automation's conditions may hide it."""
        self._on_stop(await self.trigger.attach_copy(lambda _: self._fired()))

    def begin_catch_up(self, seen_until: float) -> float | None:
        """Return from when on times may have been missed; none for a new trigger."""
        if (record := self._recall("missed")) is None:
            return None
        # Kept until the catch-up is done, which a crash may cut short.
        since: float = record.get("since", seen_until)
        self._remember("missed", {"since": since})
        return since

    @callback
    def mark_caught_up(self) -> None:
        """Note that the trigger exists, and that nothing from before now is missed."""
        self._remember("missed", {})

    async def between(self, start: datetime, end: datetime) -> list[Occurrence]:
        """Return the times after `start`, up to `end`. Both are in UTC."""
        raise NotImplementedError


def _exists(wall: datetime) -> bool:
    return dt_util.as_local(wall.astimezone(UTC)).utcoffset() == wall.utcoffset()


def _first_moment_from(wall: datetime) -> datetime:
    """Return a local time in UTC, or the end of the gap if the clocks skip it."""
    moment = wall.astimezone(UTC)
    if _exists(wall):
        return moment
    # Clocks change on a whole minute.
    moment = moment.replace(second=0)
    while dt_util.as_local(moment - _SECOND).utcoffset() != wall.utcoffset():
        moment -= 60 * _SECOND
    return moment


class TimeSchedule(Schedule):
    """The trigger `time`: times of day, and times that entities name."""

    def __init__(
        self, trigger: ConfiguredTrigger, memory: Memory, fired: Callable[[], None]
    ) -> None:
        """Sort the trigger's times, and recall what its sensors last said."""
        super().__init__(trigger, memory, fired)
        self._times: list[time] = []
        self._entities: list[tuple[str, timedelta]] = []
        for written in trigger.config["at"]:
            at = written
            if isinstance(at, Template):
                at = str(at.async_render(trigger.variables, limited=True))
                at = dt_util.parse_time(at) or at
            if isinstance(at, time):
                self._times.append(at)
            else:
                source: dict[str, Any] = (
                    {"entity_id": at} if isinstance(at, str) else at
                )
                offset = source.get("offset", timedelta())
                self._entities.append((source["entity_id"], offset))
        # By the start, a sensor such as a phone's alarm names its next time.
        self._sensors_before = {
            entity_id: self._recall(entity_id)
            for entity_id, _ in self._entities
            if entity_id.startswith("sensor.")
        }

    async def start(self) -> None:
        """Also follow the sensors."""

        @callback
        def hear(event: Event[EventStateChangedData]) -> None:
            # Sensors go unavailable as Home Assistant stops.
            if not self._hass.is_stopping:
                self._note_sensor(event.data["entity_id"], event.data["new_state"])

        sensors = list(self._sensors_before)
        for entity_id in sensors:
            self._note_sensor(entity_id, self._hass.states.get(entity_id))
        self._on_stop(async_track_state_change_event(self._hass, sensors, hear))
        await super().start()

    def _note_sensor(self, entity_id: str, state: State | None) -> None:
        kind = state and state.attributes.get("device_class")
        named = state.state if state and kind in ("timestamp", "uptime") else None
        self._remember(entity_id, named)

    async def between(self, start: datetime, end: datetime) -> list[Occurrence]:
        """Return the times after `start`, up to `end`."""
        weekdays = cv.ensure_list(self.trigger.config.get("weekday", WEEKDAYS))
        found = []
        for entity_id, wall in self._candidates(start, end):
            at = _first_moment_from(wall)
            if start < at <= end and WEEKDAYS[wall.weekday()] in weekdays:
                payload = {
                    "now": wall,
                    "description": f"time set in {entity_id}" if entity_id else "time",
                    "entity_id": entity_id,
                }
                found.append(Occurrence(self.trigger, at, payload, not _exists(wall)))
        return found

    def _candidates(
        self, start: datetime, end: datetime
    ) -> Iterator[tuple[str | None, datetime]]:
        """Yield local times, each with the entity that names it."""
        zone = dt_util.get_default_time_zone()
        daily: list[tuple[str | None, time]] = [(None, at) for at in self._times]
        for entity_id, offset in self._entities:
            if entity_id in self._sensors_before:
                if at := dt_util.parse_datetime(self._sensors_before[entity_id] or ""):
                    yield entity_id, dt_util.as_local(at + offset)
            elif state := self._hass.states.get(entity_id):
                if at := dt_util.parse_datetime(state.state):
                    yield entity_id, at.replace(tzinfo=zone) + offset
                elif of_day := dt_util.parse_time(state.state):
                    moved = datetime.combine(end, of_day) + offset
                    daily.append((entity_id, moved.time()))
        day = dt_util.as_local(start).date()
        while day <= dt_util.as_local(end).date():
            for source, of_day in daily:
                yield source, datetime.combine(day, of_day, zone)
            day += _DAY


class SunSchedule(Schedule):
    """The triggers for sunrise, sunset, dawn and the like."""

    _instance: Any = None

    async def start(self) -> None:
        """Also keep Home Assistant's own means of working out the times."""
        self._instance = await self.trigger.instance()
        await super().start()

    async def between(self, start: datetime, end: datetime) -> list[Occurrence]:
        """Return the times after `start`, up to `end`."""
        self._instance = self._instance or await self.trigger.instance()
        payload = sun_payload(self._instance)
        return [
            Occurrence(self.trigger, at, payload | {"now": dt_util.as_local(at)})
            for at in self._times(start, end)
        ]

    def latest(self, now: datetime) -> datetime | None:
        """Return the time for which the trigger fires now, however late that is."""
        times = self._instance and self._times(now - _DAY, now + 60 * _SECOND)
        return max(times or (), default=None)

    def _times(self, start: datetime, end: datetime) -> Iterator[datetime]:
        at = next_sun_event(self._instance, start)
        while at is not None and at <= end:
            yield at
            at = next_sun_event(self._instance, at)


class CalendarSchedule(Schedule):
    """The triggers for the start and the end of a calendar's events."""

    async def between(self, start: datetime, end: datetime) -> list[Occurrence]:
        """Ask the calendars. That raises if one of them is not there yet."""
        trigger = self.trigger
        calendar = await trigger.module()
        edge, offset = calendar_edge(await trigger.instance())
        target = TargetSelection(trigger.config.get("target", trigger.options))
        selected = async_extract_referenced_entity_ids(self._hass, target)
        entity_ids = selected.referenced | selected.indirectly_referenced
        calendars = {it for it in entity_ids if it.startswith("calendar.")}
        fetch = calendar.queued_event_fetcher(
            calendar.event_fetcher(self._hass, calendars), edge, offset
        )
        # A calendar leaves out an event that ends just as the span begins.
        span = dt_util.as_local(start - _SECOND), dt_util.as_local(end + _SECOND)
        found = []
        for queued in await fetch(calendar.Timespan(*span)):
            if start < (at := dt_util.as_utc(queued.trigger_time)) <= end:
                payload = {
                    "description": "calendar event state change",
                    "event": edge,
                    "offset": offset,
                    "entity_id": queued.entity_id,
                    "calendar_event": queued.event.as_dict(),
                    "now": dt_util.as_local(at),
                }
                found.append(Occurrence(trigger, at, payload))
        return found


def schedule_type(trigger: ConfiguredTrigger) -> type[Schedule] | None:
    """Return the schedule for a kind of trigger, if it has one."""
    domain, _, name = trigger.platform.partition(".")
    # The triggers on the sun's elevation are changes of state.
    if domain == "sun" and not name.startswith("elevation"):
        return SunSchedule
    return {"time": TimeSchedule, "calendar": CalendarSchedule}.get(domain)
