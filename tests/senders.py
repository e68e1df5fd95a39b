"""Deliveries in the form of real senders, signed by their own libraries if they can.

Each sender is a function of the event's number and the attempt's.
"""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
import hmac
import json
from urllib.parse import parse_qsl, urlencode

from slack_sdk.signature import SignatureVerifier
from standardwebhooks import Webhook
from stripe import WebhookSignature
from twilio.request_validator import RequestValidator

# In this form every sender takes it.
SECRET = "whsec_" + b64encode(b"a secret for the tests").decode()


@dataclass(frozen=True)
class Sample:
    body: bytes
    headers: dict[str, str]


@dataclass(frozen=True)
class Signing:
    """What a signature depends on."""

    sample: Sample
    secret: str
    at: datetime
    url: str

    @property
    def text(self):
        return self.sample.body.decode()

    @property
    def time(self):
        return str(int(self.at.timestamp()))

    def hmac(self, prefix=""):
        return hmac.digest(
            self.secret.encode(), (prefix + self.text).encode(), "sha256"
        )


@dataclass(frozen=True)
class Service:
    make: Callable[[int, int], Sample]
    sign: Callable[[Signing], dict[str, str]] | None = None
    # The status that it gets for a new event.
    accepted: int = 202

    @property
    def answers(self):
        """The statuses that its story should get."""
        return [self.accepted, 200, self.accepted]

    def story(self):
        """Return an event, its redelivery and another event."""
        return [self.make(1, 1), self.make(1, 2), self.make(2, 1)]

    def signed(self, sample, url="", *, secret=SECRET, at=None):
        signing = Signing(sample, secret, at or datetime.now(UTC), url)
        return Sample(sample.body, sample.headers | self.sign(signing))


def as_json(body, headers=(), kind="application/json"):
    return Sample(json.dumps(body).encode(), {"Content-Type": kind, **dict(headers)})


def as_form(fields):
    kind = "application/x-www-form-urlencoded"
    return Sample(urlencode(fields).encode(), {"Content-Type": kind})


def _plex(event, attempt):
    payload = json.dumps(
        {"event": "media.play", "Metadata": {"title": f"Film {event}"}}
    )
    head = 'Content-Disposition: form-data; name="payload"\r\n\r\n'
    body = f"--b{attempt}\r\n{head}{payload}\r\n--b{attempt}--\r\n"
    kind = f"multipart/form-data; boundary=b{attempt}"
    return Sample(body.encode(), {"Content-Type": kind})


def _hex(name):
    return lambda it: {name: f"sha256={it.hmac().hex()}"}


def _base64(name):
    return lambda it: {name: b64encode(it.hmac()).decode()}


def _token(name):
    return lambda it: {name: it.secret}


def _like_stripe(name):
    sign = WebhookSignature.generate_signature_header
    return lambda it: {name: sign(it.text, it.secret, int(it.time))}


def _like_slack(name, time_name):
    def sign(it):
        signer = SignatureVerifier(it.secret)
        signature = signer.generate_signature(timestamp=it.time, body=it.text)
        return {name: signature, time_name: it.time}

    return sign


def _standard(prefix):
    def sign(it):
        id_ = it.sample.headers[f"{prefix}-id"]
        signature = Webhook(it.secret).sign(id_, it.at, it.text)
        return {f"{prefix}-timestamp": it.time, f"{prefix}-signature": signature}

    return sign


def _twilio(it):
    fields = dict(parse_qsl(it.text, keep_blank_values=True))
    signature = RequestValidator(it.secret).compute_signature(it.url, fields)
    return {"X-Twilio-Signature": signature}


def _twitch(it):
    time = f"{it.at:%Y-%m-%dT%H:%M:%S.%f}123Z"
    signature = it.hmac(it.sample.headers["Twitch-Eventsub-Message-Id"] + time)
    return {
        "Twitch-Eventsub-Message-Timestamp": time,
        "Twitch-Eventsub-Message-Signature": f"sha256={signature.hex()}",
    }


def _by_header(name, body, sign=None, others=(), accepted=202):
    """Return a service whose two events differ only in a header."""
    return Service(
        lambda event, _: as_json(body, {name: f"{name}-{event}", **dict(others)}),
        sign,
        accepted,
    )


