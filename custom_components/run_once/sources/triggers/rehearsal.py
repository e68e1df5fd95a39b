"""Asks of any automation's events what the label would ask, and only notes the answers.

The watches here are the label's own. They write no file, count no `for`, and fire
nothing.
"""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, override
from zlib import crc32

from homeassistant.core import Event, State, callback
from homeassistant.helpers.entity import Entity
from homeassistant.util import dt as dt_util

from ...core.model.history import Why
from ...core.watching.cures import STATE_KEY
from ...core.watching.notes import EventNote, Sign, mark_of
from ...runs.config.changes import NO_VALUE, TIMESTAMPED
from ...runs.config.trigger_config import ConfiguredTrigger, Trigger
from ...runs.evidence.effects import RunEffects
from .content import DEFAULT_IGNORE, is_event, lasting_state, said_by
from .identities import identity_of
from .memory import Memory
from .overlaps import CLOCKS, Overlaps, is_one_event, key_parts
from .readings import may_have_reader
from .states import StateWatch
from .watch import Uptime, Watch
from .watched import Watched

# An event is judged at once here, and not after a turn in a queue.
_REMEMBERED = 2
_ZONES = ("zone", "geo_location")
# Unlike `id`, which may as well name the button that was pressed.
_EVENT_IDS = ("event_id", "message_id", "delivery_id", "idempotency_key")
# Where a trigger other than an event has the fields that it delivered.
_BODIES = ("json", "data", "payload_json")


class Notepad(Memory):
    """What the watches of all rehearsals remember."""

    @override
    @callback
    def set(self, name: str, value: Any, *, sync: bool = False) -> None:
        """Keep a value in memory only."""
        if value is None:
            self.values.pop(name, None)
        else:
            self.values[name] = value


class _Onlooker(StateWatch):
    """Judges a trigger's deliveries as the label with no settings does."""

    _remembered_changes = _REMEMBERED
    _only_looks = True

    @override
    def _ignores_dropouts(self) -> bool:
        return False


class Rehearsal:
    """The triggers of one automation, which need not be protected."""

    def __init__(
        self, automation: Entity, triggers: list[ConfiguredTrigger], notepad: Notepad
    ) -> None:
        """Make the watches, which see nothing until they are started."""
        self._automation = automation
        self._triggers = {str(trigger.index): trigger for trigger in triggers}
        self.watches = {
            index: _Onlooker(trigger, notepad, Uptime(0, 0))
            for index, trigger in self._triggers.items()
            if may_have_reader(trigger)
        }
        self._latest: Trigger | None = None

    def start(self) -> None:
        """Start the watches."""
        for watch in self.watches.values():
            watch.start_soon()

    def stop(self) -> None:
        """Stop the watches."""
        for watch in self.watches.values():
            watch.stop()

    @cached_property
    def _watched(self) -> Watched:
        triggers = list(self._triggers.values())
        overlaps = Overlaps.of(self._automation, triggers, _REMEMBERED)
        watches: dict[str, Watch] = dict(self.watches)
        return Watched(self._automation, watches, overlaps, key_parts(triggers))

    def note(
        self, trigger: Trigger, effects: RunEffects, ttl: float | None
    ) -> EventNote:
        """Return what is kept of the event that started a run."""
        index, platform = trigger.get("idx"), trigger.get("platform")
        if not isinstance(index, str) or not platform or index not in self._triggers:
            return EventNote()
        signs = _signs_of(trigger)
        # No two of its events are the same, and each has a key of its own.
        identity = None
        if platform != "time_pattern":
            config, hass = self._triggers[index].config, self._automation.hass
            identity = identity_of(hass, config, trigger, dt_util.utcnow())
        if len(self._triggers) > 1:
            latest, self._latest = self._latest, trigger
            if latest and latest["idx"] != index and is_one_event(latest, trigger):
                signs.append(Sign.TWIN)
        watch = self.watches.get(index)
        if watch is not None and watch.is_dropout(trigger):
            signs.append(Sign.DROPOUT)
        if identity is not None and (identity.parts is None or identity.stale):
            signs.append(Sign.STALE)
        elif why := self._watched.why_no_news(effects, trigger, keyed=False, ttl=ttl):
            signs.append(Sign.OVERLAP if why is Why.TWO_TRIGGERS else Sign.RETURN)
        entity_id = trigger["to_state"].entity_id if Sign.STATE in signs else None
        lasting = lasting_state(trigger, DEFAULT_IGNORE)
        state = _short_mark(lasting) if lasting else 0
        # A lasting state is all the content that its trigger has, and is read already.
        said = [trigger.get("id"), state] if state else said_by(trigger, DEFAULT_IGNORE)
        content = state if state and len(self._triggers) == 1 else _short_mark(said)
        parts = identity and identity.parts
        return EventNote(
            str(platform),
            str(trigger.get("id")),
            index,
            _shared(tuple(signs)),
            content,
            entity_id,
            state,
            _meaning(trigger, signs) or content,
            mark_of([parts, self._watched.key_parts.get(index)]) if parts else 0,
            identity.ttl if identity else 0,
            *_good_key(trigger),
        )


