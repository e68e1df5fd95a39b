"""The name by which people know a scope, and the scope that people mean by a name."""

from collections.abc import Collection, Mapping

from homeassistant.core import HomeAssistant, callback, valid_entity_id
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity

from .const import DOMAIN
from .last_names import DATA_LAST_NAMES
from .runs.config.entities import (
    AUTOMATION,
    SCRIPT,
    all_entities,
    scope_of_entity,
    script_of,
)
from .runs.config.plan import plan_of
from .runs.config.steps import config_at

# The scope of a caller that is no automation or script, and names none.
DEFAULT_SCOPE = "default"


@callback
def scope_name(hass: HomeAssistant, scope: str) -> str:
    """Return the latest name of a scope's automation or script, or else the scope."""
    registry = er.async_get(hass)
    entity_id = registry.async_get_entity_id(AUTOMATION, AUTOMATION, scope)
    domain, _, key = scope.partition(".")
    if entity_id is None and domain == SCRIPT:
        entity_id = registry.async_get_entity_id(SCRIPT, SCRIPT, key)
    elif entity_id is None and domain == AUTOMATION:
        # An automation with no id has its entity id for a scope.
        entity_id = scope
    state = hass.states.get(entity_id) if entity_id else None
    return state.name if state else hass.data.get(DATA_LAST_NAMES, {}).get(scope, scope)


@callback
def resolve_scope(hass: HomeAssistant, written: str) -> str:
    """Return the one scope that a text means, or raise an error that says why not."""
    meant = scopes_meant(hass, written)
    if len(meant) == 1:
        return meant[0]
    raise ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key="ambiguous_scope" if meant else "unknown_scope",
        translation_placeholders={"scope": written, "scopes": ", ".join(meant)},
    )


@callback
def scopes_meant(hass: HomeAssistant, written: str) -> list[str]:
    """Return the scopes that a scope, an entity id or a name can mean.

    A text that names no automation or script is a scope of the user's own, which may
    not have been used yet. Only the entity id of a missing one means nothing.
    """
    written = written.strip()
    entities = [*all_entities(hass, AUTOMATION), *all_entities(hass, SCRIPT)]
    used = [(entity, _scopes_used_by(entity)) for entity in entities]
    if written == DEFAULT_SCOPE or any(written in scopes for _, scopes in used):
        return [written]
    wanted = _comparable(written)
    by_id = [scopes for entity, scopes in used if entity.entity_id == wanted]
    if not by_id and written in map(scope_of_entity, entities):
        return [written]
    found = by_id or [
        scopes for entity, scopes in used if _shown_name(hass, entity) == wanted
    ]
    domain = wanted.partition(".")[0]
    if found or (valid_entity_id(wanted) and domain in (AUTOMATION, SCRIPT)):
        return sorted({scope for scopes in found for scope in scopes})
    return [written]


def _comparable(text: str) -> str:
    return " ".join(text.split()).casefold()


def _shown_name(hass: HomeAssistant, entity: Entity) -> str | None:
    state = hass.states.get(entity.entity_id)
    return _comparable(state.name) if state else None


def _scopes_used_by(entity: Entity) -> Collection[str]:
    """Return the scopes that an automation's or script's claims name, or its own."""
    own, script = scope_of_entity(entity), script_of(entity)
    if script is None:
        return {own}
    plan, scopes = plan_of(script), set()
    for path in (*plan.claims, *plan.imports):
        data = config_at(script.sequence, path).get("data")
        # What a template names is known only when the step runs.
        named = data.get("scope") if isinstance(data, Mapping) else None
        scopes.add((isinstance(named, str) and named.strip()) or own)
    return scopes or {own}
