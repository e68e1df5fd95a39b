"""Works out what a call or a step is going to do to each of its targets."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import probatio

from homeassistant.const import ENTITY_MATCH_ALL, STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv, entity_registry as er
from homeassistant.helpers.service import async_prepare_call_from_config
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.typing import ConfigType, TemplateVarsType

from ...core.catalog.aims import Aim
from .call_kinds import TARGET_FIELDS, action_of_device, device_of, scene_states
from .call_targets import FOR_ANY_DOMAIN, members_of, takes_entities

SETS = TARGET_FIELDS - {"entity_id", "metadata"}
# The call with which a scene brings about a state, where that is not `turn_on`.
_FOR_STATE = {
    "off": "turn_off",
    "locked": "lock",
    "unlocked": "unlock",
    "unlocking": "unlock",
    "disarmed": "alarm_disarm",
    "lock open": "open",
    "lock opening": "open",
    "cover open": "open_cover",
    "cover opening": "open_cover",
    "cover closed": "close_cover",
    "valve open": "open_valve",
    "valve closed": "close_valve",
}


def aim_at(hass: HomeAssistant, entity_id: str, action: str, data: Any) -> Aim:
    """Return the aim of a call for one entity."""
    device = device_of(hass, entity_id)
    if action in FOR_ANY_DOMAIN:
        action = f"{entity_id.partition('.')[0]}.{action.partition('.')[2]}"
    device_class = device.attributes.get("device_class")
    there = device.state != STATE_UNAVAILABLE
    return Aim(action, data, entity_id, device_class, there, device)


def _entity_ids(hass: HomeAssistant, action: str, data: Mapping[str, Any]) -> list[str]:
    domain = action.partition(".")[0]
    given = data.get("entity_id") or []
    if given == ENTITY_MATCH_ALL:
        return hass.states.async_entity_ids(domain)
    named = []
    with suppress(probatio.Invalid, TypeError):
        named = cv.entity_ids(given)
    if not SETS.isdisjoint(data) and takes_entities(hass, action):
        selection = TargetSelection({**data, "entity_id": named})
        selected = async_extract_referenced_entity_ids(hass, selection)
        named = named + sorted(selected.indirectly_referenced)
    # A script or a request may name an entity, and do nothing to that entity.
    prefix = "" if action in FOR_ANY_DOMAIN else f"{domain}."
    return [entity_id for entity_id in named if entity_id.startswith(prefix)]


def may_have_aims(action: str, data: Mapping[str, Any]) -> bool:
    """Whether a call is addressed to anything. Many calls, such as claims, are not."""
    return action == "scene.apply" or not TARGET_FIELDS.isdisjoint(data)


def names_its_entities(action: str, data: Mapping[str, Any]) -> bool:
    """Whether a call's targets stay the same, as those of an area do not."""
    given = data.get("entity_id")
    is_scene = "scene." in f"{action} {given}".lower()
    return SETS.isdisjoint(data) and given != ENTITY_MATCH_ALL and not is_scene


def _aims_of_scene(hass: HomeAssistant, states: Mapping[str, Any]) -> Iterator[Aim]:
    for entity_id, wanted in states.items():
        domain = entity_id.partition(".")[0]
        state = wanted.get("state") if isinstance(wanted, Mapping) else wanted
        state = "off" if state is False else getattr(state, "state", state)
        name = _FOR_STATE.get(f"{domain} {state}") or _FOR_STATE.get(str(state))
        yield aim_at(hass, entity_id, f"{domain}.{name or 'turn_on'}", {})


def aims_of_call(
    hass: HomeAssistant, action: str, data: Mapping[str, Any], *, members: bool = False
) -> list[Aim]:
    """Return a call's aim for each entity. With `members`, a group is taken apart."""
    if action == "scene.apply":
        return list(_aims_of_scene(hass, data.get("entities") or {}))
    aims: list[Aim] = []
    entity_ids = _entity_ids(hass, action, data)
    rest = {name: value for name, value in data.items() if name not in TARGET_FIELDS}
    for entity_id in entity_ids:
        if entity_id.startswith("scene.") and (states := scene_states(hass, entity_id)):
            aims += _aims_of_scene(hass, states)
        else:
            inner = sorted(members_of(hass, [entity_id])) if members else [entity_id]
            aims += (aim_at(hass, member, action, rest) for member in inner)
    return aims


def call_of_step(
    hass: HomeAssistant, config: ConfigType, variables: TemplateVarsType
) -> tuple[str, dict[str, Any]]:
    """Return the action and the data of a step's call, with its templates rendered."""
    if "scene" in config:
        return "scene.turn_on", {"entity_id": config["scene"]}
    if "device_id" in config:
        named = er.async_resolve_entity_id(
            er.async_get(hass), config.get("entity_id", "")
        )
        values = {"position": config["position"]} if "position" in config else {}
        return action_of_device(config), {"entity_id": named, **values}
    # The step will raise and report the same error.
    with suppress(HomeAssistantError, probatio.Invalid):
        if "event" not in config:
            params = async_prepare_call_from_config(hass, config, variables)
            data = {**params["service_data"], **(params["target"] or {})}
            return f"{params['domain']}.{params['service']}", data
    return "", {}
