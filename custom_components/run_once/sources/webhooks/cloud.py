"""What Home Assistant Cloud knows of a webhook, and the requests that it passes on.

The cloud integration is not imported, since it loads much and a house may not have it.
"""

from contextlib import suppress
from email.message import EmailMessage
from typing import TYPE_CHECKING, Any

from aiohttp import hdrs
from multidict import CIMultiDictProxy
from yarl import URL

from homeassistant.core import HomeAssistant
from homeassistant.util.aiohttp import MockRequest

from ...const import DOMAIN, MAX_BODY_SIZE
from . import replies
from .receiving import Received
from .replies import RefusalError

if TYPE_CHECKING:
    from hass_nabucasa import Cloud

# Home Assistant has one handler for an id, and its own trigger may have the same id.
CLOUD_PREFIX = f"{DOMAIN}_"


def _cloud(hass: HomeAssistant) -> Cloud[Any] | None:
    return hass.data.get("cloud")


def has_cloud(hass: HomeAssistant) -> bool:
    """Whether the house is logged in to Home Assistant Cloud."""
    return (cloud := _cloud(hass)) is not None and cloud.is_logged_in


def cloud_url(hass: HomeAssistant, webhook_id: str) -> str | None:
    """Return the address that Home Assistant Cloud has given a webhook, if any."""
    hooks = cloud.client.cloudhooks if (cloud := _cloud(hass)) else {}
    url: str | None = hooks.get(CLOUD_PREFIX + webhook_id, {}).get("cloudhook_url")
    return url


def _as_sent(body: bytes, content_type: str) -> bytes:
    """Return a body in the charset that its sender named, and signed.

    The cloud carries a body as text, and hands it over as UTF-8.
    """
    header = EmailMessage()
    with suppress(LookupError, ValueError):
        header[hdrs.CONTENT_TYPE] = content_type
        return body.decode().encode(header.get_content_charset("utf-8"))
    return body


async def receive_from_cloud(
    hass: HomeAssistant, request: MockRequest, webhook_id: str
) -> Received:
    """Return a request as its sender made it. Twilio signs the address too."""
    content_type = request.headers.get(hdrs.CONTENT_TYPE, "")
    body = _as_sent(await request.content.read(), content_type)
    if len(body) > MAX_BODY_SIZE:
        raise RefusalError(replies.TOO_LARGE)
    url = URL(cloud_url(hass, webhook_id) or "")
    query = f"?{request.query_string}" if request.query_string else ""
    return Received(
        request.method,
        url.raw_authority,
        url.raw_path + query,
        request.query,
        CIMultiDictProxy(request.headers),
        body,
    )
