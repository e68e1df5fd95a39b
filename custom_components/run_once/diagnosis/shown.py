"""The part of a trigger that evidence may show: bounded, and without secrets."""

from itertools import islice
import json
from typing import Any

from homeassistant.core import State

from ..core.redaction import Masker, redact
from ..core.watching.notes import RunNote
from ..runs.config.triggers import event_data, to_text
from .automation import WatchedAutomation

MAX_SHOWN = 2000
_MAX_ITEMS = 30
_MAX_DEPTH = 6
_HIDDEN = "**REDACTED**"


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
                # A camera's attributes hold its access token.
                if name != "attributes"
            }
        case list():
            return [_bounded(item, secret, depth + 1) for item in value[:_MAX_ITEMS]]
        case int() if value.bit_length() >= 64:
            # Home Assistant's encoder refuses it.
            return str(value)
    return value


def shown(automation: WatchedAutomation, run: RunNote) -> Any:
    """Return what a run's trigger delivered, as JSON values."""
    trigger = automation.trigger_of(run)
    if not trigger or not trigger.get("platform"):
        return None
    old, new = trigger.get("from_state"), trigger.get("to_state")
    if isinstance(new or old, State):
        states = {"from": old and old.state, "to": new and new.state}
        data = {"entity_id": trigger.get("entity_id"), **states}
    else:
        data = json.loads(to_text(event_data({"trigger": trigger})), parse_constant=str)
    data = _bounded(data, trigger.get("webhook_id"))
    data = automation.masker().data(Masker(old, new, data).data(data))
    text = json.dumps(data, ensure_ascii=False)
    return data if len(text) <= MAX_SHOWN else f"{text[: MAX_SHOWN - 1]}…"
