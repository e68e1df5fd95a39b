"""Keeps watches on the triggers of the automations that use Run Once, and no others."""

from collections.abc import Iterable
from contextvars import Context

from homeassistant.const import STATE_OFF, STATE_ON
from homeassistant.core import (
    CALLBACK_TYPE,
    CoreState,
    Event,
    EventStateChangedData,
    HassJob,
    callback,
)
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.event import (
    async_track_state_added_domain,
    async_track_state_change_event,
)
from homeassistant.util.hass_dict import HassKey

from ...const import DOMAIN
from ...engine import Engine
from ...runs.config.entities import AUTOMATION, all_entities, script_of, with_entity_id
from ...runs.config.steps import action_of, walk
from ...runs.config.trigger_config import ConfiguredTrigger, configured_triggers
from .helpers import HelperSchedule, is_on_helper
from .memory import Memory
from .overlaps import Overlaps, key_parts
from .readings import may_have_reader
from .retained import RetainedWatch, is_mqtt
from .schedules import Schedule, schedule_type
from .states import StateWatch
from .timekeeper import RECORD, Timekeeper
from .watch import Watch, settings_of
from .watched import DATA_WATCHED, Watched

DATA_FOLLOWER: HassKey[Follower] = HassKey(f"{DOMAIN}_follower")

_RELOADED = "automation_reloaded"


def _calls(automation: Entity, action: str) -> bool:
    script = script_of(automation)
    steps = walk(script.sequence if script else [])
    return any(action_of(step) == f"{DOMAIN}.{action}" for _, step in steps)


def _debounces(automation: Entity) -> bool:
    return "window" in (settings_of(automation) or ()) or _calls(automation, "debounce")


@callback
def _is_automation(data: er.EventEntityRegistryUpdatedData) -> bool:
    return data["entity_id"].startswith(f"{AUTOMATION}.")


