"""What a traced trigger says of its event: to compare, and to show."""

from dataclasses import dataclass
from itertools import islice
import json
from typing import Any

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.util import dt as dt_util

from ..core.model.keys import digest
from ..core.redaction import redact
from ..runs.config.triggers import event_data
from ..sources.triggers.content import DEFAULT_IGNORE

MAX_SHOWN = 2000
_MAX_ITEMS = 30
_MAX_DEPTH = 6
_HIDDEN = "**REDACTED**"

_ABSENT = (STATE_UNAVAILABLE, STATE_UNKNOWN)
_CLOCKS = ("time", "time_pattern", "sun")
# Unlike `id`, which may as well name the button that was pressed.
_EVENT_IDS = ("event_id", "message_id", "delivery_id", "idempotency_key")
# Where a trigger other than an event has the fields that it delivered.
_BODIES = ("json", "data", "payload_json")


@dataclass(frozen=True, slots=True, kw_only=True)
class Occasion:
    """The event that started a run."""

    # Equal for two deliveries of one event.
    digest: str | None = None
    # Equal also for two events that say the same, such as two changes to "on".
    meaning: str | None = None
    # Equal for two events that a `window` takes for one.
    content: str | None = None
    shown: Any = None
    # The id that names the event, and how a template reads it.
    event_id: str | None = None
    id_path: str | None = None
    has_id: bool = False
    is_state: bool = False
    # The state stayed as it was, and the trigger names no attribute.
    only_attributes: bool = False
    # An entity came back from being unavailable, and whether its state is a time.
    returned: bool = False
    stamped: bool = False


def is_clock(platform: str | None) -> bool:
    """Whether a kind of trigger fires by the time of day."""
    return (platform or "").partition(".")[0] in _CLOCKS


def _bounded(value: Any, secret: str | None, depth: int = 0) -> Any:
    match value:
        case str():
            return redact(value.replace(secret, _HIDDEN) if secret else value)
        case dict() | list() if depth == _MAX_DEPTH:
            return "…"
        case dict():
            return {
                _bounded(name, secret): _HIDDEN
                if "webhook" in name.lower()
                else _bounded(item, secret, depth + 1)
                for name, item in islice(value.items(), _MAX_ITEMS)
            }
        case list():
            return [_bounded(item, secret, depth + 1) for item in value[:_MAX_ITEMS]]
        case int() if value.bit_length() >= 64:
            # Home Assistant's encoder refuses it.
            return str(value)
    return value


def _shown(data: Any, trigger: dict[str, Any]) -> Any:
    data = _bounded(data, trigger.get("webhook_id"))
    text = json.dumps(data, ensure_ascii=False)
    return data if len(text) <= MAX_SHOWN else f"{text[: MAX_SHOWN - 1]}…"


def _signal(value: Any, depth: int = 0) -> Any:
    """Return data without the fields in which a radio's repeats differ."""
    if not isinstance(value, dict) or depth == _MAX_DEPTH:
        return value
    return {
        name: _signal(item, depth + 1)
        for name, item in value.items()
        if name not in DEFAULT_IGNORE
    }


def _state_change(trigger: dict[str, Any]) -> Occasion:
    old, new = trigger.get("from_state") or {}, trigger.get("to_state") or {}
    entity_id, state = trigger.get("entity_id"), new.get("state")
    # Attributes stay out of sight: a camera's hold its access token.
    change = {"entity_id": entity_id, "from": old.get("state"), "to": state}
    stamped = dt_util.parse_datetime(state or "") is not None
    attributes = _signal(new.get("attributes", {}))
    if attribute := trigger.get("attribute"):
        meaning = [attribute, new.get("attributes", {}).get(attribute)]
    elif "above" in trigger or trigger["platform"] == "template":
        # Any value beyond the limit says the same.
        meaning = [trigger["platform"], trigger.get("idx")]
    else:
        meaning = [state]
    return Occasion(
        digest=digest([entity_id, new]),
        meaning=digest([entity_id, *meaning]),
        content=digest(
            [trigger.get("id"), entity_id, None if stamped else state, attributes]
        ),
        shown=_shown(change, trigger),
        is_state=True,
        only_attributes=change["from"] == state and meaning == [state],
        returned=change["from"] in _ABSENT and state not in (None, *_ABSENT),
        stamped=stamped,
    )


def occasion_of(trigger: dict[str, Any]) -> Occasion:
    """Return the event of a trigger that holds only plain values."""
    if not (platform := trigger.get("platform")):
        return Occasion()
    if trigger.get("to_state") or trigger.get("from_state"):
        return _state_change(trigger)
    if is_clock(platform):
        return Occasion(meaning=digest([platform, trigger.get("idx")]))
    source = [trigger.get(it) for it in ("topic", "webhook_id", "query", "entity_id")]
    if isinstance(event := trigger.get("event"), dict):
        data, source = event.get("data"), [event.get("event_type")]
        body: str | None = "event.data"
    else:
        data = event_data({"trigger": trigger})
        body = next((name for name in _BODIES if name in trigger), None)
        # The start and the end of a calendar event have the same data.
        source += [event, trigger.get("offset"), trigger.get("key")]
    fields = data if isinstance(data, dict) else {}
    id_field = next(filter(fields.get, _EVENT_IDS), None)
    same = digest([source, _signal(data)])
    return Occasion(
        digest=same,
        meaning=same,
        content=digest([trigger.get("id"), same]),
        shown=_shown(data, trigger),
        event_id=id_field and str(fields[id_field]),
        id_path=body and id_field and f"trigger.{body}.{id_field}",
        has_id="id" in fields,
    )
