"""Serve the dashboard card, so that it needs no resource step."""

from hashlib import sha256
from pathlib import Path

from homeassistant.components import frontend
from homeassistant.components.http import StaticPathConfig
from homeassistant.core import HomeAssistant

from .const import DOMAIN
from .websocket import async_setup_websocket

_FOLDER = Path(__file__).parent / "www"


def _fingerprint() -> str:
    modules = b"".join(path.read_bytes() for path in sorted(_FOLDER.rglob("*.js")))
    return sha256(modules).hexdigest()[:12]


async def async_setup_card(hass: HomeAssistant) -> None:
    """Register the card's commands and files, and have the frontend load it."""
    async_setup_websocket(hass)
    if frontend.DOMAIN not in hass.config.components:
        return
    # In the path, since a query would not reach the modules that the card imports.
    url = f"/{DOMAIN}_static/{await hass.async_add_executor_job(_fingerprint)}"
    await hass.http.async_register_static_paths([StaticPathConfig(url, str(_FOLDER))])
    frontend.add_extra_js_url(hass, f"{url}/run-once-card.js")
