"""The trigger `webhook`: receives events over HTTP, and answers their sender."""

from .addresses import generate_id
from .headers import named_texts, request_headers
from .listing import WebhookAddress, async_addresses
from .options import http_url
from .senders import event_headers
from .trigger import TRIGGERS
from .view import async_setup_webhooks

__all__ = [
    "TRIGGERS",
    "WebhookAddress",
    "async_addresses",
    "async_setup_webhooks",
    "event_headers",
    "generate_id",
    "http_url",
    "named_texts",
    "request_headers",
]
