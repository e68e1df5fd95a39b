"""The default key of a delivery: what tells a redelivery from another event."""

from collections.abc import Iterable
from dataclasses import dataclass
import re
from typing import Any

from ...core.model.keys import BadKeyError, make_key
from .body import Body, digest_of
from .receiving import Received
from .senders import KIND_HEADER, WebhookSender

_IDS = ("event_id", "eventId", "id")
_KIND = re.compile(
    r"(event|action|topic|kind|type|status|state)(_?(type|name))?", re.IGNORECASE
)
_STATE = re.compile(r"state(_?(type|name))?", re.IGNORECASE)
# Fields about the sending rather than the event, which a redelivery changes.
_SENDING = re.compile(
    r"((delivery|webhook|is)_?)?"
    r"(attempts?|tr(y|ies)|retr(y|ies)|redeliver(y|ed)|resent|sent_?at)"
    r"(_?(count|number|num|no))?|webhook_?(status|timestamp)",
    re.IGNORECASE,
)
# An id that names a device: a hardware address, or words such as "hall button 2". A
# longer number, or one that follows another word, may count the device's events.
_DEVICE = re.compile(
    r"(\D{0,60}([\W_]|(?=[A-Z])))?"
    r"(?i:button|btn|(door)?bell|door|gate|switch|remote|sensor"
    r"|bot[oó]n|pulsador|timbre|puerta|interruptor|mando)"
    r"([\W_A-Z]\D{0,60}|[\W_]?\d\d?)?"
    r"|(?i:([0-9a-f]{2}[:-]){5,7}[0-9a-f]{2}|0x[0-9a-f]{16})"
)
# Fields that differ from one event of a device to the next.
_STAMP = re.compile(
    r"(?i:.*(time(stamp)?|_at)|ts|date|uuid|nonce|seq(uence)?|count(er)?)|.*At"
)
# With these two, no key is longer than a claim allows, even with a change's token.
_LONGEST_PART = 160
_MOST_KINDS = 3


@dataclass(frozen=True, slots=True)
class DefaultKey:
    """The key of a delivery, for a claim that gives none."""

    # None if nothing names the event. Each delivery is then a new operation.
    parts: list[str] | None = None
    # Whether the sender promised that the key always comes with the same body.
    one_body: bool = False
    # The id of the thing whose state the delivery reports, if it does.
    thing: list[str] | None = None


def _is_usable(value: Any) -> bool:
    try:
        make_key([value])
    except BadKeyError:
        return False
    return True


def _parts(values: Iterable[Any]) -> list[str]:
    """Return the parts that are there, each as text that a key can hold."""
    return [
        it if _is_usable(it) and len(it) <= _LONGEST_PART else digest_of(it)
        for it in values
        if it is not None and str(it).strip()
    ]


def _is_id(value: Any) -> bool:
    return (
        isinstance(value, str) and value != "NaN" and _is_usable(value[:_LONGEST_PART])
    )


def _idempotency_key(request: Received) -> str:
    # The header's specification puts it in quotes, and most senders do not.
    return request.headers.get("Idempotency-Key", "").strip('"').strip()


def _id_and_channel(body: Body, name: str) -> list[Any]:
    id_, channel = body.exact(name), body.exact("channel")
    if channel is None or not str(channel).strip():
        return [id_]
    return [id_, channel if isinstance(channel, str) else digest_of(channel)]


def _from_body(request: Received, body: Body) -> DefaultKey:
    """Return the key of an unknown sender's event."""
    if (name := next((it for it in _IDS if _is_id(body.exact(it))), None)) is None:
        return DefaultKey()
    head = _id_and_channel(body, name)
    others = sorted(body.fields.keys() - {name, "channel"})
    event = [it for it in others if not _SENDING.fullmatch(it)]
    kinds = [
        *(body.exact(it) for it in event if _KIND.fullmatch(it)),
        *(text for it, text in sorted(request.query.items()) if _KIND.fullmatch(it)),
        *(
            text
            for it, text in sorted(request.headers.items())
            if KIND_HEADER.search(it)
        ),
    ]
    has_state = name == "id" and any(map(_STATE.fullmatch, (*event, *request.query)))
    is_device = name == "id" and _DEVICE.fullmatch(head[0])
    if is_device and not (has_state or any(map(_STAMP.fullmatch, event))):
        # Its second press looks just like its first.
        return DefaultKey()
    if name == "id" and not (kinds or is_device) and event == others:
        # The manual asks this form of those who write their own sender.
        return DefaultKey(_parts(head), one_body=True)
    # The id may be that of a thing, such as an order, which has many events of one
    # kind. Only equal content proves a duplicate.
    rest = {it: body.fields[it] for it in event if not _KIND.fullmatch(it)}
    if len(kinds) > _MOST_KINDS:
        kinds = [kinds]
    thing = _parts(head) if has_state else None
    return DefaultKey(_parts([*head, *kinds, rest or None]), thing=thing)


def default_key(
    request: Received, body: Body, sender: WebhookSender | None, *, from_body: bool
) -> DefaultKey:
    """Return the sender's own id, else Idempotency-Key, else an id in the body."""
    named = [it.read(request, body) for it in sender.key] if sender else []
    if named and _is_id(named[0]):
        return DefaultKey(_parts(named))
    if _is_id(header := _idempotency_key(request)):
        return DefaultKey(_parts([header]), one_body=True)
    return _from_body(request, body) if from_body else DefaultKey()


def former_key(request: Received, body: Body, key: DefaultKey) -> list[Any] | None:
    """Return the key under which version 0.1.0 stored a delivery, if it differs."""
    header = _idempotency_key(request)
    parts = [header] if header else _id_and_channel(body, "id")
    try:
        make_key(parts)
    except BadKeyError:
        return None
    return None if parts == key.parts else parts
