"""The websocket commands behind the panel and the card."""

from homeassistant.components import websocket_api
from homeassistant.core import HomeAssistant, callback

from . import (
    alerts,
    automations,
    breakers,
    findings,
    history,
    house,
    letters,
    settings,
    status,
    waiting,
)
from .commands import admin_handler

ADMIN_COMMANDS = (
    *alerts.COMMANDS,
    *automations.COMMANDS,
    *breakers.COMMANDS,
    *findings.COMMANDS,
    *history.COMMANDS,
    *house.COMMANDS,
    *letters.COMMANDS,
    *settings.COMMANDS,
    *waiting.COMMANDS,
)


@callback
def async_setup_websocket(hass: HomeAssistant) -> None:
    """Register the commands. All but the status are for administrators only."""
    websocket_api.async_register_command(hass, status.subscribe)
    for command in ADMIN_COMMANDS:
        websocket_api.async_register_command(hass, admin_handler(command))
