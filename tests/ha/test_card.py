"""Serving the card."""

from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL
from homeassistant.setup import async_setup_component


async def test_the_frontend_loads_the_card_and_its_modules(
    hass, enable_custom_integrations, hass_client
):
    for domain in ("frontend", "run_once"):
        assert await async_setup_component(hass, domain, {})
    (url,) = hass.data[DATA_EXTRA_MODULE_URL].urls
    client = await hass_client()
    for path in (url, url.replace("run-once-card.js", "strings/es.js")):
        response = await client.get(path)
        assert (response.status, response.content_type) == (200, "text/javascript")
