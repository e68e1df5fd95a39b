"""Keys: what makes two deliveries the same operation."""

from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
import json
from typing import Any

type Key = str | tuple[str, ...]

MAX_KEY_LENGTH = 1024

# What a missing value looks like once something else has turned it into text.
_NO_VALUE = frozenset({"unknown", "unavailable", "None", "null"})

# Home Assistant reads an integer beyond 64 bits as a float, which its neighbours share.
_INEXACT = 2**53

_CANONICAL = json.JSONEncoder(sort_keys=True)


class KeyProblem(StrEnum):
    """Why there is no usable key."""

    NO_VALUE = "key_no_value"
    WRONG_TYPE = "key_wrong_type"
    TOO_LONG = "key_too_long"
    TEMPLATE = "key_template"
    NO_BRACES = "key_no_braces"
    FILE = "key_file"


class BadKeyError(Exception):
    """A key that could merge different events, or none at all."""

    def __init__(self, problem: KeyProblem, detail: str = "") -> None:
        """Name the problem. The detail never holds event data."""
        super().__init__(problem, detail)
        self.problem = problem
        self.detail = detail


def require_value(value: object) -> None:
    """Refuse a value that many events share, such as "unknown" or empty text."""
    if value is None:
        raise BadKeyError(KeyProblem.NO_VALUE, "null")
    if isinstance(value, float) and abs(value) >= _INEXACT:
        raise BadKeyError(KeyProblem.WRONG_TYPE, "a number that has lost digits")
    if isinstance(value, str):
        if not (text := value.strip()) or text in _NO_VALUE:
            raise BadKeyError(KeyProblem.NO_VALUE, text or "empty")
    elif isinstance(value, list | tuple | dict) and not value:
        raise BadKeyError(KeyProblem.NO_VALUE, "empty")


def _part(value: object) -> str:
    require_value(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise BadKeyError(KeyProblem.WRONG_TYPE, type(value).__name__)
    text = str(value)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise BadKeyError(KeyProblem.WRONG_TYPE, "broken text") from None
    return text


def make_key(value: object) -> Key:
    """Return the key for text, a number or a list of those."""
    require_value(value)
    values = value if isinstance(value, list | tuple) else (value,)
    parts = tuple(map(_part, values))
    if sum(map(len, parts)) > MAX_KEY_LENGTH:
        raise BadKeyError(KeyProblem.TOO_LONG, str(MAX_KEY_LENGTH))
    return parts[0] if len(parts) == 1 else parts


def digest(value: Any) -> str:
    """Return 128 bits that stand for a JSON value, whatever its key order."""
    return sha256(_CANONICAL.encode(value).encode()).hexdigest()[:32]


# A request is copied a few times on its way to the store.
@lru_cache(maxsize=16)
def operation_id(scope: str, key: Key) -> str:
    """Return the fixed-size name under which a key is stored."""
    return digest((scope, key))
