"""Mask secrets in all that is shown, and make text safe for the recorder.

A secret is a value of `secrets.yaml`, or of a field or entity with a secret's name.
Only copies are masked, so a retry or a replay sends the real values.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
import json
import re
from typing import Any
from urllib.parse import quote, quote_plus

from .catalog.states import NO_STATE

MAX_ERROR_LENGTH = 500
_MASK = "***"

# A shorter value, such as "on", is masked only in its own field. One that is not long
# could be part of another word or number by chance, so must stand alone.
_SHORT, _LONG = 4, 8
# Bound the work that a sender's data can cause.
_MOST_SECRETS, _MOST_VALUES, _MAX_DEPTH = 30, 5000, 200
_LONGEST_NAME, _LONGEST_TEXT = 20, 100_000

_WORDS = (
    r"pass(?:word|wd|phrase|code)|secret|token|authorization|cookie|credential(?:s|_data)?"
    r"|(?:api|access|secret|private)[_-]?key"
    r"|(?:pin|user|access|alarm|arm|lock|door|keypad|action|security)[_-]?code"
    r"|(?:default|entry|garage|gate|master)[_-]?code"
    r"|(?<![a-z])(?:pin|pwd|psk)"
)
# Not `status_code` or `country_code`.
_CODE = r"(?<![\w-])code"
_NAME = re.compile(rf"(?:{_WORDS}|{_CODE})$", re.IGNORECASE)
# In JSON, which may itself be inside a string of JSON.
_FIELD = re.compile(
    rf"""(?:{_WORDS}|{_CODE})\\*"\s*[:,]\s*(?!null|true|false)""", re.IGNORECASE
)
# In an error or a reply, `code` is mostly the error's own. After a colon and without
# quotes, a plain word is mostly prose, as in "Invalid token: expired".
_IN_TEXT = re.compile(
    # Naming the first characters makes the search several times faster.
    rf"""(?=[abcdegklmpstu:])(?:(?P<name>(?:{_WORDS})['"]? ?[:=] ?)"""
    r"""(?:(?P<quote>['"])(?:\\.|(?!(?P=quote))[^”])+"""
    r"""|(?:(?:Bearer|Basic)\ |(?<==)|(?=[^\s,;&]{0,40}\d))[^\s,;&'"”)\]}]+)"""
    r"""|(?P<bearer>\bBearer )[\w.~+/=-]{16,}"""
    r"""|(?P<user>://[^\s/:@]{0,99}:)[^\s/]{1,200}(?=@))""",
    re.IGNORECASE,
)

_URL = re.compile(
    r"(?P<quote>['\"])?(?P<scheme>\b[a-z][a-z0-9+]{0,30}://)"
    r"(?:[^\s/?#]*@)?(?P<host>[^\s/?#'\"]*)"
    # A rendered URL may hold spaces, so a quoted one runs to the last such quote.
    r"(?:(?(quote).*(?P=quote)|(?!))|\S*)",
    re.IGNORECASE | re.DOTALL,
)
_QUOTED = re.compile("“(?:.*”|.*)", re.DOTALL)


def _spellings(secret: str) -> set[str]:
    """Return a secret as it may stand in JSON, in an error or in a URL."""
    escaped, raw = json.dumps(secret)[1:-1], secret.encode(errors="replace")
    in_json = escaped, json.dumps(escaped)[1:-1]
    return {secret, *in_json, repr(secret)[1:-1], quote(raw, safe=""), quote_plus(raw)}


def _pattern(secrets: Iterable[str]) -> re.Pattern[str] | None:
    """Return a pattern for secrets. Part of a time or of an entity id is no secret."""
    kept = (secret for secret in secrets if len(secret) >= _SHORT)
    texts = {text for secret in kept for text in _spellings(secret)}
    parts = []
    for text in sorted(texts, key=len, reverse=True):
        part = re.escape(text)
        if len(text) < _LONG or text.isalpha():
            # Looking back after the text lets the search skip to a first letter.
            part += rf"(?<!\w{part})(?<!\w\.{part})(?<!\d[:/-]{part})"
            part += r"(?!\w|\.\w|[:/-]\d)"
        parts.append(part)
    return re.compile("|".join(parts)) if parts else None


class _Known:
    """The values of `secrets.yaml`, for the event loop and the store's threads."""

    pattern: re.Pattern[str] | None = None


def know_secrets(secrets: Iterable[str]) -> None:
    """Mask these values everywhere from now on. This may take a while."""
    _Known.pattern = _pattern(secrets)


def is_secret_name(name: object) -> bool:
    """Return whether a field with this name holds a secret."""
    return _NAME.search(str(name)[-_LONGEST_NAME:]) is not None


def _is_secret_state(entity_id: str, state: str, attributes: object) -> bool:
    is_hidden = isinstance(attributes, Mapping) and attributes.get("mode") == "password"
    return state not in NO_STATE and (is_hidden or is_secret_name(entity_id))


