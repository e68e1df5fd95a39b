"""Follows the context of a fallback through the automations that the fallback starts.

A context names only its parent, so a longer chain has to be remembered as it grows.
"""

from typing import Any

from homeassistant.core import Context, Event, HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ...const import DOMAIN
from ...core.rules.fallbacks import is_marked

# By the id of a run's context: the id of the fallback's context that led to the run.
_DATA_CAUSES: HassKey[dict[str, str]] = HassKey(f"{DOMAIN}_causes")
_MAX_RUNS = 1000


@callback
def async_follow_fallbacks(hass: HomeAssistant) -> None:
    """From now on, remember the runs of automations that a fallback leads to."""
    causes = hass.data[_DATA_CAUSES] = LimitedSizeDict(size_limit=_MAX_RUNS)

    @callback
    def note(event: Event[Any]) -> None:
        if is_marked(cause := cause_of(hass, event.context)):
            causes[event.context.id] = cause

    hass.bus.async_listen("automation_triggered", note)


def cause_of(hass: HomeAssistant, context: Context) -> str:
    """Return the id of the context that started a run, or of a fallback before that."""
    # Two runs that one event started have the same parent.
    cause = context.parent_id or context.id
    return hass.data[_DATA_CAUSES].get(cause, cause)
