"""Read a webhook's body as real senders write it."""

import codecs
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from hashlib import sha256
import json
import math
from typing import Any, override
from urllib.parse import parse_qsl

from multidict import MultiDict, MultiDictProxy

_FORM = "application/x-www-form-urlencoded"
_MULTIPART = "multipart/form-data"
# Home Assistant cannot show JSON that is nested much deeper.
_MAX_DEPTH = 100
_TOO_DEEP = f"The JSON is nested more than {_MAX_DEPTH} deep"
_MAX_PARTS = 1000
_MAX_PART_DEPTH = 10
_TOO_MANY_PARTS = (
    f"The form has more than {_MAX_PARTS} parts, or is nested more than "
    f"{_MAX_PART_DEPTH} deep"
)
_MAX_HEADER_SIZE = 2048
_MAX_HEADERS_SIZE = 64 * _MAX_PARTS


class BadBodyError(Exception):
    """A body that is not what it says it is. The message quotes none of it."""


@dataclass(frozen=True, slots=True)
class Body:
    """A body that has been read."""

    # `json`, `data` or `payload`, for the trigger.
    variables: dict[str, Any]
    # The same for the same content, whatever its order, spacing or encoding.
    digest: str
    # The top-level fields, in which a JSON number is the bytes that spelt it.
    fields: dict[str, Any] = field(default_factory=dict)

    def exact(self, name: str, within: str | None = None) -> Any:
        """Return a field, with a number as the text that spelt it."""
        fields = self.fields if within is None else self.fields.get(within)
        value = fields.get(name) if isinstance(fields, dict) else None
        return value.decode() if isinstance(value, bytes) else value


def digest_of(content: Any) -> str:
    """Return a hash of parsed content. Stored keys depend on how it is made."""
    # The prefix keeps a template from taking it for a number.
    return f"sha256:{sha256(ascii(content).encode()).hexdigest()}"


def _codec(charset: str | None) -> str:
    name = codecs.lookup(charset or "utf-8").name
    return "utf-8-sig" if name == "utf-8" else name


def _number(text: str) -> int | float | str:
    """Return a number, or its text if Home Assistant could not hold it."""
    if text.lstrip("-").isdigit():
        return int(text) if len(text) <= 20 and -(2**63) <= int(text) < 2**64 else text
    return float(text) if math.isfinite(float(text)) else text


def _plain(value: Any, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        raise BadBodyError(_TOO_DEEP)
    match value:
        case bytes():
            return _number(value.decode())
        case list():
            return [_plain(item, depth + 1) for item in value]
        case dict():
            return {name: _plain(item, depth + 1) for name, item in value.items()}
    return value


def _sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _sorted(value[name]) for name in sorted(value)}
    return list(map(_sorted, value)) if isinstance(value, list) else value


def _json(raw: bytes, codec: str) -> Body:
    try:
        # Numbers stay as they were spelt, so that 1.10 and 1.1 are two ids.
        exact = json.loads(
            raw if codec == "utf-8-sig" else raw.decode(codec),
            parse_int=str.encode,
            parse_float=str.encode,
            # Python's own encoder writes NaN for a reading that failed.
            parse_constant=str.encode,
        )
    except json.JSONDecodeError as err:
        raise BadBodyError(f"The body is not valid JSON: {err}") from None
    except RecursionError:
        raise BadBodyError(_TOO_DEEP) from None
    variables, exact = {"json": _plain(exact)}, _sorted(exact)
    return Body(variables, digest_of(exact), exact if isinstance(exact, dict) else {})


def _form(pairs: list[tuple[str, Any]]) -> Body:
    values: dict[str, list[Any]] = {}
    for name, value in pairs:
        values.setdefault(name, []).append(value)
    # A field that has two values names no one event.
    fields = {
        name: own[0] if own.count(own[0]) == len(own) else own
        for name, own in values.items()
    }
    data = MultiDictProxy(MultiDict(pairs))
    return Body({"data": data}, digest_of(sorted(values.items())), fields)


def _part(part: MIMEPart) -> tuple[str, Any]:
    name = part.get_param("name", header="content-disposition")
    if not isinstance(name, str):
        raise BadBodyError("A part of the form has no name")
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes):
        # The parser has opened an attached mail.
        content = b"".join(inner.as_bytes() for inner in part.iter_parts())
    kind, filename = part.get_content_type(), part.get_filename()
    if not filename and (kind.startswith("text/") or kind.endswith("json")):
        return name, content.decode(_codec(part.get_content_charset()))
    return name, {"filename": filename, "content_type": kind, "content": content}


def _parse_parts(raw: bytes) -> MIMEPart:
    """Parse a MIME message. Its cost grows with the square of what is bounded here."""
    parts = header_size = 0

    class Part(EmailMessage):
        depth = 0

        @override
        def attach(self, payload: Any) -> None:
            nonlocal parts
            parts, payload.depth = parts + 1, self.depth + 1
            if parts > _MAX_PARTS or payload.depth > _MAX_PART_DEPTH:
                raise BadBodyError(_TOO_MANY_PARTS)
            super().attach(payload)

        @override
        def set_raw(self, name: str, value: str) -> None:
            nonlocal header_size
            if name.lower().startswith("content-"):
                header_size += len(value)
                if len(value) > _MAX_HEADER_SIZE or header_size > _MAX_HEADERS_SIZE:
                    raise BadBodyError("The headers of the form's parts are too long")
            super().set_raw(name, value)

    return message_from_bytes(raw, Part, policy=policy.HTTP)


def _multipart(raw: bytes, content_type: str) -> Body:
    # aiohttp's reader needs the stream, and a relay needs the bytes that were in it.
    head = f"Content-Type: {content_type}\r\n\r\n".encode()
    message = _parse_parts(head + raw)
    if message.defects:
        raise BadBodyError("The form is cut short, or lacks its boundary")
    return _form([_part(part) for part in message.iter_parts()])


def _read(raw: bytes, content_type: str) -> Body:
    header = EmailMessage(policy.HTTP)
    header["Content-Type"] = content_type
    kind, codec = header.get_content_type(), _codec(header.get_content_charset())
    if kind.endswith("json"):
        return _json(raw or "{}".encode(codec), codec)
    if not raw:
        return _form([])
    if kind == _MULTIPART:
        return _multipart(raw, content_type)
    text = raw.decode(codec, "strict" if kind == _FORM else "replace")
    # curl calls JSON a form unless it is told better, and fetch() calls it text.
    if text.lstrip().startswith(("{", "[")):
        try:
            return _json(raw, codec)
        except BadBodyError, UnicodeError:
            if kind == _FORM and text.lstrip().startswith("{"):
                raise
    if kind == _FORM:
        pairs = parse_qsl(text.strip(), True, encoding=codec, errors="strict")
        return _form(list(pairs))
    return Body({"payload": text}, digest_of(("bytes", raw)))


def read_body(raw: bytes, content_type: str | None) -> Body:
    """Return a body by its Content-Type header. A large one takes a while."""
    try:
        return _read(raw, content_type or "text/plain")
    except UnicodeError:
        raise BadBodyError(
            "The body is not in the charset that Content-Type names, or else UTF-8"
        ) from None
    except LookupError, ValueError, RecursionError:
        raise BadBodyError("The Content-Type or its charset is not known") from None
