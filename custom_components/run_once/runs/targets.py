"""Notice a call whose targets are not there, which Home Assistant only logs."""

from typing import Any

from homeassistant.const import ENTITY_MATCH_ALL, STATE_UNAVAILABLE
from homeassistant.core import DOMAIN as HOMEASSISTANT_DOMAIN, HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)

from ..core.failures import Cause, Doubt, Failure
from ..core.redaction import redact

_FORWARDED = frozenset({"turn_on", "turn_off", "toggle"})


def _acts_on_entities(hass: HomeAssistant, domain: str, service: str) -> bool:
    if domain == HOMEASSISTANT_DOMAIN:
        return service in _FORWARDED
    schema = hass.services.async_services_internal()[domain][service].schema
    return schema is not None and cv.is_entity_service_schema(schema)


def _is_there(hass: HomeAssistant, entity_id: str) -> bool:
    state = hass.states.get(entity_id)
    return state is not None and state.state != STATE_UNAVAILABLE


def _responds(hass: HomeAssistant, entity_id: str) -> bool:
    """Whether a call would reach it. A scene is available even if nothing in it is."""
    state = hass.states.get(entity_id)
    members = state and state.domain == "scene" and state.attributes.get("entity_id")
    return any(_is_there(hass, it) for it in members or [entity_id])


def check_targets(
    hass: HomeAssistant, domain: str, service: str, data: dict[str, Any]
) -> tuple[int, Failure | None]:
    """Return how many entities a call will reach, and the failure if it misses any."""
    if not _acts_on_entities(hass, domain, service):
        return 0, None
    if (named := data.get("entity_id")) is not None:
        data = {**data, "entity_id": cv.comp_entity_ids(named)}
    selection = TargetSelection(data)
    if not selection.has_any_target or ENTITY_MATCH_ALL in selection.entity_ids:
        return 0, None
    selected = async_extract_referenced_entity_ids(hass, selection)
    # An integration's own action may serve entities of any domain.
    prefix = f"{domain}." if domain in hass.data.get(DATA_INSTANCES, {}) else ""
    reached = {
        entity_id
        for entity_id in selected.referenced | selected.indirectly_referenced
        if entity_id.startswith(prefix) and _responds(hass, entity_id)
    }
    missed = (selected.referenced - reached).union(
        selected.missing_devices,
        selected.missing_areas,
        selected.missing_floors,
        selected.missing_labels,
    )
    if not reached and not missed:
        missed = {e for e in selected.indirectly_referenced if e.startswith(prefix)}
    if not missed:
        return len(reached), None
    error = (
        f"Missing or unavailable for {domain}.{service}: {', '.join(sorted(missed))}"
    )
    doubt = Doubt.PARTIAL if reached else Doubt.NONE
    return len(reached), Failure(redact(error), Cause.OUTAGE, doubt)