def values_in(data: Any, *, is_secret: bool = False) -> Iterator[str]:
    """Yield the values in data that have a secret's name, or all if `is_secret`."""
    waiting = [(is_secret, data)]
    for _ in range(_MOST_VALUES):
        if not waiting:
            return
        is_secret, data = waiting.pop()
        fields: Iterable[tuple[object, Any]] = ()
        match data:
            case bool() | None:
                pass
            case str() | int() | float() if is_secret:
                yield str(data)
            case str() if inner := _parsed(data):
                fields = [("", inner)]
            case Mapping():
                fields = data.items()
            case object(
                entity_id=str(name), state=str(value), attributes=attributes
            ) | ["state", str(name), str(value), attributes, *_] if _is_secret_state(
                name, value, attributes
            ):
                # An entity's state, as it is or as it is saved.
                yield value
            case [str(name), str(value)] if not is_secret and is_secret_name(name):
                # A saved header, or a field of a form.
                fields = [(name, value)]
            case list() | tuple():
                fields = (("", item) for item in data)
        first = list(islice(fields, max(_MOST_VALUES - len(waiting), 0)))
        waiting += (
            (is_secret or is_secret_name(name), item) for name, item in reversed(first)
        )


def _parsed(text: str) -> Any:
    """Return the data in a text that is JSON, such as an MQTT payload."""
    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return None


def holds_secret(text: str) -> bool:
    """Return whether stored JSON may hold a secret. A very long text always may."""
    patterns = filter(None, (_FIELD, _IN_TEXT, _Known.pattern))
    return len(text) > _LONGEST_TEXT or any(it.search(text) for it in patterns)


class Masker:
    """Masks secrets, among them those of the data that a text or a payload came of."""

    def __init__(self, *data: Any) -> None:
        """Find the secrets in the data, such as the code in a lock's call."""
        found = (it for part in data for it in values_in(part) if len(it) >= _SHORT)
        self._own = list(dict.fromkeys(found))[:_MOST_SECRETS]
        self._pattern = _pattern(value[:MAX_ERROR_LENGTH] for value in self._own)

    def text(self, text: str) -> str:
        """Return a text with its secrets masked."""
        for secret in self._own:
            # The text may have been cut short in the middle of a secret.
            start = text.rfind(secret[:_LONG]) if len(secret) > _LONG else -1
            if start >= 0 and secret.startswith(rest := text[start:].rstrip("”")):
                text = text[:start] + _MASK + text[start + len(rest) :]
            elif len(secret) > MAX_ERROR_LENGTH:
                text = text.replace(secret, _MASK)
        for pattern in filter(None, (self._pattern, _Known.pattern)):
            text = pattern.sub(_MASK, text)
        if ":" in text or "=" in text or "Bearer" in text:
            text = _IN_TEXT.sub(rf"\g<name>\g<quote>\g<bearer>\g<user>{_MASK}", text)
        return text

    def data(self, data: Any, depth: int = 0) -> Any:
        """Return a copy of JSON data with its secrets masked."""
        match data:
            case bool() | None:
                return data
            case _ if depth > _MAX_DEPTH:
                return "…"
            case str() if inner := _parsed(data):
                safe = self.data(inner, depth + 1)
                return data if safe == inner else json.dumps(safe, ensure_ascii=False)
            case str() | int() | float():
                masked = self.text(str(data))
                return data if masked == str(data) else masked
            case Mapping():
                return {
                    name: _MASK
                    if is_secret_name(name) and item not in (None, "", False)
                    else self.data(item, depth + 1)
                    for name, item in data.items()
                }
            case list() | tuple():
                return [self.data(item, depth + 1) for item in data]
        return data


_PLAIN = Masker()


def mask(text: str | None) -> str | None:
    """Mask a stored text, which may be older than a secret."""
    return text and _PLAIN.text(text)


def redact(text: str) -> str:
    """Mask secrets, keep only the scheme and host of each URL, and bound the length."""
    text = _PLAIN.text(text[:_LONGEST_TEXT])
    if "://" in text:
        text = _URL.sub(r"\g<quote>\g<scheme>\g<host>\g<quote>", text)
    text = text[:MAX_ERROR_LENGTH]
    # Neither database stores half a surrogate pair, and PostgreSQL no NUL.
    return text.encode(errors="replace").decode().replace("\0", "")


def reply_in(body: bytes | bytearray) -> str:
    """Return the start of a server's answer as text."""
    return redact(body[: 2 * MAX_ERROR_LENGTH].decode(errors="replace")).strip()


def quoted(text: str) -> str:
    """Mark text that another integration wrote, which may repeat a payload."""
    return f"“{redact(text)[: MAX_ERROR_LENGTH // 2]}”"


def without_quotes(error: str) -> str:
    """Return an error for the recorder and the log: only what we wrote ourselves."""
    return _QUOTED.sub("An error", error)
