"""Save a run's variables so that a redelivered run sees the same objects."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
import dataclasses
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
import json
from pathlib import PurePath
from time import struct_time
from typing import Any
from uuid import UUID

from multidict import CIMultiDict, CIMultiDictProxy, MultiDict, MultiDictProxy
import orjson

from homeassistant.core import Context, Event, EventOrigin, State
from homeassistant.helpers.template import RESULT_WRAPPERS, ResultWrapper
from homeassistant.util import dt as dt_util

from ...core.model.saved import Saved

# Room for a webhook body at its limit, both as text and parsed.
MAX_SAVED_SIZE = 8 * 1024 * 1024

# A value above this size is worth keeping, in order not to convert it again.
LARGE = 2048

_TAG = "$"


def _tagged(kind: str, *values: Any) -> dict[str, Any]:
    return {_TAG: [kind, *map(_encode, values)]}


def _encode(value: Any) -> Any:  # noqa: C901
    match value:
        case Enum():
            return _encode(value.value)
        case None | str() | int() | float():
            return value
        case ResultWrapper(render_result=str() as text):
            # An action that wants text gets what the template rendered.
            kind = next(
                wrapper for wrapper in RESULT_WRAPPERS if isinstance(value, wrapper)
            )
            return _tagged("rendered", kind(value), text)
        case CIMultiDict() | CIMultiDictProxy():
            return _tagged("headers", *map(list, value.items()))
        case MultiDict() | MultiDictProxy():
            return _tagged("form", *map(list, value.items()))
        case Mapping():
            # A feed entry answers to names that it does not list.
            aliases = [
                key for key in getattr(type(value), "keymap", ()) if key in value
            ]
            items = {**{key: value[key] for key in aliases}, **value}
            if _TAG in items or not all(isinstance(key, str) for key in items):
                return _tagged("dict", *map(list, items.items()))
            return {key: _encode(item) for key, item in items.items()}
        case list():
            return list(map(_encode, value))
        case State():
            times = value.last_changed, value.last_reported, value.last_updated
            head = value.entity_id, value.state, value.attributes
            return _tagged("state", *head, *times, value.context)
        case Event():
            fired = value.event_type, value.data, value.origin
            return _tagged("event", *fired, value.time_fired_timestamp, value.context)
        case Context():
            return _tagged("context", value.user_id, value.parent_id, value.id)
        case datetime():
            zone = getattr(value.tzinfo, "key", None)
            return _tagged("datetime", value.isoformat(), zone)
        case date():
            return _tagged("date", value.isoformat())
        case time():
            return _tagged("time", value.isoformat())
        case timedelta():
            return _tagged("timedelta", value.days, value.seconds, value.microseconds)
        case bytes() | bytearray():
            return _tagged("bytes", b64encode(value).decode())
        case struct_time():
            return _tagged("struct_time", *value)
        case tuple():
            return _tagged("tuple", *value)
        case set() | frozenset():
            return _tagged("set", *value)
        case Decimal():
            return _tagged("decimal", str(value))
        case UUID() | PurePath():
            return str(value)
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {field.name: _encode(getattr(value, field.name)) for field in fields}
    raise TypeError(type(value).__name__)


def _datetime(text: str, zone: str | None) -> datetime:
    moment = datetime.fromisoformat(text)
    # Loading any other zone would read a file on the event loop.
    local = dt_util.get_default_time_zone()
    return moment.astimezone(local) if zone == str(local) else moment


_DECODERS: dict[str, Callable[..., Any]] = {
    "headers": lambda *pairs: CIMultiDictProxy(CIMultiDict(pairs)),
    "form": lambda *pairs: MultiDictProxy(MultiDict(pairs)),
    "dict": lambda *pairs: dict(pairs),
    "state": State,
    "event": lambda kind, data, origin, *rest: Event(
        kind, data, EventOrigin(origin), *rest
    ),
    "context": Context,
    "datetime": _datetime,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "timedelta": timedelta,
    "bytes": b64decode,
    "struct_time": lambda *parts: struct_time(parts),
    "tuple": lambda *items: items,
    "set": lambda *items: set(items),
    "decimal": Decimal,
    "rendered": lambda value, text: RESULT_WRAPPERS[type(value)](
        value, render_result=text
    ),
}


def _decode(value: dict[str, Any]) -> Any:
    if (tagged := value.get(_TAG)) is None:
        return value
    return _DECODERS[tagged[0]](*tagged[1:])


def _nothing(_: object) -> None:
    return None


def save(value: Any) -> Saved | None:
    """Return a value as text, or None if too large or impossible to restore."""
    # Converting a large value stalls the event loop, and measuring it does not.
    with suppress(orjson.JSONEncodeError):
        if len(orjson.dumps(value, _nothing, orjson.OPT_NON_STR_KEYS)) > MAX_SAVED_SIZE:
            return None
    try:
        text = json.dumps(_encode(value), separators=(",", ":"))
    except TypeError, ValueError, RecursionError:
        return None
    return Saved.of(text) if len(text) <= MAX_SAVED_SIZE else None


def restore(saved: Saved) -> Any:
    """Return a value that `save` wrote. The caller must not change a large value."""
    return _load_large(saved) if len(saved.text) > LARGE else _load(saved)


def _load(saved: Saved) -> Any:
    return json.loads(saved.text, object_hook=_decode)


# All the items of a loop resume with the same trigger and list.
_load_large = lru_cache(maxsize=4)(_load)
