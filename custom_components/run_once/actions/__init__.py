"""The actions: a file for each family."""

from homeassistant.core import HomeAssistant, callback

from . import (
    alerts,
    breakers,
    cancel,
    claim,
    debounce,
    diagnose,
    history,
    imports,
    keys,
    letters,
    protect,
    records,
    request,
    verify,
)
from .registry import register

ACTIONS = (
    *protect.ACTIONS,
    *claim.ACTIONS,
    *records.ACTIONS,
    *verify.ACTIONS,
    *request.ACTIONS,
    *keys.ACTIONS,
    *letters.ACTIONS,
    *cancel.ACTIONS,
    *history.ACTIONS,
    *breakers.ACTIONS,
    *debounce.ACTIONS,
    *imports.ACTIONS,
    *alerts.ACTIONS,
    *diagnose.ACTIONS,
)


@callback
def async_setup_actions(hass: HomeAssistant) -> None:
    """Register every action."""
    for action in ACTIONS:
        register(hass, action)
    alerts.async_setup_alerts(hass)
