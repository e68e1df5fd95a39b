"""Tells the kind of a step or a call, from the table and from what is set up."""

from collections.abc import Iterable, Mapping
from typing import Any

import probatio

from homeassistant.const import (
    ENTITY_MATCH_ALL,
    ENTITY_MATCH_NONE,
    STATE_UNAVAILABLE,
    EntityCategory,
)
from homeassistant.core import HomeAssistant, Service, SupportsResponse
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv, entity_registry as er
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.template import is_complex, render_complex
from homeassistant.helpers.typing import ConfigType, TemplateVarsType

from ...core.catalog.kinds import Device, Kind, kind_of, may_be_setting, strictest
from ..config.entities import with_entity_id

TARGET_FIELDS = frozenset(
    {"entity_id", "device_id", "area_id", "floor_id", "label_id", "exclude", "metadata"}
)
# The device actions that are not named as the action that they call.
_DEVICE_ACTIONS = {
    "alarm_control_panel.arm_away": "alarm_control_panel.alarm_arm_away",
    "alarm_control_panel.arm_home": "alarm_control_panel.alarm_arm_home",
    "alarm_control_panel.arm_night": "alarm_control_panel.alarm_arm_night",
    "alarm_control_panel.arm_vacation": "alarm_control_panel.alarm_arm_vacation",
    "alarm_control_panel.disarm": "alarm_control_panel.alarm_disarm",
    "cover.close": "cover.close_cover",
    "cover.open": "cover.open_cover",
    "cover.set_position": "cover.set_cover_position",
    "cover.set_tilt_position": "cover.set_cover_tilt_position",
    "valve.close": "valve.close_valve",
}
# The states that a scene brings about with calls of a known kind.
_VERBS = {"on": "turn_on", "off": "turn_off", "locked": "lock"}
_VALUES = ("number", "select")
CALL_DATA = ("data", "data_template", "target")


def service_of(hass: HomeAssistant, action: str) -> Service | None:
    """Return the registered service of an action."""
    domain, _, name = action.partition(".")
    return hass.services.async_services_internal().get(domain, {}).get(name)


def is_response_only(hass: HomeAssistant, action: str) -> bool:
    """Return whether an action cannot be called without taking its response."""
    service = service_of(hass, action)
    return service is not None and service.supports_response is SupportsResponse.ONLY


def platform_of(hass: HomeAssistant, entity_id: str) -> str | None:
    """Return the integration that provides an entity, loaded or not."""
    if (entity := with_entity_id(hass, entity_id)) and entity.platform:
        return entity.platform.platform_name
    entry = er.async_get(hass).async_get(entity_id)
    return entry.platform if entry else None


def device_of(hass: HomeAssistant, entity_id: str) -> Device:
    """Return the facts about an entity on which the kind of a call depends."""
    platform = platform_of(hass, entity_id)
    if (state := hass.states.get(entity_id)) is None:
        return Device(platform, STATE_UNAVAILABLE, {})
    # Only a number's or a select's kind depends on this, and every call comes here.
    entity = with_entity_id(hass, entity_id) if state.domain in _VALUES else None
    is_config = entity is not None and entity.entity_category is EntityCategory.CONFIG
    return Device(platform, state.state, state.attributes, is_config=is_config)


def kind_of_call(hass: HomeAssistant, action: str, data: Mapping[str, Any]) -> Kind:
    """Return the kind of a call, ignoring its targets and any nested calls."""
    return kind_of(action, data, response_only=is_response_only(hass, action))


def kind_for_entities(
    hass: HomeAssistant, action: str, data: Mapping[str, Any], entity_ids: Iterable[str]
) -> Kind:
    """Return the kind of a call, by the entities that its groups and scenes reach."""
    left, kinds = [(entity_id, action) for entity_id in entity_ids], [Kind.SETTING]
    for entity_id, asked in left:
        domain, _, name = asked.partition(".")
        own_domain = entity_id.partition(".")[0]
        own = f"{own_domain}.{name}"
        if domain not in (own_domain, "homeassistant") and own_domain != "group":
            continue
        device = device_of(hass, entity_id)
        if (inner := _passed_on(hass, entity_id, asked, device)) is not None:
            left += [call for call in inner if call not in left]
        elif hass.services.has_service(own_domain, name) or domain == own_domain:
            kinds.append(kind_of(own, data, device))
    return strictest(*kinds)


