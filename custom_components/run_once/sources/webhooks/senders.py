"""The senders that are known: how each is recognised, names a delivery, and signs.

To add one, add an entry to `SENDERS`, and a row to the table in the manual.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
import re
from typing import Any

from . import replies, signatures
from .body import Body, digest_of
from .credentials import is_credential
from .options import Options
from .receiving import Received
from .replies import Reply
from .signatures import Scheme, body_hmac, token


@dataclass(frozen=True, slots=True)
class Header:
    """A header of the request."""

    name: str

    def read(self, request: Received, body: Body) -> Any:
        """Return its value, if it is there."""
        return request.headers.get(self.name)


@dataclass(frozen=True, slots=True)
class Field:
    """A field of the JSON or the form, at the top or in an object that is there."""

    name: str
    within: str | None = None

    def read(self, request: Received, body: Body) -> Any:
        """Return its value, if it is there."""
        return body.exact(self.name, self.within)


@dataclass(frozen=True, slots=True)
class Content:
    """The whole body, for a sender that resends it unchanged."""

    # The one field that a redelivery changes.
    without: str | None = None

    def read(self, request: Received, body: Body) -> Any:
        """Return its digest."""
        if self.without is None:
            return body.digest
        return digest_of(
            sorted(it for it in body.fields.items() if it[0] != self.without)
        )


type Place = Header | Field | Content


@dataclass(frozen=True, slots=True)
class WebhookSender:
    """A service or a standard."""

    name: str
    # The parts of its key. The first is required, and the others may be missing.
    key: tuple[Place, ...] = ()
    # What a request must have too, where that part does not tell the sender.
    known_by: tuple[Place, ...] = ()
    # The header that holds its signature, with the scheme.
    signs: Mapping[str, Scheme] = field(default_factory=dict)
    # How its headers begin that describe the event, in lower case.
    prefix: str | None = None
    # The XML that it needs in a 2xx answer.
    receipt: str | None = None
    # It takes any other 2xx for a failure, and sends the event again.
    needs_200: bool = False
    # Version 0.2.0 did not know this entry, and may have stored another key.
    is_new: bool = False

    def sent(self, request: Received, body: Body) -> bool:
        """Whether a request is this sender's."""
        marks = (*self.key[:1], *self.known_by)
        return bool(marks) and all(it.read(request, body) is not None for it in marks)


