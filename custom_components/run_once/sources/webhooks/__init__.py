"""The trigger `webhook`: receives events over HTTP, and answers their sender."""

from .addresses import WebhookAddress, async_addresses, generate_id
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
]
