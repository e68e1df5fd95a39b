"""Tells the kind of a step or a call, from the table and from what is set up."""

from collections.abc import Mapping
from typing import Any

from homeassistant.core import HomeAssistant, Service, SupportsResponse
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.typing import ConfigType

from ...core.catalog.kinds import Kind, kind_of, strictest

# The device actions that are not named as the action that they call.
_DEVICE_ACTIONS = {
    "alarm_control_panel.arm_away": "alarm_control_panel.alarm_arm_away",
    "alarm_control_panel.arm_home": "alarm_control_panel.alarm_arm_home",
    "alarm_control_panel.arm_night": "alarm_control_panel.alarm_arm_night",
    "alarm_control_panel.disarm": "alarm_control_panel.alarm_disarm",
    "cover.close": "cover.close_cover",
    "cover.open": "cover.open_cover",
    "cover.set_position": "cover.set_cover_position",
    "valve.close": "valve.close_valve",
}
_CALL_DATA = ("data", "data_template", "target")


def service_of(hass: HomeAssistant, action: str) -> Service | None:
    """Return the registered service of an action."""
    domain, _, name = action.partition(".")
    return hass.services.async_services_internal().get(domain, {}).get(name)


def entity_of(hass: HomeAssistant, entity_id: str) -> Entity | None:
    """Return the entity object behind a state, if there is any."""
    component = hass.data.get(DATA_INSTANCES, {}).get(entity_id.partition(".")[0])
    return component.get_entity(entity_id) if component else None


def is_response_only(hass: HomeAssistant, action: str) -> bool:
    """Return whether an action cannot be called without taking its response."""
    service = service_of(hass, action)
    return service is not None and service.supports_response is SupportsResponse.ONLY


def kind_of_call(hass: HomeAssistant, action: str, data: Mapping[str, Any]) -> Kind:
    """Return the kind of a call, ignoring any nested calls."""
    return kind_of(action, data, response_only=is_response_only(hass, action))


def scene_states(hass: HomeAssistant, entity_id: str) -> dict[str, str] | None:
    """Return the states in a scene, unless a hub or a device holds the scene."""
    config = getattr(entity_of(hass, entity_id), "scene_config", None)
    return config and {name: state.state for name, state in config.states.items()}


def _kind_of_scenes(hass: HomeAssistant, entity_ids: Any) -> Kind:
    kinds = [Kind.SETTING]
    for scene in entity_ids if isinstance(entity_ids, list) else [entity_ids]:
        states = scene_states(hass, scene) if isinstance(scene, str) else None
        if states is None:
            return Kind.ONCE
        for entity_id, state in states.items():
            verb = "lock" if state == "locked" else f"turn_{state}"
            kinds.append(kind_of(f"{entity_id.partition('.')[0]}.{verb}", {}))
    return strictest(*kinds)


def action_of_device(config: ConfigType) -> str:
    """Return the action that a device step calls."""
    action = f"{config['domain']}.{config.get('type')}"
    return _DEVICE_ACTIONS.get(action, action)


def kind_of_step(hass: HomeAssistant, config: ConfigType) -> Kind:
    """Return the kind of a call, device, scene or event step that has not yet run."""
    if "scene" in config:
        return _kind_of_scenes(hass, config["scene"])
    if "device_id" in config:
        return kind_of(action_of_device(config), config)
    action = config.get("action", "")
    parts = [config[name] for name in _CALL_DATA if name in config]
    if not isinstance(action, str):
        return Kind.ONCE
    data = {"entity_id": config["entity_id"]} if "entity_id" in config else {}
    for part in parts:
        if not isinstance(part, dict):
            # A template, which may give any field.
            return Kind.ONCE
        data |= part
    if action == "scene.turn_on" and data.keys() <= {"entity_id", "transition"}:
        return _kind_of_scenes(hass, data.get("entity_id"))
    return kind_of_call(hass, action, data)
