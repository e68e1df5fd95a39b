"""Follows a trigger on states through the gaps in which its entity is absent.

That tells a real change from an entity that only came back, and lets a `for` go on
counting. Wherever the watch loses track, Home Assistant's own firing counts as new.
"""

from collections import OrderedDict
from collections.abc import Iterable
from datetime import datetime
from functools import partial

import probatio

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import Event, EventStateChangedData, State, callback
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.helpers.template import render_complex
from homeassistant.util import dt as dt_util

from ...core.model.records import Policy
from ...core.model.saved import Saved
from ...engine.background import call_later, start_task
from ...runs.config.changes import TIMESTAMPED
from ...runs.config.trigger_config import ConfiguredTrigger, Trigger, expires
from ...runs.evidence.effects import RunEffects
from ...runs.gate import snapshot
from ...store.clock import local_time
from .memory import Memory
from .readings import Reader, Reading, reader_of
from .stretch import Count, Stretch
from .watch import Uptime, Watch, catch_up_of, ignores_dropouts

_ON_TIME = 1
_DEFAULT_TTL = Policy().ttl
# Many media players are unavailable while they are off. A shorter absence is a fault.
_PLAYER_IS_OFF_AFTER = 60

type _Change = tuple[str, datetime]


def _change_of(trigger: Trigger) -> _Change | None:
    state = trigger.get("to_state")
    return (state.entity_id, state.last_updated) if isinstance(state, State) else None


