"""Our own sentences, in Home Assistant's language."""

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.translation import async_get_cached_translations

from ..const import DOMAIN

_CATEGORY = "common"


@callback
def translate(hass: HomeAssistant, name: str, **placeholders: object) -> str:
    """Return a text. Home Assistant caches them at set-up and for a new language."""
    texts = async_get_cached_translations(hass, hass.config.language, _CATEGORY, DOMAIN)
    # For a moment after the language has changed, there are none.
    text = texts.get(f"component.{DOMAIN}.{_CATEGORY}.{name}", name)
    return text.format(**placeholders)
