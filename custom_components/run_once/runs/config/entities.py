"""Automation and script entities, and the scripts inside them."""

from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.script import Script

from ...core.model.origin import Origin

AUTOMATION = "automation"
SCRIPT = "script"


def is_runner(entity_id: str) -> bool:
    """Whether an entity id is that of an automation or script."""
    return entity_id.startswith((f"{AUTOMATION}.", f"{SCRIPT}."))


def all_entities(hass: HomeAssistant, domain: str) -> list[Entity]:
    """Return the automations or the scripts."""
    component = hass.data.get(DATA_INSTANCES, {}).get(domain)
    return list(component.entities) if component else []


def entities_named_in(script: Script) -> list[str]:
    """Return the entities that a script names. Home Assistant lists templates too."""
    return [name for name in script.referenced_entities if isinstance(name, str)]


def with_entity_id(hass: HomeAssistant, entity_id: str) -> Entity | None:
    """Return the entity object behind a state, such as an automation or a script."""
    component = hass.data.get(DATA_INSTANCES, {}).get(entity_id.partition(".")[0])
    return component.get_entity(entity_id) if component else None


def with_item_id(hass: HomeAssistant, domain: str, item_id: str) -> Entity | None:
    """Return an automation by its id or a script by its key, whatever its name."""
    entity_id = er.async_get(hass).async_get_entity_id(domain, domain, item_id)
    return with_entity_id(hass, entity_id) if entity_id else None


def entity_of(hass: HomeAssistant, origin: Origin) -> Entity | None:
    """Return the current version of the automation or script that made a claim."""
    if origin.item_id is None:
        return with_entity_id(hass, origin.entity_id)
    return with_item_id(hass, origin.domain, origin.item_id)


def origin_of(entity: Entity) -> Origin:
    """Return the origin that names an automation or script, and none of its runs."""
    domain = entity.entity_id.partition(".")[0]
    return Origin(domain=domain, item_id=entity.unique_id, entity_id=entity.entity_id)


def scope_of_entity(entity: Entity) -> str:
    """Return the scope of an automation's or script's keys, which a rename keeps."""
    if not entity.entity_id.startswith(f"{AUTOMATION}."):
        # A script's key could equal an automation's id.
        return f"script.{entity.unique_id}"
    return entity.unique_id or entity.entity_id


def is_off(entity: Any) -> bool:
    """Return whether an entity is an automation that is switched off."""
    return entity.entity_id.startswith(f"{AUTOMATION}.") and not entity.is_on


def was_deleted(entity: Entity) -> bool:
    """Return whether an automation or script was deleted.

    An entity that only fails to load keeps its registry entry.
    """
    if (item_id := entity.unique_id) is None:
        return False
    domain = entity.entity_id.partition(".")[0]
    registry = er.async_get(entity.hass)
    return registry.async_get_entity_id(domain, domain, item_id) is None


def script_of(entity: Any) -> Script | None:
    """Return the script that an entity runs; none if its configuration is invalid."""
    script = getattr(entity, "action_script", None) or getattr(entity, "script", None)
    return script if isinstance(script, Script) else None


class UnknownInternalsError(Exception):
    """This Home Assistant keeps its runs in a way that Run Once does not know."""


def owner_of(script: Script) -> Entity | None:
    """Return the automation or script entity that runs a script, if any does."""
    if script.domain not in (AUTOMATION, SCRIPT):
        return None
    entity = getattr(script.change_listener, "__self__", None)
    if not isinstance(entity, Entity) or script_of(entity) is not script:
        raise UnknownInternalsError(f"the {script.domain} {script.name} has no entity")
    return entity


def trace_key(domain: str, item_id: str | None) -> str:
    """Return the name under which Home Assistant traces and debugs an entity."""
    return f"{domain}.{item_id}"