def _shopify(prefix):
    """Return one change to two products. A duplicate may have another webhook id."""
    return Service(
        lambda event, attempt: as_json(
            {"id": event, "title": "Mug"},
            {
                f"{prefix}-Event-Id": "98880550",
                f"{prefix}-Webhook-Id": f"b54557e4-{event}-{attempt}",
                f"{prefix}-Topic": "products/update",
            },
        ),
        _base64(f"{prefix}-Hmac-Sha256"),
    )


def _conversation(*events):
    """Return two events about one message of Twilio Conversations."""
    message = {"ConversationSid": "CH1", "MessageSid": "IM5f"}
    return Service(
        lambda event, attempt: as_form(
            message | events[event - 1] | {"RetryCount": attempt - 1}
        ),
        _twilio,
    )


ORDER = {"id": 820982911946154508, "total_price": "40.30", "note": "for José"}

NAMED = {
    "GitHub": _by_header(
        "X-GitHub-Delivery",
        {"action": "created", "repository": {"id": 4}},
        _hex("X-Hub-Signature-256"),
        {"X-GitHub-Event": "star"},
    ),
    "GitLab": _by_header(
        "Idempotency-Key",
        {"object_kind": "push"},
        _token("X-Gitlab-Token"),
        {"X-Gitlab-Event": "Push Hook"},
    ),
    "Jira": _by_header(
        "X-Atlassian-Webhook-Identifier",
        {"id": 3, "webhookEvent": "jira:issue_updated"},
        _hex("X-Hub-Signature"),
    ),
    "Standard Webhooks": _by_header(
        "webhook-id", {"type": "contact.created", "data": {}}, _standard("webhook")
    ),
    "Svix": _by_header("svix-id", {"type": "email.sent"}, _standard("svix")),
    "Todoist": _by_header(
        "X-Todoist-Delivery-ID",
        {"event_name": "item:completed"},
        _base64("X-Todoist-Hmac-SHA256"),
        accepted=200,
    ),
    "Twitch": _by_header(
        "Twitch-Eventsub-Message-Id", {"event": {"type": "live"}}, _twitch
    ),
    # One id from two sources names two events.
    "CloudEvents in headers": _by_header("ce-source", {"n": 1}, None, {"ce-id": "1"}),
    "CloudEvents in the body": Service(
        lambda event, _: as_json(
            {"specversion": "1.0", "id": "1", "source": f"/meter/{event}", "type": "a"},
            kind="application/cloudevents+json",
        )
    ),
    "Shopify": Service(
        lambda event, _: as_json(
            ORDER | {"financial_status": "paid" if event > 1 else "pending"},
            {
                "X-Shopify-Webhook-Id": f"b54557e4-{event}",
                "X-Shopify-Topic": "orders/paid" if event > 1 else "orders/create",
                "X-Shopify-Shop-Domain": "example.myshopify.com",
            },
        ),
        _base64("X-Shopify-Hmac-Sha256"),
    ),
    "Shopify with an event id": _shopify("X-Shopify"),
    "Shopify without X-": _shopify("Shopify"),
    "Bitbucket": Service(
        lambda event, attempt: as_json(
            {"repository": {"name": "site"}},
            {
                "X-Event-Key": "repo:push",
                "X-Hook-UUID": "6c1f",
                "X-Request-UUID": f"afe2-{event}",
                "X-Attempt-Number": str(attempt),
            },
        ),
        _hex("X-Hub-Signature"),
    ),
    # Two changes to one order have the same hash.
    "BigCommerce": Service(
        lambda event, _: as_json(
            {
                "scope": "store/order/updated",
                "data": {"type": "order", "id": 250},
                "hash": "dd70c097",
                "created_at": 1561479335 + event,
                "producer": "stores/abc",
            }
        )
    ),
    "Pipedrive": Service(
        lambda event, attempt: as_json(
            {
                "meta": {
                    "id": f"7d1c-{event}",
                    "entity_id": "12",
                    "company_id": "3",
                    "attempt": attempt,
                },
                "data": {"id": 12},
            }
        )
    ),
    "monday.com": Service(
        lambda event, attempt: as_json(
            {"event": {"triggerUuid": f"b5ed{event}", "isRetry": attempt > 1}}
        )
    ),
    "Paddle Classic": Service(
        lambda event, _: as_form(
            {"alert_id": event, "alert_name": "payment_succeeded", "p_signature": "c2"}
        ),
        accepted=200,
    ),
    "Paddle": Service(
        lambda event, _: as_json(
            {"event_id": f"evt_{event}", "event_type": "transaction.paid"},
            {"Paddle-Signature": "ts=1;h1=0"},
        ),
        accepted=200,
    ),
    # Two orders in one second have the same delivery id.
    "WooCommerce": Service(
        lambda event, _: as_json(
            {"id": 700 + event, "status": "processing"},
            {"X-WC-Webhook-Delivery-ID": "9f2c", "X-WC-Webhook-Topic": "order.updated"},
        ),
        _base64("X-WC-Webhook-Signature"),
    ),
    "Stripe": Service(
        lambda event, attempt: as_json(
            {
                "id": f"evt_{event}",
                "object": "event",
                "type": "invoice.paid",
                "pending_webhooks": 3 - attempt,
            }
        ),
        _like_stripe("Stripe-Signature"),
    ),
    "Mux": Service(
        lambda event, attempt: as_json(
            {
                "id": f"3a56ac3d-{event}",
                "type": "video.asset.ready",
                "attempts": [{"response_status_code": 503}] * (attempt - 1),
            },
            {"Mux-Signature": "t=1,v1=0"},
        ),
        _like_stripe("Mux-Signature"),
    ),
    "Slack": Service(
        lambda event, attempt: as_json(
            {
                "type": "event_callback",
                "event_id": f"Ev{event}",
                "event": {"text": "a"},
            },
            {"X-Slack-Retry-Num": "1"} if attempt > 1 else {},
        ),
        _like_slack("X-Slack-Signature", "X-Slack-Request-Timestamp"),
    ),
    "Baserow": Service(
        lambda event, _: as_json(
            {"event_id": "0c1d", "event_type": "rows.created", "batch_id": event},
            {"X-Baserow-Delivery": "0c1d", "X-Baserow-Event": "rows.created"},
        )
    ),
    "Twilio": Service(
        lambda event, _: as_form(
            {
                "MessageSid": "SM5f",
                "MessageStatus": "delivered" if event > 1 else "sent",
                "To": "+15005550006",
                "ErrorCode": "",
            }
        ),
        _twilio,
    ),
    "Twilio, added and edited": _conversation(
        {"EventType": "onMessageAdded"}, {"EventType": "onMessageUpdated"}
    ),
    "Twilio, edited twice": _conversation(
        *({"EventType": "onMessageUpdated", "Body": it} for it in "ab")
    ),
    "Twilio, delivered to two members": _conversation(
        *({"EventType": "onDeliveryUpdated", "ParticipantSid": it} for it in "ab")
    ),
    "Telegram": Service(
        lambda event, _: as_json({"update_id": event, "message": {"text": "on"}}),
        _token("X-Telegram-Bot-Api-Secret-Token"),
    ),
    "Zoom": Service(
        lambda event, _: as_json(
            {"event": "meeting.started", "event_ts": event}, {"x-zm-signature": "v0=0"}
        ),
        _like_slack("x-zm-signature", "x-zm-request-timestamp"),
    ),
    "Meta": Service(
        lambda event, _: as_json(
            {"object": "page", "entry": [{"time": event}]},
            {"X-Hub-Signature-256": "sha256=0"},
        ),
        _hex("X-Hub-Signature-256"),
    ),
    "An id with a kind": Service(
        lambda event, _: as_json({"id": 7, "action": "end" if event > 1 else "start"})
    ),
}


def _unnamed(make):
    return Service(lambda event, _: as_json(make(event)))


UNNAMED = {
    "Sonarr": _unnamed(lambda n: {"eventType": "Download", "series": {"id": n}}),
    "Alertmanager": _unnamed(
        lambda n: {"status": "firing", "groupKey": "{}", "alerts": [{"fingerprint": n}]}
    ),
    "Uptime Kuma": _unnamed(lambda n: {"monitor": {"id": n}, "msg": "Down"}),
    "UniFi": _unnamed(lambda n: {"alarm": {"name": f"Gate {n}"}}),
    "SendGrid": _unnamed(lambda n: [{"sg_event_id": f"e{n}", "event": "open"}]),
    "Pipedrive, version 1": _unnamed(lambda _: {"meta": {"id": 12, "company_id": 3}}),
    "Plex": Service(_plex),
}
