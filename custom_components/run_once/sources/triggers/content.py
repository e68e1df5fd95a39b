"""What a trigger says, without what changes from one repeat to the next."""

from collections.abc import Collection, Mapping
from operator import itemgetter
import re
from secrets import token_hex
from types import NoneType
from typing import Any

from aiohttp.web import FileField

from homeassistant.core import Event, State

from ...core.model.keys import digest
from ...runs.config.changes import TIMESTAMPED
from ...runs.config.trigger_config import Trigger
from ...runs.config.triggers import to_text
from .identities import fired_at, is_stale

# They tell of the radio link, not of the event.
DEFAULT_IGNORE = ("linkquality", "last_seen", "elapsed", "lqi", "rssi")

# `id` stays: triggers are told apart unless their author gave them the same one.
_NOT_CONTENT = frozenset({"alias", "description", "from_state", "idx", "qos"})
# They tell how a webhook was sent. Its `digest` stands for the body, however wrapped.
_ENVELOPE = frozenset({"body", "content_type", "headers", "former_key"})
# The id that Home Assistant makes up for a notification that was given none.
_MADE_UP_ID = re.compile(r"[0-9a-f]{32}")
_MAX_DEPTH = 50
_SIMPLE = (str, int, float, NoneType)
_NAME = itemgetter(0)


def _without(value: Any, ignore: Collection[str], depth: int = 0) -> Any:
    """Return a value without the ignored fields, and with the others in order."""
    if isinstance(value, _SIMPLE) or depth > _MAX_DEPTH:
        return value
    depth += 1
    match value:
        case Event():
            return [value.event_type, _without(value.data, ignore, depth)]
        case State():
            state = None if value.domain in TIMESTAMPED else value.state
            return [value.entity_id, state, _without(value.attributes, ignore, depth)]
        case FileField():
            # An upload to Home Assistant's own webhook, which we may not read.
            return token_hex()
        case Mapping():
            # As pairs, since a form may give one name several times.
            pairs = [
                (str(k), _without(v, ignore, depth))
                for k, v in value.items()
                if k not in ignore
            ]
            return {"fields": sorted(pairs, key=_NAME)}
        case list() | tuple():
            return [_without(item, ignore, depth) for item in value]
    return value


def _notification(trigger: Trigger) -> dict[str, Any]:
    """Return what stays the same when a persistent notification is made again."""
    said = {k: v for k, v in trigger["notification"].items() if k != "created_at"}
    if _MADE_UP_ID.fullmatch(said["notification_id"]):
        del said["notification_id"]
    change = trigger["update_type"]
    return {"notification": said, "update_type": change.replace("updated", "added")}


def said_by(trigger: Trigger, ignore: Collection[str]) -> dict[str, Any]:
    """Return what is the same for an event and its repeats."""
    content = {k: v for k, v in trigger.items() if k not in _NOT_CONTENT}
    if "digest" in content:
        content = {k: v for k, v in content.items() if k not in _ENVELOPE}
        if "json" in content or "data" in content:
            # So that the fields to ignore are left out.
            del content["digest"]
    if content.get("platform") == "persistent_notification":
        content |= _notification(trigger)
    # Parsing would make one number of the plain payloads 1.10 and 1.1.
    parsed = isinstance(content.get("payload_json"), dict | list)
    content.pop("payload" if parsed else "payload_json", None)
    return {k: _without(v, ignore) for k, v in content.items()}


def content_of(trigger: Trigger, ignore: Collection[str]) -> str:
    """Return a digest that is the same for an event and its repeats."""
    return digest({k: to_text(v) for k, v in said_by(trigger, ignore).items()})


def lasting_state(trigger: Trigger, ignore: Collection[str]) -> list[Any] | None:
    """Return the entity that changed, its state and its attributes, if those last."""
    state = trigger.get("to_state")
    lasts = isinstance(state, State) and state.domain not in TIMESTAMPED
    return _without(state, ignore) if lasts else None


def state_of(trigger: Trigger, ignore: Collection[str]) -> tuple[str | None, str]:
    """Return the entity that changed and a digest of its state, if that lasts."""
    state = lasting_state(trigger, ignore)
    return (state[0], f"-{digest(to_text(state))[:16]}") if state else (None, "")


def is_event(trigger: Trigger) -> bool:
    """Whether anything happened: a button that goes offline or returns was not used."""
    old, new = trigger.get("from_state"), trigger.get("to_state")
    state = new or old
    if not isinstance(state, State) or state.domain not in TIMESTAMPED:
        return True
    return (at := fired_at(new)) is not None and not is_stale(old, state, at)
