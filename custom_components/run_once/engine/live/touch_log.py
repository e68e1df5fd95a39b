"""Hears every command and change in the house, so that no late call undoes one."""

from collections.abc import Collection, Iterable, Mapping
import math
from typing import Any

from homeassistant.const import EVENT_CALL_SERVICE, EVENT_STATE_CHANGED
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    CoreState,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ...core.catalog.aims import Aim, changed_things, goal_of_change, telling_attributes
from ...core.catalog.kinds import SET_DOMAINS, Kind, is_message, kind_of
from ...core.catalog.lateness import SECONDS, Row
from ...core.catalog.states import OFF_OR_SHUT
from ...core.model.records import Policy
from ...core.rules.touches import Touch, Touches
from ...runs.config.entities import AUTOMATION
from ...runs.evidence.aims import aims_of_call, may_have_aims, names_its_entities
from ..storage.access import Access
from ..storage.append_log import AppendLog

_SETTLING = Policy().verify_timeout
_HOUR = 3600
_MOST_CONTEXTS = 1000
_MOST_CALLS = 500
_PAUSE_AFTER_FAILURE = 60
# An entity that has not been seen yet is taken to be loading for so long after a start.
_LOADING = 300
# Follows an entity's id in the name under which its last state is kept.
_SHOWN = " shown"
# Their states are free text, which may be a secret.
_TEXTS = ("input_text.", "text.")


def tag_of(action: str, data: Mapping[str, Any]) -> str | None:
    """Return the thing that a message replaces on its phone, if it has a tag."""
    inner = data.get("data")
    tag = inner.get("tag") if isinstance(inner, Mapping) else None
    return f"{action} tag {tag}" if tag and is_message(action) else None


