"""Says what started a run, as "source: detail", without the event's data.

The source is an entity id, or else a kind of trigger, which the panel translates.
"""

from collections.abc import Mapping
from datetime import datetime
import re
from typing import Any

from homeassistant.core import Event, HomeAssistant, State
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from ...const import DOMAIN
from ...core.catalog.step_names import short_name
from ...core.redaction import is_secret_name
from .changes import NO_VALUE, TIMESTAMPED

MANUAL = "manual"
CALLED = "action"
_FREE_TEXT = ("input_text", "text")
# Their states are names that the user or the device has defined.
_CHOICES = ("device_tracker", "input_select", "person", "select")
# A longer state may be the text of a message, as that of a sensor for SMS is.
_NUMBER_OR_WORD = re.compile(r"-?\d{1,9}(\.\d+)?|[^\W\d]{1,24}")


def _value(state: State | None, attribute: str | None) -> str | None:
    """Return a state or an attribute, unless it may be free text or a secret."""
    if state is None or state.state in NO_VALUE:
        return state.state if state else None
    if is_secret_name(attribute or state.entity_id):
        return None
    value = str(state.attributes.get(attribute) if attribute else state.state)
    is_plain = state.domain in _CHOICES or _NUMBER_OR_WORD.fullmatch(value)
    return value if is_plain and state.domain not in _FREE_TEXT else None


def _change(trigger: Mapping[str, Any], new: State) -> str:
    """Return how an entity has changed, such as "off → on for 0:05:00"."""
    if new.domain in TIMESTAMPED:
        return str(new.attributes.get("event_type") or "")
    attribute, old = trigger.get("attribute"), trigger.get("from_state")
    before = _value(old, attribute) if isinstance(old, State) else None
    after = _value(new, attribute)
    parts = [attribute]
    if after is not None and after != before:
        parts += before, "→", after
    if duration := trigger.get("for"):
        parts += "for", str(duration)
    return " ".join(filter(None, parts))


def _device(hass: HomeAssistant, config: ConfigType) -> str:
    device = dr.async_get(hass).async_get(config["device_id"])
    name = device and (device.name_by_user or device.name)
    parts = name, config.get("type"), config.get("subtype")
    return ", ".join(str(part).replace("_", " ") for part in parts if part)


def _event(event: Event[Any]) -> tuple[str, object]:
    domain, _, name = str(event.event_type).partition(".")
    if domain == "timer" and isinstance(timer := event.data.get("entity_id"), str):
        return timer, name
    if event.event_type == "tag_scanned":
        # Whoever knows a tag's id can scan the tag.
        return "tag", event.data.get("name")
    return "event", event.event_type


def _source_and_detail(
    hass: HomeAssistant, trigger: Mapping[str, Any], config: ConfigType
) -> tuple[str, object]:
    platform = str(trigger["platform"]).removeprefix(f"{DOMAIN}.")
    kind, _, variant = platform.partition(".")
    event, entity_id = trigger.get("event"), trigger.get("entity_id")
    if isinstance(new := trigger.get("to_state"), State):
        return new.entity_id, _change(trigger, new)
    if config.get("platform") == "device":
        return "device", _device(hass, config)
    if isinstance(event, Event):
        return _event(event)
    if isinstance(now := trigger.get("now"), datetime) and kind == "time":
        return entity_id or kind, f"{dt_util.as_local(now):%H:%M}"
    moment = event if isinstance(event, str) else config.get("options", {}).get("event")
    detail = trigger.get("topic") or variant.replace("_", " ") or moment
    return entity_id or kind, detail or trigger.get("alias")


def trigger_words(
    hass: HomeAssistant, trigger: Mapping[str, Any], config: ConfigType
) -> str:
    """Return a trigger in words, such as "binary_sensor.door: off → on"."""
    if not trigger.get("platform"):
        return MANUAL
    source, detail = _source_and_detail(hass, trigger, config)
    return f"{source}: {short_name(detail)}" if detail else str(source)