def _passed_on(
    hass: HomeAssistant, entity_id: str, action: str, device: Device
) -> list[tuple[str, str]] | None:
    """Return the entities and actions that an entity makes of a call, if it relays."""
    if device.platform == "group" or entity_id.startswith("group."):
        # A group that is unavailable does not list its members.
        members = device.attributes.get("entity_id", ())
        return [(member, action) for member in members] or None
    if device.platform == "switch_as_x":
        entry = er.async_get(hass).async_get(entity_id)
        options = entry.options.get("switch_as_x") if entry else None
        wrapped = options.get("entity_id") if options else None
        name = "turn_off" if action.endswith(".turn_off") else "turn_on"
        return [(wrapped, f"switch.{name}")] if wrapped else None
    if entity_id.startswith("scene.") and (states := scene_states(hass, entity_id)):
        return [
            (member, f"{member.partition('.')[0]}.{_VERBS.get(state, 'unknown')}")
            for member, state in states.items()
        ]
    return None


def scene_states(hass: HomeAssistant, entity_id: str) -> dict[str, str] | None:
    """Return the states in a scene, unless a hub or a device holds the scene."""
    config = getattr(with_entity_id(hass, entity_id), "scene_config", None)
    return config and {name: state.state for name, state in config.states.items()}


def action_of_device(config: ConfigType) -> str:
    """Return the action that a device step calls."""
    action = f"{config['domain']}.{config.get('type')}"
    return _DEVICE_ACTIONS.get(action, action)


def kind_of_step(
    hass: HomeAssistant, config: ConfigType, variables: TemplateVarsType = None
) -> Kind:
    """Return the kind of a call, device, scene or event step that has not yet run.

    What cannot be known yet counts as a once call, which is written before it begins.
    """
    if "scene" in config:
        return kind_for_entities(hass, "scene.turn_on", {}, [config["scene"]])
    if "device_id" in config:
        action, data = action_of_device(config), dict(config)
        del data["device_id"]
    else:
        action = config.get("action", "")
        parts = [config[name] for name in CALL_DATA if name in config]
        # A template may give any action, or any field.
        if not (isinstance(action, str) and all(isinstance(it, dict) for it in parts)):
            return Kind.ONCE
        data = {"entity_id": config["entity_id"]} if "entity_id" in config else {}
        for part in parts:
            data |= part
    if not may_be_setting(action) or TARGET_FIELDS.isdisjoint(data):
        return kind_of_call(hass, action, data)
    try:
        entity_ids = _entities_of(hass, action, data, variables)
    except HomeAssistantError, probatio.Invalid, TypeError:
        return Kind.ONCE
    return kind_for_entities(hass, action, data, entity_ids)


def _entities_of(
    hass: HomeAssistant, action: str, data: ConfigType, variables: TemplateVarsType
) -> Iterable[str]:
    """Return the entities that a step addresses. Only its targets are rendered."""
    target = {name: data[name] for name in TARGET_FIELDS & data.keys()}
    if is_complex(target):
        if variables is None:
            raise HomeAssistantError("The step's variables are not known")
        target = render_complex(target, variables)
    given = target.pop("entity_id", [])
    # The general check tries a list as a word first, which is slow.
    check = (
        cv.entity_ids_or_uuids
        if isinstance(given, list)
        else cv.comp_entity_ids_or_uuids
    )
    if (named := check(given)) in (ENTITY_MATCH_ALL, ENTITY_MATCH_NONE):
        domain = action.partition(".")[0]
        named = (
            hass.states.async_entity_ids(domain) if named == ENTITY_MATCH_ALL else []
        )
    named = er.async_validate_entity_ids(er.async_get(hass), named)
    if not target:
        return named
    selection = TargetSelection({**target, "entity_id": named})
    selected = async_extract_referenced_entity_ids(hass, selection)
    return selected.referenced | selected.indirectly_referenced