class Follower:
    """Outlives a reload of the entry, since automations go on running through one."""

    _timekeeper: Timekeeper

    def __init__(self, engine: Engine) -> None:
        """Follow nothing until `start`."""
        self._engine = engine
        self._hass = engine.hass
        self._memory = Memory(self._hass)
        engine.scrubber.on_scrub.append(self._memory.drop_old_lines)
        self._watched = self._hass.data.setdefault(DATA_WATCHED, {})
        # For each automation that uses Run Once, on or off: how to stop hearing of it.
        self._listeners: dict[str, CALLBACK_TYPE] = {}
        # The names of the watches that a reload or a rename has taken away for now.
        self._paused: set[str] = set()
        self._undo: list[CALLBACK_TYPE] = []

    async def start(self) -> None:
        """Begin at the moment when the automations attach their triggers."""
        if self._undo:
            return
        await self._memory.load()
        self._timekeeper = Timekeeper(self._engine, self._memory, self._watches)
        self._undo.append(self._timekeeper.stop)
        if self._hass.state is CoreState.not_running:
            job = HassJob(callback(lambda: self._begin(attaching=True)))
            self._undo.append(self._hass.async_add_startup_job(job))
        else:
            self._begin(attaching=False)

    async def forget(self) -> None:
        """Leave plain Home Assistant. What we remember would go out of date."""
        while self._undo:
            self._undo.pop()()
        for entity_id in list(self._listeners):
            self._unwatch(entity_id)
            self._listeners.pop(entity_id)()
        await self._memory.erase()

    def _begin(self, *, attaching: bool) -> None:
        hass = self._hass
        self._undo += [
            hass.bus.async_listen(_RELOADED, self._on_reload),
            hass.bus.async_listen(
                er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_registry, _is_automation
            ),
            async_track_state_added_domain(hass, AUTOMATION, self._on_state),
        ]
        for automation in all_entities(hass, AUTOMATION):
            self._match(automation.entity_id, attaching=attaching)
        schedules = [it for it in self._watches() if isinstance(it, Schedule)]
        self._timekeeper.start(schedules)
        self._tidy()

    def _watches(self) -> list[Watch]:
        return [it for each in self._watched.values() for it in each.watches.values()]

    @callback
    def _on_reload(self, _: Event) -> None:
        present = [it.entity_id for it in all_entities(self._hass, AUTOMATION)]
        self._update({*present, *self._listeners}, attaching=True)
        self._paused.clear()
        self._tidy()

    @callback
    def _on_registry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        self._update([event.data["entity_id"]], attaching=False)

    @callback
    def _on_state(self, event: Event[EventStateChangedData]) -> None:
        old, new = event.data["old_state"], event.data["new_state"]
        if old is None or new is None or old.state != new.state:
            self._update([event.data["entity_id"]], attaching=True)

    def _update(self, entity_ids: Iterable[str], *, attaching: bool) -> None:
        # A run that switches an automation on must not lend its context to our timers.
        context = Context()
        changed = [
            context.run(self._match, it, attaching=attaching) for it in entity_ids
        ]
        if any(changed):
            context.run(self._tidy)

    def _match(self, entity_id: str, *, attaching: bool) -> bool:
        """Make an automation's watches fit what it is now. Return whether they changed.

        `attaching` says that its triggers have only just been attached.
        """
        automation = with_entity_id(self._hass, entity_id)
        state = self._hass.states.get(entity_id)
        if automation and state and state.state in (STATE_ON, STATE_OFF):
            wanted = settings_of(automation) is not None or _calls(automation, "claim")
            is_on, gone = wanted and state.state == STATE_ON, False
        else:
            wanted = state is not None and entity_id in self._listeners
            is_on, gone = False, True
        self._listen(entity_id, wanted=wanted)

        before = self._watched.get(entity_id)
        if (before and before.automation) is (automation if is_on else None):
            return False
        names = self._unwatch(entity_id)
        if gone:
            self._paused |= names
        elif automation and is_on:
            self._paused -= self._watch(automation, attaching=attaching)
        return True

    def _listen(self, entity_id: str, *, wanted: bool) -> None:
        if wanted and entity_id not in self._listeners:
            self._listeners[entity_id] = async_track_state_change_event(
                self._hass, entity_id, self._on_state
            )
        elif not wanted and entity_id in self._listeners:
            self._listeners.pop(entity_id)()

    def _watch(self, automation: Entity, *, attaching: bool) -> set[str]:
        try:
            triggers = list(configured_triggers(automation))
        except TemplateError:
            # The automation has logged it.
            return set()
        watches = {
            str(trigger.index): watch
            for trigger in triggers
            if (watch := self._watch_for(trigger, attaching=attaching))
        }
        note_firing = self._timekeeper.note_firing
        watches |= {
            f"{trigger.index} helpers": HelperSchedule(
                trigger, self._memory, note_firing
            )
            for trigger in filter(is_on_helper, triggers)
        }
        overlaps = Overlaps.of(automation, triggers)
        self._watched[automation.entity_id] = Watched(
            automation, watches, overlaps, key_parts(triggers)
        )
        for watch in watches.values():
            if isinstance(watch, Schedule) and self._timekeeper.has_started:
                watch.mark_caught_up()
            watch.start_soon()
        return {watch.name for watch in watches.values()}

    def _watch_for(
        self, trigger: ConfiguredTrigger, *, attaching: bool
    ) -> Watch | None:
        if may_have_reader(trigger):
            return StateWatch(trigger, self._memory, self._timekeeper.uptime)
        if schedule := schedule_type(trigger):
            return schedule(trigger, self._memory, self._timekeeper.note_firing)
        if is_mqtt(trigger):
            # A later subscription would make the broker send an old message again.
            subscribes = attaching and _debounces(trigger.automation)
            return RetainedWatch(trigger, self._memory, subscribes=subscribes)
        return None

    def _unwatch(self, entity_id: str) -> set[str]:
        watched = self._watched.pop(entity_id, None)
        watches = watched.watches.values() if watched else ()
        for watch in watches:
            watch.stop()
        return {watch.name for watch in watches}

    def _tidy(self) -> None:
        """Forget the triggers that nothing watches, since they can change unseen."""
        names = {RECORD, *self._paused, *(watch.name for watch in self._watches())}
        self._memory.keep_only(lambda name: name.partition(" ")[0] in names)
        self._timekeeper.review()
