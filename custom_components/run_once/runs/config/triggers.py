"""The part of a trigger that a person would call the event."""

from collections.abc import Mapping
from datetime import date, time, timedelta
import json
from typing import Any

from multidict import MultiDict, MultiDictProxy

from homeassistant.core import Event, State

_BODIES = ("json", "data", "payload_json", "payload", "calendar_event", "item", "file")
_PLUMBING = frozenset({"id", "idx", "alias", "description", "webhook_id"})


def trigger_of(variables: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return a run's trigger, which is empty for a script."""
    trigger = variables.get("trigger")
    return trigger if isinstance(trigger, dict) else {}


def event_data(variables: Mapping[str, Any]) -> Any:
    """Return the data that a trigger delivered, or else the variables of the run."""
    if not (trigger := trigger_of(variables)).get("platform"):
        return {name: value for name, value in variables.items() if name != "trigger"}
    if isinstance(event := trigger.get("event"), Event):
        return event.data
    for name in _BODIES:
        if name in trigger:
            return trigger[name]
    return {name: value for name, value in trigger.items() if name not in _PLUMBING}


def place_in_log(variables: Mapping[str, Any]) -> str | None:
    """Return the logger and the line of code that wrote a log event."""
    event = trigger_of(variables).get("event")
    if not isinstance(event, Event) or event.event_type != "system_log_event":
        return None
    return to_text([event.data.get("name"), event.data.get("source")])


def _plain(value: Any) -> Any:
    match value:
        case State():
            return {"state": value.state, "attributes": value.attributes}
        case MultiDict() | MultiDictProxy():
            fields = {name: value.getall(name) for name in value}
            return {
                name: values if len(values) > 1 else values[0]
                for name, values in fields.items()
            }
        case Mapping():
            return dict(value)
        case set() | frozenset():
            return sorted(value, key=str)
        case date() | time():
            return value.isoformat()
        case timedelta():
            return value.total_seconds()
    return str(value)


_ENCODER = json.JSONEncoder(default=_plain, skipkeys=True, ensure_ascii=False)


def to_text(value: Any) -> str:
    """Return any value as JSON for people to read or compare, not to restore."""
    try:
        text = _ENCODER.encode(value)
    except ValueError, RecursionError:
        return "null"
    return text.encode(errors="replace").decode()
