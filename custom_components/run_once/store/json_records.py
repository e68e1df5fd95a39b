"""Dataclasses to JSON and back, by their type hints. Defaults are left out.

A renamed field or a changed default therefore needs a migration.
"""

from collections.abc import Callable, Hashable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints

import orjson

from ..core.model.keys import Key
from ..core.model.saved import Saved

# A longer value is stored once, and the rows that have it hold only its digest.
MAX_INLINE = 2048
_ROOM = 512
_ROOM_AT_END = 4096
# A field of version 2 that the lateness of a journal has replaced.
_RETIRED = "overslept"

# Returns the value that has a digest.
type Fetch = Callable[[str], Saved]
type _Reader = Callable[[Any, Fetch], Any]


@cache
def _defaults(kind: type[Any]) -> list[tuple[str, Any]]:
    return [
        (
            field.name,
            field.default
            if field.default_factory is MISSING
            else field.default_factory(),
        )
        for field in fields(kind)
        if field.init
    ]


def dumps(record: object, large: dict[str, Saved] | None = None) -> str:
    """Return a record as JSON. With `large`, its large values go there instead."""

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return list(value)
        if isinstance(value, Saved):
            if large is None or len(value.text) <= MAX_INLINE:
                return value.text
            large[value.digest] = value
            return [value.digest]
        return {
            name: held
            for name, default in _defaults(value.__class__)
            if (held := getattr(value, name)) != default
        }

    # A name from YAML is a subclass of `str`, which orjson does not count as text.
    options = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(record, plain, options).decode()


def dumps_spaced(parts: list[object], large: dict[str, Saved]) -> str:
    """Return a list as JSON, with room for each long part to grow where it is.

    While a row keeps its length, SQLite writes only those of its pages that differ.
    """
    texts = [dumps(part, large) for part in parts]
    for index, text in enumerate(texts):
        if (size := len(text.encode())) > _ROOM // 2:
            room = _ROOM_AT_END if index == len(texts) - 1 else _ROOM
            texts[index] += " " * (-size % room)
    return f"[{','.join(texts)}]"


def _all_inline(digest: str) -> Saved:
    raise KeyError(digest)


def read[T](kind: type[T], data: dict[str, Any], fetch: Fetch = _all_inline) -> T:
    """Return the record that parsed JSON stands for. `data` is changed in place."""
    readers = _field_readers(cast("Hashable", kind))
    data.pop(_RETIRED, None)
    for name, value in data.items():
        if value is not None and (reader := readers.get(name)):
            data[name] = reader(value, fetch)
    return kind(**data)


def read_key(value: str | list[str] | None) -> Key | None:
    """Return a key, whose parts JSON has made a list."""
    return tuple(value) if isinstance(value, list) else value


def _read_saved(value: str | list[str], fetch: Fetch) -> Saved:
    return Saved.of(value) if isinstance(value, str) else fetch(value[0])


@cache
def _field_readers(kind: object) -> dict[str, _Reader | None]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind).items()}


def _reader(hint: Any) -> _Reader | None:
    """Return what turns JSON into a type; none if JSON already has that type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Union:
        (kind,) = set(arguments) - {NoneType}
        return _reader(kind)
    if origin is list and (item := _reader(arguments[0])):
        return lambda value, fetch: [item(element, fetch) for element in value]
    if origin is dict and (part := _reader(arguments[1])):
        return lambda value, fetch: {
            k: part(element, fetch) for k, element in value.items()
        }
    if hint is Key:
        return lambda value, _: read_key(value)
    if hint is Saved:
        return _read_saved
    if not isinstance(hint, type):
        return None
    if is_dataclass(hint):
        return lambda value, fetch: read(hint, value, fetch)
    if issubclass(hint, Enum):
        return lambda value, _: hint(value)
    if issubclass(hint, tuple):
        return lambda value, _: hint(*value)
    return None
