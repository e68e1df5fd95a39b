"""The actions: a file for each family."""

from homeassistant.core import HomeAssistant, callback

from . import breakers, claim, keys, letters, records, request, verify
from .registry import register

ACTIONS = (
    *claim.ACTIONS,
    *records.ACTIONS,
    *verify.ACTIONS,
    *request.ACTIONS,
    *keys.ACTIONS,
    *letters.ACTIONS,
    *breakers.ACTIONS,
)


@callback
def async_setup_actions(hass: HomeAssistant) -> None:
    """Register every action."""
    for action in ACTIONS:
        register(hass, action)
