"""The name by which people know a scope."""

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from .runs.config.entities import AUTOMATION, SCRIPT


@callback
def scope_name(hass: HomeAssistant, scope: str) -> str:
    """Return the present name of a scope's automation or script, or else the scope."""
    registry = er.async_get(hass)
    entity_id = registry.async_get_entity_id(AUTOMATION, AUTOMATION, scope)
    domain, _, key = scope.partition(".")
    if entity_id is None and domain == SCRIPT:
        entity_id = registry.async_get_entity_id(SCRIPT, SCRIPT, key)
    elif entity_id is None and domain == AUTOMATION:
        # An automation with no id has its entity id for a scope.
        entity_id = scope
    state = hass.states.get(entity_id) if entity_id else None
    return state.name if state else scope