SENDERS = (
    WebhookSender(
        "Standard Webhooks",
        key=(Header("webhook-id"),),
        signs={"webhook-signature": signatures.standard("webhook")},
        prefix="webhook-",
    ),
    WebhookSender(
        "Svix",
        key=(Header("svix-id"),),
        signs={"svix-signature": signatures.standard("svix")},
        prefix="svix-",
    ),
    WebhookSender(
        "CloudEvents", key=(Header("ce-id"), Header("ce-source")), prefix="ce-"
    ),
    WebhookSender(
        "CloudEvents",
        key=(Field("id"), Field("source")),
        known_by=(Field("specversion"),),
    ),
    WebhookSender(
        "GitHub",
        key=(Header("X-GitHub-Delivery"),),
        signs={"X-Hub-Signature-256": body_hmac},
        prefix="x-github-",
    ),
    # It names a delivery with Idempotency-Key.
    WebhookSender("GitLab", signs={"X-Gitlab-Token": token}, prefix="x-gitlab-"),
    WebhookSender(
        "Jira",
        key=(Header("X-Atlassian-Webhook-Identifier"),),
        signs={"X-Hub-Signature": body_hmac},
        prefix="x-atlassian-webhook-",
    ),
    WebhookSender(
        "Bitbucket",
        key=(Header("X-Request-UUID"),),
        known_by=(Header("X-Hook-UUID"), Header("X-Event-Key")),
        signs={"X-Hub-Signature": body_hmac},
        is_new=True,
    ),
    *(
        WebhookSender(
            "Shopify",
            # One action in a shop can concern several topics and several products.
            key=(Header(f"{it}{id_}"), Header(f"{it}Topic"), Content()),
            signs={f"{it}Hmac-Sha256": body_hmac},
            prefix=it.lower(),
            is_new=True,
        )
        for it, id_ in (
            ("X-Shopify-", "Event-Id"),
            ("Shopify-", "Event-Id"),
            ("Shopify-", "Webhook-Id"),
        )
    ),
    WebhookSender(
        "Shopify",
        key=(Header("X-Shopify-Webhook-Id"), Header("X-Shopify-Topic")),
        signs={"X-Shopify-Hmac-Sha256": body_hmac},
        prefix="x-shopify-",
    ),
    WebhookSender(
        "WooCommerce",
        # Its id is a hash of the subscription and the second, which two orders share.
        key=(Header("X-WC-Webhook-Delivery-ID"), Content()),
        signs={"X-WC-Webhook-Signature": body_hmac},
        prefix="x-wc-webhook-",
    ),
    WebhookSender(
        "BigCommerce",
        # Its hash is of `data`, which is the same for each change to one order.
        key=(Field("hash"), Field("producer"), Field("scope"), Field("created_at")),
        known_by=(Field("producer"), Field("scope")),
        is_new=True,
    ),
    WebhookSender(
        "Pipedrive",
        key=(Field("id", "meta"), Field("entity_id", "meta")),
        # Only version 2 has these. In version 1, the id is that of the deal or person.
        known_by=(Field("entity_id", "meta"), Field("company_id", "meta")),
        is_new=True,
    ),
    WebhookSender(
        "monday.com",
        key=(Field("triggerUuid", "event"), Field("subscriptionId", "event")),
        is_new=True,
    ),
    WebhookSender(
        "Paddle Classic",
        key=(Field("alert_id"), Field("alert_name")),
        known_by=(Field("p_signature"),),
        needs_200=True,
        is_new=True,
    ),
    # Its `event_id` is found as an unknown sender's is.
    WebhookSender("Paddle", known_by=(Header("Paddle-Signature"),), needs_200=True),
    WebhookSender(
        "Stripe",
        key=(Field("id"),),
        known_by=(Field("pending_webhooks"),),
        signs={"Stripe-Signature": signatures.stripe},
    ),
    WebhookSender(
        "Mux",
        key=(Field("id"),),
        known_by=(Header("Mux-Signature"),),
        signs={"Mux-Signature": signatures.stripe},
    ),
    WebhookSender(
        "Slack",
        key=(Field("event_id"),),
        known_by=(Header("X-Slack-Signature"),),
        signs={"X-Slack-Signature": signatures.slack("X-Slack-Request-Timestamp")},
    ),
    WebhookSender(
        "Baserow",
        # It splits a large event into batches with one id.
        key=(Field("event_id"), Field("batch_id")),
        known_by=(Header("X-Baserow-Delivery"),),
        prefix="x-baserow-",
    ),
    WebhookSender(
        "Twilio",
        # In Conversations, a message is added, edited, and delivered to each member.
        key=(Field("MessageSid"), Field("EventType"), Content(without="RetryCount")),
        known_by=(Field("ConversationSid"),),
        receipt="<Response/>",
        is_new=True,
    ),
    WebhookSender(
        "Twilio",
        key=(Field("MessageSid"), Field("MessageStatus"), Field("SmsStatus")),
        signs={"X-Twilio-Signature": signatures.twilio},
        receipt="<Response/>",
    ),
    WebhookSender(
        "Todoist",
        key=(Header("X-Todoist-Delivery-ID"),),
        signs={"X-Todoist-Hmac-SHA256": body_hmac},
        prefix="x-todoist-",
        needs_200=True,
    ),
    WebhookSender(
        "Twitch",
        key=(Header("Twitch-Eventsub-Message-Id"),),
        signs={"Twitch-Eventsub-Message-Signature": signatures.twitch},
        prefix="twitch-eventsub-",
    ),
    WebhookSender(
        "Telegram",
        # Each bot counts its own updates.
        key=(Field("update_id"), Content()),
        signs={"X-Telegram-Bot-Api-Secret-Token": token},
    ),
    # These two send no id, but the body has the time of the event.
    WebhookSender(
        "Zoom",
        key=(Content(),),
        known_by=(Header("x-zm-signature"),),
        signs={"x-zm-signature": signatures.slack("x-zm-request-timestamp")},
    ),
    WebhookSender(
        "Meta",
        key=(Content(),),
        known_by=(Header("X-Hub-Signature-256"), Field("entry")),
        signs={"X-Hub-Signature-256": body_hmac},
    ),
)

# How any sender names the kind of an event, as in `X-Event-Type`.
KIND_HEADER = re.compile(
    r"(^|-)(event|topic|action)(-?(type|name|key))?$", re.IGNORECASE
)

_PREFIXES = tuple(it.prefix for it in SENDERS if it.prefix)
_SCHEMES = {name.lower(): scheme for it in SENDERS for name, scheme in it.signs.items()}


def senders_of(request: Received, body: Body) -> list[WebhookSender]:
    """Return the entries that fit a request. The first is its sender."""
    return [it for it in SENDERS if it.sent(request, body)]


def event_headers(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return the headers that say what the event is, for a relay to pass on."""
    return [
        (name, value)
        for name, value in headers.items()
        if (name.lower().startswith(_PREFIXES) or KIND_HEADER.search(name))
        and not is_credential(name)
        and value.isprintable()
    ]


def check_secret(request: Received, options: Options) -> Reply | None:
    """Return the refusal of a request that does not prove the trigger's secret."""
    if not options.secret:
        return None
    if name := options.secret_header:
        scheme = _SCHEMES.get(name.lower(), signatures.hmac_or_token)
        found = [(scheme, request.headers.get(name) or request.query.get(name))]
    else:
        found = [(scheme, request.headers.get(it)) for it, scheme in _SCHEMES.items()]
    refusal = replies.UNSIGNED
    for scheme, value in found:
        if value:
            refusal = replies.WRONG_SIGNATURE
            with suppress(KeyError, ValueError):
                if (proof := scheme(request, value, options.secret)).matches():
                    return None if proof.is_fresh() else replies.STALE_SIGNATURE
    return refusal
