"""The words of a letter's payload, by which an administrator can find the letter."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
import json
from typing import Any

from ..core.model.records import Delivery
from ..core.redaction import Masker, is_secret_name

# As much as the panel shows of a payload.
_MAX_LENGTH = 4000
# Where a saved trigger has its event's data. The rest holds ids, times and secrets.
_DATA = (
    *("json", "data", "payload_json", "payload", "calendar_event", "item", "file"),
    *("event", "to_state", "sentence", "notification"),
)
# A saved object is {"$": [kind, *parts]}. These are the parts that hold data.
_TAG = "$"
_PARTS = {
    "event": slice(2, 3),
    "state": slice(2, 4),
    "bytes": slice(0),
    "context": slice(0),
}


def _texts(value: Any) -> Iterator[str]:
    match value:
        case {"$": [str(kind), *_]}:
            yield from _texts(value[_TAG][_PARTS.get(kind, slice(1, None))])
        case dict():
            for name, item in value.items():
                yield from () if is_secret_name(name) else _texts(item)
        case list() | tuple():
            for item in value:
                yield from _texts(item)
        case str() | int() | float():
            yield str(value)[:_MAX_LENGTH]


def payload_words(delivery: Delivery, masker: Masker) -> str:
    """Return the values at the start of a delivery's data, without secrets."""
    # A payload that cannot be read must not keep its letter from being stored.
    with suppress(ValueError, RecursionError):
        variables = json.loads(delivery.saved.text) if delivery.saved else {}
        trigger = variables.get("trigger")
        if isinstance(trigger, dict) and trigger.get("platform"):
            variables = [trigger.get(name) for name in _DATA]
        texts = islice(_texts([delivery.payload, variables]), _MAX_LENGTH)
        return masker.text(" ".join(dict.fromkeys(texts))[:_MAX_LENGTH])
    return ""