class TouchLog:
    """Keeps the touches in memory, and those that failed work needs on disk."""

    def __init__(self, hass: HomeAssistant, access: Access) -> None:
        """Hear nothing until `start`."""
        self._hass = hass
        self._now = access.now
        self._is_before_start = access.clock.is_before_start
        self.touches = Touches()
        self._file = AppendLog(hass, "touches", version=1, pause=_PAUSE_AFTER_FAILURE)
        # By context id: the actor of our own calls, how late they are, and how long an
        # entity may take to obey.
        self._own: dict[str, tuple[str, float, float]] = {}
        # By context id: the time and the things of the latest calls with no actor.
        self._unowned: LimitedSizeDict[str, tuple[float, Iterable[str]]] = (
            LimitedSizeDict(size_limit=_MOST_CONTEXTS)
        )
        # By a hash of each call. Every run pays for this, and most calls recur.
        self._known_goals: dict[int, Mapping[str, str]] = {}
        self._seen: set[str] = set()
        # By entity: its state and attributes when the previous process ended.
        self._shown_before: dict[str, tuple[str, Mapping[str, Any]]] = {}
        self._began = hass.loop.time()
        access.clock.on_step.append(self._forget)

    async def load(self) -> None:
        """Take up the touches that the previous process has kept."""
        await self._file.load()
        for name, value in list(self._file.values.items()):
            if isinstance(value, list):
                self.touches.note(name, Touch(*value))
            elif isinstance(value, dict):
                # Changes during a start are not heard, so the state would grow stale.
                self._file.set(name, None)
                if self._is_kept(entity_id := name.removesuffix(_SHOWN)):
                    self._shown_before[entity_id] = value["state"], value["attributes"]

    def start(self) -> CALLBACK_TYPE:
        """Listen, and return the way to stop."""
        listen = self._hass.bus.async_listen
        self._drop_expired()
        stops = [
            listen(EVENT_CALL_SERVICE, self._on_call),
            listen(EVENT_STATE_CHANGED, self._on_change, _can_be_set),
        ]

        def stop() -> None:
            for each in stops:
                each()

        return stop

    async def erase(self) -> None:
        """Delete the file."""
        await self._file.erase()

    def expect(
        self, context: Context, actor: str, late_by: float, timeout: float
    ) -> None:
        """Note that the next calls with a context are an operation's."""
        # A run with no key makes its first call before its operation begins.
        heard_at, things = self._unowned.pop(context.id, (0, ()))
        for thing in things:
            self.touches.own(thing, heard_at, actor)
        self._own.pop(context.id, None)
        self._own[context.id] = actor, late_by, timeout
        if len(self._own) > _MOST_CONTEXTS:
            del self._own[next(iter(self._own))]

    def actor_of(self, context: Context) -> str | None:
        """Return the operation that makes the calls with a context, if any does."""
        own = self._own.get(context.id)
        return own[0] if own else None

    def is_loading(self, entity_id: str) -> bool:
        """Whether an entity may be away only because of Home Assistant's start."""
        is_early = self._hass.loop.time() - self._began < _LOADING
        missing = self._hass.states.get(entity_id) is None
        return missing or (is_early and entity_id not in self._seen)

    def changed_while_off(self, aim: Aim, *, since: float) -> bool:
        """Whether Home Assistant has been off since a time, and a thing has changed."""
        before, device = self._shown_before.get(aim.entity_id), aim.device
        if before is None or device is None or not self._is_before_start(since):
            return False
        now = device.state, device.attributes
        return aim.thing in changed_things(aim.entity_id, before, now)

    def keep(self, names: Collection[str]) -> None:
        """Keep the touches of some entities or actions through a restart, for a day."""
        # On the hour, so that most failures write nothing.
        until = math.ceil((self._now() + SECONDS[Row.SAFETY]) / _HOUR) * _HOUR
        if new := {name for name in names if self._file.values.get(name) != until}:
            self._drop_expired()
            for name in new:
                self._file.set(name, until)
            for thing in self.touches.newest:
                self.save(thing)
        for state in filter(None, map(self._hass.states.get, names)):
            self._save_state(state)

    def _save_state(self, state: State) -> None:
        """Write an entity's state, if failed work may have to compare it later."""
        entity_id = state.entity_id
        is_plain = state.domain in SET_DOMAINS and not entity_id.startswith(_TEXTS)
        if is_plain and self._is_kept(entity_id):
            shown = {
                "state": state.state,
                "attributes": telling_attributes(state.attributes),
            }
            self._file.set(entity_id + _SHOWN, shown)

    def save(self, thing: str) -> None:
        """Write a thing's newest touch, if failed work may need that."""
        if self._is_kept(thing.partition(" ")[0]) and thing in self.touches.newest:
            self._file.set(thing, list(self.touches.newest[thing]))

    def _is_kept(self, name: str) -> bool:
        until = self._file.values.get(name)
        return bool(until and until > self._now())

    def _drop_expired(self) -> None:
        values, now = self._file.values, self._now()
        ends = {name: values.get(name.partition(" ")[0], 0) for name in values}
        for name in [name for name, until in ends.items() if until < now]:
            self._file.set(name, None)

    def _forget(self, *_: object) -> None:
        self.touches.forget()
        for name in [name for name in self._file.values if " " in name]:
            self._file.set(name, None)

    def _goals_of(self, action: str, data: Mapping[str, Any]) -> Mapping[str, str]:
        """Return a call's goal for each thing that the call sets."""
        if is_message(action):
            return {tag: ""} if (tag := tag_of(action, data)) else {}
        if not may_have_aims(action, data):
            return {}
        call = hash(f"{action} {data}") if "entity_id" in data else 0
        if (goals := self._known_goals.get(call)) is not None:
            return goals
        if kind_of(action, data, response_only=True) is Kind.READ:
            return {}
        goals = {aim.thing: aim.goal for aim in aims_of_call(self._hass, action, data)}
        if call and names_its_entities(action, data):
            if len(self._known_goals) > _MOST_CALLS:
                self._known_goals.clear()
            self._known_goals[call] = goals
        return goals

    @callback
    def _on_call(self, event: Event[Any]) -> None:
        action = f"{event.data['domain']}.{event.data['service']}"
        if not (goals := self._goals_of(action, event.data["service_data"])):
            return
        now, own = self._now(), self._own.get(event.context.id)
        actor, late_by, timeout = own or ("", 0, _SETTLING)
        if own is None:
            self._unowned[event.context.id] = now, goals
        for thing, goal in goals.items():
            self.touches.note(thing, Touch(now - late_by, actor, goal, now + timeout))
            self.save(thing)

    @callback
    def _on_change(self, event: Event[EventStateChangedData]) -> None:
        old, new = event.data["old_state"], event.data["new_state"]
        # At a start, many entities show a default before their first report.
        if old is None or new is None or self._hass.state is not CoreState.running:
            return
        if new.entity_id in self._file.values:
            self._save_state(new)
        if old.state != "unavailable":
            self._seen.add(old.entity_id)
        before, after = (old.state, old.attributes), (new.state, new.attributes)
        goal = goal_of_change(new.entity_id, new.state)
        was_off = old.state in OFF_OR_SHUT
        for thing in changed_things(new.entity_id, before, after):
            self.touches.note_change(thing, self._now(), goal, was_off=was_off)
            self.save(thing)


@callback
def _can_be_set(data: EventStateChangedData) -> bool:
    old, new = data["old_state"], data["new_state"]
    if old is None or new is None or new.domain not in SET_DOMAINS:
        return False
    # Each run changes its automation's count of runs twice.
    return new.domain != AUTOMATION or old.state != new.state
