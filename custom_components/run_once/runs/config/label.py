"""Which automations and scripts are protected by the label, or as if they had it."""

from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity

from ...const import DOMAIN, LABEL
from .entities import SCRIPT, script_of, with_entity_id, with_item_id
from .plan import plan_of
from .steps import action_of, walk

# What `run_once.protect` has stored with an entity.
type Settings = Mapping[str, Any]

# A script that is given one of these has operations of its own, whoever calls it.
KEY_SETTINGS = frozenset({"key", "period", "window"})
# These triggers bring an event again and again until a claim has been stored for it.
_PROTECTING = (f"{DOMAIN}.webhook", f"{DOMAIN}.file")


def label_settings(entity: Entity) -> Settings | None:
    """Return the settings of an entity's label; none if nothing acts as one."""
    # The entity may hear of a new label after we do.
    entry = er.async_get(entity.hass).async_get(entity.entity_id)
    if entry is not None and LABEL in entry.labels:
        return entry.options.get(DOMAIN, {})
    return {} if has_protecting_trigger(entity) and not _claims(entity, set()) else None


def has_protecting_trigger(entity: Entity) -> bool:
    """Whether an automation has a trigger that protects it unless it claims."""
    return any(
        it["platform"] in _PROTECTING and it.get("enabled") is not False
        for it in getattr(entity, "_trigger_config", ())
    )


def _claims(entity: Entity, seen: set[str]) -> bool:
    """Whether a step of an entity, or a script that it calls, claims a key itself."""
    if entity.entity_id in seen or (script := script_of(entity)) is None:
        return False
    seen.add(entity.entity_id)
    return bool(plan_of(script).claims) or any(
        not KEY_SETTINGS.isdisjoint(label_settings(it) or ()) or _claims(it, seen)
        for it in _called_scripts(entity)
    )


def _called_scripts(entity: Entity) -> Iterator[Entity]:
    hass, script = entity.hass, script_of(entity)
    assert script is not None
    prefix = f"{SCRIPT}."
    actions = (action_of(step) or "" for _, step in walk(script.sequence))
    # A script's action keeps its name when its entity is renamed.
    by_action = (
        with_item_id(hass, SCRIPT, it.removeprefix(prefix))
        for it in actions
        if it.startswith(prefix)
    )
    by_target = (
        with_entity_id(hass, it)
        for it in script.referenced_entities
        if it.startswith(prefix)
    )
    return filter(None, (*by_action, *by_target))