@cache
def _shared(signs: tuple[Sign, ...]) -> tuple[Sign, ...]:
    """Return one object for equal signs, since thousands of notes are kept."""
    return signs


def _short_mark(value: Any) -> int:
    """Return a quick mark, good enough to tell one automation's few events apart."""
    return crc32(ascii(value).encode())


def _signs_of(trigger: Trigger) -> list[Sign]:
    kind = trigger["platform"].partition(".")[0]
    old, new = trigger.get("from_state"), trigger.get("to_state")
    if not isinstance(new, State):
        return [Sign.CLOCK] if kind in CLOCKS else []
    was = old.state if isinstance(old, State) else None
    signs = [Sign.STATE]
    if kind in _ZONES:
        signs.append(Sign.ZONE)
    if new.domain in TIMESTAMPED:
        signs += [Sign.STAMPED] if is_event(trigger) else [Sign.STAMPED, Sign.NO_EVENT]
    if (was is None or was in NO_VALUE) and new.state not in NO_VALUE:
        signs.append(Sign.CAME_BACK)
    if kind == "state" and was == new.state and not trigger.get("attribute"):
        signs.append(Sign.ONLY_ATTRIBUTES)
    return signs


def _meaning(trigger: Trigger, signs: list[Sign]) -> int | None:
    """Return a mark of what an event says, where that is less than its content."""
    platform, said = trigger["platform"], [trigger["idx"]]
    if Sign.CLOCK in signs or platform == "template":
        pass
    elif Sign.ZONE in signs or "above" in trigger:
        # Any place in the zone, or any value beyond the limit, says the same.
        said.append(trigger.get("entity_id"))
    elif (
        platform in ("state", "device")
        and Sign.STATE in signs
        and Sign.STAMPED not in signs
        and not trigger.get("attribute")
    ):
        said += [trigger.get("entity_id"), trigger["to_state"].state]
    else:
        return None
    return _short_mark(said)


def _good_key(trigger: Trigger) -> tuple[str | None, int]:
    """Return a template that names the event, and a mark of the template's value."""
    if trigger["platform"] == "state" and (state := trigger.get("to_state")):
        change = [trigger.get("id"), state.entity_id, state.last_changed_timestamp]
        return STATE_KEY, _short_mark(change)
    bodies = {name: trigger.get(name) for name in _BODIES}
    if isinstance(event := trigger.get("event"), Event):
        bodies = {"event.data": event.data}
    for name, body in bodies.items():
        if isinstance(body, Mapping) and (
            own := next(filter(body.get, _EVENT_IDS), None)
        ):
            return f"{{{{ trigger.{name}.{own} }}}}", mark_of(str(body[own]))
    return None, 0
