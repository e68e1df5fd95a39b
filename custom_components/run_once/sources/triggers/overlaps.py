"""Tells an automation's triggers apart, and recognises an event that fires two."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from homeassistant.core import Event, State

from ...const import DOMAIN
from ...runs.config.template_reader import read_templates
from ...runs.config.trigger_config import ConfiguredTrigger, Trigger

# In a queue, other runs can come between an event's two.
_REMEMBERED_EVENTS = 16
_CALENDAR_EVENT = ("entity_id", "event", "calendar_event")
_ON_THE_SECOND = ("time", "time_pattern")
# The key of a time names its trigger already.
CLOCKS = frozenset({"sun", "time", "time_pattern"})


def _kind(platform: str) -> str:
    """Return a name that triggers share if their events can carry the same id."""
    domain = platform.partition(".")[0]
    if domain in CLOCKS or domain == "calendar":
        return domain
    return platform if domain == DOMAIN or platform in ("event", "mqtt") else "state"


def key_parts(triggers: list[ConfiguredTrigger]) -> dict[str, str]:
    """Return, by `idx`, what a trigger adds to an id that another can carry too."""
    kinds: defaultdict[str, dict[Any, int]] = defaultdict(dict)
    places = []
    for trigger in triggers:
        kind, source = _kind(trigger.platform), trigger.index
        if kind == f"{DOMAIN}.webhook":
            # A request reaches all the triggers at its address, and gets one answer.
            source = trigger.options.get("webhook_id", "")
        places.append((trigger, kind, kinds[kind].setdefault(source, trigger.index)))
    return {
        str(trigger.index): f"trigger {index}"
        for trigger, kind, index in places
        if len(kinds[kind]) > 1 and kind not in CLOCKS
    }


def _source(trigger: Trigger) -> Any:
    """Return the very object that Home Assistant gave to each trigger, if any."""
    if trigger.get("platform") == "webhook":
        body = trigger.get("json", trigger.get("data"))
        # Python shares one object among equal small numbers.
        return body if isinstance(body, Mapping | list) else None
    source = trigger.get("to_state", trigger.get("event"))
    return source if isinstance(source, State | Event) else None


def is_one_event(one: Trigger, other: Trigger) -> bool:
    """Whether two triggers have fired for the very same event."""
    if one["platform"] in _ON_THE_SECOND and other["platform"] in _ON_THE_SECOND:
        return int(one["now"].timestamp()) == int(other["now"].timestamp())
    if "calendar_event" in one:
        return all(one.get(it) == other.get(it) for it in _CALENDAR_EVENT)
    source = _source(one)
    return source is not None and source is _source(other)


@dataclass(slots=True)
class Overlaps:
    """The latest deliveries to one automation."""

    # The fields of `trigger` that the automation reads; none if it may read any.
    _reads: set[str] | None
    # The triggers that set variables, which the actions may read instead.
    _with_variables: set[str]
    _options: dict[str, Mapping[str, Any]]
    _recent: deque[Trigger]

    @classmethod
    def of(
        cls,
        automation: Any,
        triggers: list[ConfiguredTrigger],
        remembered: int = _REMEMBERED_EVENTS,
    ) -> Overlaps:
        """Find what the automation's actions and variables read of a trigger."""
        if len(triggers) == 1:
            return _OF_ONE_TRIGGER
        written = automation.raw_config or {}
        parts = [written.get(name) for name in ("actions", "action", "variables")]
        return cls(
            read_templates(parts).fields_of("trigger"),
            {str(it.index) for it in triggers if "variables" in it.config},
            {str(it.index): it.options for it in triggers},
            deque(maxlen=remembered),
        )

    def is_repeat(self, trigger: Trigger) -> bool:
        """Whether another trigger has delivered the same event. Remember it if not."""
        for earlier in self._recent:
            if earlier is trigger:
                return False
            if (
                earlier["idx"] != trigger["idx"]
                and is_one_event(earlier, trigger)
                and self._timing(earlier) == self._timing(trigger)
                and not self._tells_apart(earlier, trigger)
            ):
                return True
        self._recent.append(trigger)
        return False

    def _timing(self, trigger: Trigger) -> dict[str, Any]:
        """Return what sets the time between an event and a trigger's firing for it."""
        fields = {**self._options.get(trigger["idx"], {}), **trigger}
        if not fields.get("repeat_count"):
            # A held button fires at once, and only its repeats wait.
            fields.pop("interval", None)
        return {
            name: value
            for name, value in fields.items()
            if (isinstance(value, timedelta) or name == "repeat_count") and value
        }

    def _tells_apart(self, one: Trigger, other: Trigger) -> bool:
        return (
            self._reads is None
            or not self._with_variables.isdisjoint({one["idx"], other["idx"]})
            or any(one.get(name) != other.get(name) for name in self._reads)
        )


# It remembers nothing, so all automations with one trigger share it.
_OF_ONE_TRIGGER = Overlaps(None, set(), {}, deque(maxlen=0))
