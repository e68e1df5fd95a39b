"""Which automations and scripts are protected by the label, or as if they had it."""

from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity

from ...const import CONF_LABEL, DEFAULT_LABEL, DOMAIN
from .entities import SCRIPT, entities_named_in, script_of, with_entity_id, with_item_id
from .plan import plan_of
from .steps import action_of, walk

# What `run_once.protect` has stored with an entity.
type Settings = Mapping[str, Any]

KEY_SETTINGS = frozenset({"key", "period", "window"})
# A script with any of these settings has its own operations, whoever the caller is.
REFUSING_SETTINGS = KEY_SETTINGS | {"cooldown"}
# These triggers repeat an event until the event's claim has been stored.
_PROTECTING = (f"{DOMAIN}.webhook", f"{DOMAIN}.file")


def label_id(hass: HomeAssistant) -> str:
    """Return the id of the label that protects."""
    entries = hass.config_entries.async_entries(DOMAIN)
    return (
        str(entries[0].options.get(CONF_LABEL, DEFAULT_LABEL))
        if entries
        else DEFAULT_LABEL
    )


def is_labelled(hass: HomeAssistant, entry: er.RegistryEntry) -> bool:
    """Whether an automation or script has the label that protects."""
    return bool(entry.labels) and label_id(hass) in entry.labels


@callback
def had_label(hass: HomeAssistant, update: er.EventEntityRegistryUpdatedData) -> bool:
    """Whether an update changed the labels of an entity that had our label."""
    before = update["changes"].get("labels", ()) if update["action"] == "update" else ()
    return label_id(hass) in before


def label_settings(entity: Entity) -> Settings | None:
    """Return the settings of an entity's label, or None if nothing protects it."""
    # The entity may hear of a new label after we do.
    entry = er.async_get(entity.hass).async_get(entity.entity_id)
    if entry is not None and is_labelled(entity.hass, entry):
        return entry.options.get(DOMAIN, {})
    return {} if has_protecting_trigger(entity) and not _claims(entity, set()) else None


def has_protecting_trigger(entity: Entity) -> bool:
    """Whether an automation has a trigger that protects runs without a claim step."""
    return any(
        trigger["platform"] in _PROTECTING and trigger.get("enabled") is not False
        for trigger in getattr(entity, "_trigger_config", ())
    )


def _claims(entity: Entity, seen: set[str]) -> bool:
    """Whether an entity, or a script that the entity calls, claims a key."""
    if entity.entity_id in seen or (script := script_of(entity)) is None:
        return False
    seen.add(entity.entity_id)
    return bool(plan_of(script).claims) or any(
        not KEY_SETTINGS.isdisjoint(label_settings(called) or ())
        or _claims(called, seen)
        for called in _called_scripts(entity)
    )


def _called_scripts(entity: Entity) -> Iterator[Entity]:
    hass, script = entity.hass, script_of(entity)
    assert script is not None
    prefix = f"{SCRIPT}."
    actions = (action_of(step) or "" for _, step in walk(script.sequence))
    # A script's action keeps its name when its entity is renamed.
    by_action = (
        with_item_id(hass, SCRIPT, action.removeprefix(prefix))
        for action in actions
        if action.startswith(prefix)
    )
    by_target = (
        with_entity_id(hass, entity_id)
        for entity_id in entities_named_in(script)
        if entity_id.startswith(prefix)
    )
    return filter(None, (*by_action, *by_target))