class StateWatch(Watch):
    """Keeps the present stretch of each entity of one trigger."""

    # Reads nothing until the watch has started, or if the trigger cannot be read.
    _reader = Reader([], lambda _: Reading(None, []))
    # A run can reach its claim long after its event: after a `for`, or in a queue.
    _remembered_changes = 100
    # Such a watch counts no `for`, and saves a stretch only for a gap that it sees.
    _only_looks = False

    def __init__(
        self, trigger: ConfiguredTrigger, memory: Memory, uptime: Uptime
    ) -> None:
        """Take the trigger, where to remember, and what is known of the last gap."""
        super().__init__(trigger, memory)
        self._uptime = uptime
        self.duration = trigger.options.get("for")
        self._states: dict[str, State | None] = {}
        self._stretches: dict[str, Stretch] = {}
        # The changes that began a stretch or a `for`, and those that ended an absence.
        self._firsts: OrderedDict[_Change, Stretch] = OrderedDict()
        self._beginnings: OrderedDict[_Change, Stretch] = OrderedDict()
        self._returns: OrderedDict[_Change, Stretch] = OrderedDict()
        # The runs that began before we heard of their changes.
        self._early: dict[_Change, RunEffects] = {}

    async def start(self) -> None:
        """Take up the stored stretches, and compare them with the present."""
        if (reader := await reader_of(self.trigger)) is None or self.stopped:
            return
        self._reader = reader
        self._follow(reader.entity_ids)
        for subject in [""] if reader.combined else reader.entity_ids:
            if stored := self._recall(subject):
                before = Stretch.restored(subject, stored, self._uptime.ended_by)
                self._stretches[subject] = before
                self._follow(before.needs)
            self._read(subject)
        if self.duration and not self._only_looks:
            self._on_stop(await self.trigger.attach_copy(self._begin_count))

    @callback
    def stop(self) -> None:
        """Note when the gap began, since the automation may be back in a moment."""
        for stretch in self._stretches.values():
            self._leave(stretch)
        super().stop()

    @callback
    def go_on(self) -> None:
        """Take up the counts that had to wait for the start, and for a true clock."""
        for stretch in self._stretches.values():
            if stretch.count and stretch.ends is not None:
                stretch.count.due = local_time() + stretch.ends - self._hass.loop.time()
            self._count(stretch)
            self._save(stretch)

    def is_dropout(self, trigger: Trigger) -> bool:
        """Whether a delivery is a drop-out, or the unchanged return from one."""
        if not self._reader.takes_any_state or "to_state" not in trigger:
            return False
        if self._reader.is_absent(trigger["to_state"]):
            return True
        change = _change_of(trigger)
        stretch = self._returns.get(change) if change else None
        return stretch is not None and (stretch.fired or not self.duration)

    def is_repeat(
        self, effects: RunEffects, trigger: Trigger, *, keyed: bool, ttl: float | None
    ) -> bool:
        """Whether a delivery says only what the automation has been told already."""
        has_left = "to_state" in trigger and self._reader.is_absent(trigger["to_state"])
        if has_left and self._ignores_dropouts():
            return True
        if (change := _change_of(trigger)) is None:
            return False
        stretch = self._stretches.get("" if self._reader.combined else change[0])
        may_repeat = self.duration or (stretch and stretch.absent)
        if not may_repeat and self._is_ahead(trigger):
            # The run need not wait for our reading, which follows in a moment.
            self._early[change] = effects
            return False
        self._see_trigger(trigger)
        if stretch := self._beginnings.get(change):
            # Home Assistant's timer outlives some gaps, and then fires beside ours.
            stretch.delivery = stretch.delivery or trigger
            if stretch.delivery is not trigger:
                return True
        elif stretch := self._returns.get(change):
            if self._only_came_back(stretch, keyed=keyed, ttl=ttl):
                stretch.departures = []
                self._save(stretch)
                return True
            del self._returns[change]
        elif (stretch := self._firsts.get(change)) is None:
            return False
        self._tell(stretch, effects)
        return False

    def _ignores_dropouts(self) -> bool:
        return self._reader.takes_any_state and ignores_dropouts(
            self.trigger.automation
        )

    def _only_came_back(
        self, stretch: Stretch, *, keyed: bool, ttl: float | None
    ) -> bool:
        """Whether a return with an unchanged reading is a duplicate."""
        if self.duration and not stretch.fired:
            return False
        if self._ignores_dropouts():
            return True
        # An old press is no news, whatever became of it.
        if stretch.subject.partition(".")[0] not in TIMESTAMPED and (
            not stretch.is_known()
            or stretch.away > (_DEFAULT_TTL if ttl is None else ttl)
        ):
            return False
        wanted = keyed or self._reader.wants_returns or stretch.acted_on_departure()
        return stretch.caught_up or not wanted

    def _tell(self, stretch: Stretch, original: RunEffects) -> None:
        """Make a run the original of the returns that follow."""

        def ended() -> None:
            if stretch.original is original:
                stretch.told, stretch.original = original.is_original(), None
                self._save(stretch)

        stretch.told, stretch.original = True, original
        stretch.away, stretch.departures = 0, []
        original.when_ended(ended)
        self._end_count(stretch)
        self._save(stretch)

    @callback
    def note_departure(self, entity_id: str, run: RunEffects) -> None:
        """Note that the automation was started by an entity's going absent."""
        for stretch in self._stretches.values():
            if entity_id in stretch.needs:
                earlier = [it for it in stretch.departures if it.may_have_acted()][:1]
                stretch.departures = [*earlier, run]
                self._save(stretch)
                run.when_ended(partial(self._save, stretch))

    def _follow(self, entity_ids: Iterable[str]) -> None:
        if new := [it for it in entity_ids if it not in self._states]:
            self._states |= {it: self._hass.states.get(it) for it in new}
            self._on_stop(async_track_state_change_event(self._hass, new, self._hear))

    @callback
    def _hear(self, event: Event[EventStateChangedData]) -> None:
        self._see(event.data["entity_id"], event.data["new_state"])

    def _is_ahead(self, trigger: Trigger) -> bool:
        """Whether the trigger has heard of the change that we are about to hear of."""
        new = trigger.get("to_state")
        return (
            isinstance(new, State)
            and self._states.get(new.entity_id, new) is trigger.get("from_state")
            and self._hass.states.get(new.entity_id) is not None
        )

    def _see_trigger(self, trigger: Trigger) -> None:
        """See a change at once if the trigger heard of it before we did."""
        if self._is_ahead(trigger):
            self._see(trigger["to_state"].entity_id, trigger["to_state"])

    def _see(self, entity_id: str, new: State | None) -> None:
        if (old := self._states[entity_id]) is new:
            return
        self._states[entity_id] = new
        subject = "" if self._reader.combined else entity_id
        stretch = self._stretches.get(subject)
        waiting = stretch if stretch and stretch.absent else None
        present = not (self._reader.is_absent(old) or self._reader.is_absent(new))
        still_unknown = old and new and old.state == new.state == STATE_UNKNOWN
        if waiting and (present or still_unknown):
            # Something changed meanwhile, and we cannot tell what it meant.
            self._drop(subject)
        self._read(subject)
        early = self._early.pop((entity_id, new.last_updated), None) if new else None
        if new is None or (now := self._stretches.get(subject)) is None or now.absent:
            return
        if now is waiting:
            self._note(self._returns, new, now)
        elif early is not None:
            self._tell(now, early)
        elif now is not stretch:
            self._note(self._firsts, new, now)

    def _read(self, subject: str) -> None:
        """Take a reading, and carry the stretch on or begin another."""
        reader, states = self._reader, self._states
        stretch = self._stretches.get(subject)
        reading = None
        if reader.combined or not reader.is_absent(states[subject]):
            reading = reader.read(states.get(subject))
            self._follow(reading.entity_ids)
        if stretch and any(reader.is_absent(states[it]) for it in stretch.needs):
            stretch.left_at = stretch.left_at or local_time()
            self._leave(stretch)
            if self._rests(stretch):
                self._drop(subject)
            return
        entity_ids = reading.entity_ids if reading else []
        needs = [it for it in entity_ids if not reader.is_absent(states[it])]
        if reading is None or not needs:
            self._drop(subject)
            return
        if stretch is None or stretch.value != reading.value or self._rests(stretch):
            stretch = self._replace(Stretch(subject, reading.value, needs))
        elif stretch.left_at is not None:
            stretch.away = max(stretch.away, round(local_time() - stretch.left_at, 1))
            stretch.left_at = None
        stretch.needs, stretch.absent = needs, False
        self._count(stretch)
        self._save(stretch)

    def _rests(self, stretch: Stretch) -> bool:
        """Whether an absence is how the entity rests, and so ends the stretch."""
        if stretch.left_at is None or self._ignores_dropouts():
            return False
        long = local_time() - stretch.left_at > _PLAYER_IS_OFF_AFTER
        return any(
            (long and entity_id.startswith("media_player."))
            or (
                (state := self._states[entity_id]) is not None
                and state.state == STATE_UNAVAILABLE
                and expires(self._hass, entity_id)
            )
            for entity_id in stretch.needs
        )

    def _leave(self, stretch: Stretch) -> None:
        stretch.absent = True
        stretch.stop_timer()
        if count := stretch.count:
            count.gap_since, count.had_gap = count.gap_since or local_time(), True
        self._save(stretch)

    def _replace(self, stretch: Stretch) -> Stretch:
        if old := self._stretches.get(stretch.subject):
            old.stop_timer()
        self._stretches[stretch.subject] = stretch
        return stretch

    def _drop(self, subject: str) -> None:
        if old := self._stretches.pop(subject, None):
            old.stop_timer()
            self._remember(subject, None)

    def _save(self, stretch: Stretch, *, sync: bool = False) -> None:
        wanted = stretch.absent or not self._only_looks
        if wanted and self._stretches.get(stretch.subject) is stretch:
            self._remember(stretch.subject, stretch.as_stored(), sync=sync)

    def _note(
        self, changes: OrderedDict[_Change, Stretch], state: State, stretch: Stretch
    ) -> None:
        changes[state.entity_id, state.last_updated] = stretch
        if len(changes) > self._remembered_changes + len(self._states):
            changes.popitem(last=False)

    def _begin_count(self, trigger: Trigger) -> None:
        """Count beside Home Assistant, whose own timer has just begun."""
        self._see_trigger(trigger)
        if (change := _change_of(trigger)) is None:
            return
        stretch = self._stretches.get("" if self._reader.combined else change[0])
        if stretch is None or stretch.absent:
            return
        if self._returns.get(change) is stretch and (stretch.count or stretch.fired):
            return
        variables = self.trigger.variables | {"trigger": trigger}
        try:
            period = cv.positive_time_period(render_complex(self.duration, variables))
        except TemplateError, probatio.Invalid:
            # Home Assistant logs it, and does not fire either.
            return
        stretch = self._replace(Stretch(stretch.subject, stretch.value, stretch.needs))
        if payload := snapshot.save({**trigger, "for": period}):
            stretch.count = Count(local_time() + period.total_seconds(), payload.text)
        self._note(self._beginnings, trigger["to_state"], stretch)
        self._count(stretch)
        self._save(stretch)

    def _count(self, stretch: Stretch) -> None:
        """Run the timer of a `for`, unless the gap in it was too long."""
        if (count := stretch.count) is None or stretch.absent or stretch.cancel_timer:
            return
        if count.gap_since is not None:
            if not self._uptime.ready:
                return
            allowed = catch_up_of(self.trigger.automation)
            if not allowed or local_time() - count.gap_since > allowed:
                stretch.count = None
                return
            count.gap_since = None
        delay = max(count.due - local_time(), 0)
        stretch.ends = self._hass.loop.time() + delay
        ended = callback(partial(self._count_ended, stretch, count))
        stretch.cancel_timer = call_later(self._hass, delay, ended)

    @callback
    def _count_ended(self, stretch: Stretch, count: Count, _: datetime) -> None:
        if count.had_gap and not catch_up_of(self.trigger.automation):
            stretch.count = stretch.cancel_timer = None
            self._save(stretch)
            return
        stretch.caught_up = count.had_gap
        self._end_count(stretch)
        if count.had_gap:
            payload = snapshot.restore(Saved.of(count.payload))
            if local_time() - count.due > _ON_TIME:
                due = dt_util.utc_from_timestamp(count.due)
                payload = payload | {"now": dt_util.as_local(due)}
            # After a restart, no change that this watch saw has begun the count.
            self._note(self._beginnings, payload["to_state"], stretch)
            run = self.trigger.fire(payload, payload["to_state"].context)
            start_task(self._hass, run, "for")

    def _end_count(self, stretch: Stretch) -> None:
        if self.duration:
            stretch.stop_timer()
            stretch.count, stretch.fired = None, True
            # Lost in a power cut, it would fire again after the restart.
            self._save(stretch, sync=True)
