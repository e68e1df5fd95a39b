"""Turns a request into the variables of each trigger that accepts it."""

from dataclasses import dataclass
from typing import Any

from aiohttp import hdrs

from . import replies
from .body import BadBodyError, Body, read_body
from .credentials import without_credentials
from .handshakes import signed_handshake
from .keys import default_key, former_key
from .receiving import Received
from .registry import WebhookListener
from .replies import RefusalError, Reply
from .senders import WebhookSender, check_secret, senders_of


@dataclass(frozen=True, slots=True)
class WebhookDelivery:
    """An event that is ready for its triggers."""

    variables: dict[WebhookListener, dict[str, Any]]
    sender: WebhookSender | None


def _variables(
    request: Received,
    body: Body,
    senders: list[WebhookSender],
    listener: WebhookListener,
) -> dict[str, Any]:
    options, sender = listener.options, next(iter(senders), None)
    key = default_key(request, body, sender, from_body=options.key_from_body)
    variables = {
        **body.variables,
        **without_credentials(request, options, listener.reads),
        "webhook_id": options.webhook_id,
        "sender": sender.name if sender else None,
        "body": request.raw,
        "content_type": request.headers.get(hdrs.CONTENT_TYPE),
        "digest": body.digest,
        "key": key.parts,
        "one_body": key.one_body,
        "former_key": former_key(request, body, key),
    }
    if key.thing:
        variables["thing"] = key.thing
    if sender and sender.is_new:
        # The key that version 0.2.0 gave it counts, if that is still stored.
        earlier = next((it for it in senders if not it.is_new), None)
        former = default_key(request, body, earlier, from_body=options.key_from_body)
        variables |= {"former_key": former.parts, "former_any_body": True}
    return variables


def open_delivery(
    request: Received, listeners: list[WebhookListener], deciding: list[WebhookListener]
) -> WebhookDelivery | Reply:
    """Return the event in a request, or the answer to the challenge in it.

    It is refused, unparsed, unless one of the deciding listeners accepts its signature.
    A large body takes a while.
    """
    refusals = {it: check_secret(request, it.options) for it in listeners}
    accepted = [it for it in deciding if refusals[it] is None]
    if not accepted:
        raise RefusalError(refusals[deciding[0]] or replies.UNSIGNED)
    try:
        body = read_body(request.raw, request.headers.get(hdrs.CONTENT_TYPE))
    except BadBodyError as err:
        raise RefusalError(replies.bad_body(str(err))) from None
    if reply := signed_handshake(request, body, accepted[0].options.secret):
        return reply
    senders = senders_of(request, body)
    variables = {
        it: _variables(request, body, senders, it)
        for it in listeners
        if not refusals[it]
    }
    return WebhookDelivery(variables, next(iter(senders), None))
