"""Works out, as a call begins, whom it will reach and which integrations serve it."""

from collections.abc import Iterable
from typing import Any

import probatio

from homeassistant.const import ENTITY_MATCH_ALL, STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant, Service, State
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv, entity_registry as er
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.service import async_prepare_call_from_config
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.template import is_complex
from homeassistant.helpers.typing import ConfigType, TemplateVarsType

from ...core.catalog.calls import Call, Target
from ...core.catalog.kinds import (
    Device,
    goal_for,
    kind_of,
    look_of,
    makes_one_request,
    may_be_setting,
    may_have_goal,
    needs_show_as,
    strictest,
)
from ..config.entities import with_entity_id
from .call_kinds import (
    TARGET_FIELDS,
    device_of,
    kind_for_entities,
    kind_of_call,
    platform_of,
    scene_states,
    service_of,
)

FOR_ANY_DOMAIN = frozenset(
    {"homeassistant.turn_on", "homeassistant.turn_off", "homeassistant.toggle"}
)
# Their entities do nothing but call other entities.
_RELAYS = frozenset({"group", "switch_as_x"})
# What these log is about their own states. Their actions are calls made in turn.
_SERVE_NOTHING = _RELAYS | {"homeassistant", "script", "template"}


def describe_call(
    hass: HomeAssistant, action: str, data: dict[str, Any], parent: Call | None
) -> tuple[Call, set[str]]:
    """Describe a call that is about to begin, and name the integrations involved."""
    call = Call(action, dict(data), kind_of_call(hass, action, data), parent)
    service = service_of(hass, action)
    assert service is not None
    if takes_entities(hass, action):
        serving = _add_targets(hass, call, service)
    else:
        call.one_request = makes_one_request(action, data)
        serving = {action.partition(".")[0], *_add_notifier(call, service)}
    if action in ("scene.apply", "scene.turn_on"):
        _add_scenes(hass, call)
    return call, serving - _SERVE_NOTHING


def takes_entities(hass: HomeAssistant, action: str) -> bool:
    """Return whether an action is addressed to entities."""
    schema = getattr(service_of(hass, action), "schema", None)
    return action in FOR_ANY_DOMAIN or (
        schema is not None and cv.is_entity_service_schema(schema)
    )


def targets_of_step(hass: HomeAssistant, config: ConfigType) -> list[Target]:
    """Return the entities that a step names for a call whose state shows its effect."""
    action = config.get("action")
    if not isinstance(action, str) or not may_have_goal(action) or is_complex(config):
        return []
    call = _call_of_step(hass, config, None)
    return call.targets if call else []


def members_of(hass: HomeAssistant, entity_ids: Iterable[str]) -> set[str]:
    """Return some entities, with the members of a group or a scene in its place."""
    left, seen, members = list(entity_ids), set(), set()
    for entity_id in left:
        if entity_id not in seen:
            seen.add(entity_id)
            state = hass.states.get(entity_id)
            inner = state.attributes.get("entity_id") if state else None
            passes_on = platform_of(hass, entity_id) in ("group", "homeassistant")
            if passes_on and isinstance(inner, list | tuple):
                left += inner
            else:
                members.add(entity_id)
    return members


def _call_of_step(
    hass: HomeAssistant, config: ConfigType, variables: TemplateVarsType
) -> Call | None:
    try:
        params = async_prepare_call_from_config(hass, config, variables)
        action = f"{params['domain']}.{params['service']}"
        if service_of(hass, action) is None:
            return None
        data = {**params["service_data"], **(params["target"] or {})}
        return describe_call(hass, action, data, None)[0]
    except HomeAssistantError, probatio.Invalid:
        # The step will raise and report the same error.
        return None


def _add_notifier(call: Call, service: Service) -> set[str]:
    """Return the integration behind a `notify` action, and count its recipients."""
    notifier = getattr(service.job.target, "__self__", None)
    if notifier is None or not call.action.startswith("notify."):
        return set()
    module = type(notifier).__module__.removeprefix("homeassistant.")
    integration = module.partition(".")[2].partition(".")[0]
    call.only_forwards = integration in _RELAYS
    recipients = getattr(notifier, "registered_targets", {})
    to_all = call.action.removeprefix("notify.") not in recipients
    if to_all and len(recipients) > 1 and not call.data.get("target"):
        call.one_request = False
    return {integration}


def _is_available(state: State | None) -> bool:
    return state is not None and state.state != STATE_UNAVAILABLE


def _add_scenes(hass: HomeAssistant, call: Call) -> None:
    """Note the scenes' members. Members already in the right state get no call."""
    members: list[str] = []
    if call.action == "scene.apply":
        members += call.data["entities"]
        call.only_forwards = True
    else:
        for target in call.targets:
            if (states := scene_states(hass, target.entity_id)) is not None:
                members += states
                call.relays.add(target.entity_id)
        call.only_forwards = len(call.relays) >= call.reached
    call.unnamed.update(members)
    states_now = [hass.states.get(member) for member in members]
    call.others_answered = any(map(_is_available, states_now))
    if not any(states_now):
        call.unreachable += members


def _add_targets(hass: HomeAssistant, call: Call, service: Service) -> set[str]:
    """Resolve the targets as Home Assistant will, and return their integrations."""
    domain = call.action.partition(".")[0]
    given = call.data.get("entity_id", [])
    # The general check tries a list as a word first, which is slow.
    given = (cv.entity_ids if isinstance(given, list) else cv.comp_entity_ids)(given)
    call.others_answered = to_all = given == ENTITY_MATCH_ALL
    entity_ids = hass.states.async_entity_ids(domain) if to_all else given
    selection = TargetSelection({**call.data, "entity_id": entity_ids})
    selected = async_extract_referenced_entity_ids(hass, selection)
    named = set() if to_all else selection.entity_ids
    call.unreachable += sorted(
        selected.missing_devices
        | selected.missing_areas
        | selected.missing_floors
        | selected.missing_labels
    )
    data = {
        name: value for name, value in call.data.items() if name not in TARGET_FIELDS
    }
    serving = set()
    forwarding = 0
    for entity_id in sorted(selected.referenced | selected.indirectly_referenced):
        state, device = hass.states.get(entity_id), device_of(hass, entity_id)
        platform = device.platform
        if not _can_take(hass, call.action, entity_id, platform):
            if entity_id in named:
                call.unreachable.append(entity_id)
            continue
        if entity_id not in named and not _has_features(service, state):
            continue
        if _is_unnamed(hass, call, entity_id, selection, named):
            call.unnamed.add(entity_id)
        if platform == "template":
            device = device._replace(is_transparent=_only_makes_calls(hass, entity_id))
        call.targets.append(_target(hass, call, entity_id, data, device))
        if not _is_available(state):
            continue
        if call.action in FOR_ANY_DOMAIN or platform in _RELAYS:
            call.relays.add(entity_id)
            forwarding += 1
        elif platform == "template":
            call.scripted.add(entity_id)
            forwarding += device.is_transparent
        else:
            serving.add(platform or domain)
    if call.targets:
        call.kind = strictest(*(target.kind for target in call.targets))
    call.only_forwards = forwarding == call.reached > 0
    call.one_request = serving == {"rest"} or makes_one_request(call.action, data)
    return serving


def _target(
    hass: HomeAssistant,
    call: Call,
    entity_id: str,
    data: dict[str, Any],
    device: Device,
) -> Target:
    state, action = hass.states.get(entity_id), call.action
    if not may_be_setting(action):
        kind = call.kind
    elif device.is_transparent and action not in FOR_ANY_DOMAIN:
        kind = kind_of(action, data, device)
    else:
        kind = kind_for_entities(hass, action, data, [entity_id])
    goal = goal_for(action, data, device)
    before = look_of(goal, device.state, device.attributes) if goal and state else None
    target = Target(entity_id, action, data, kind, goal, before, _is_available(state))
    target.device_class = device.attributes.get("device_class")
    target.changed_at = state.last_changed_timestamp if state else None
    target.needs_show_as = needs_show_as(action, device)
    return target


def _only_makes_calls(hass: HomeAssistant, entity_id: str) -> bool:
    """Return whether all that a template entity does will be seen as calls."""
    scripts = getattr(with_entity_id(hass, entity_id), "_action_scripts", None)
    if not scripts:
        return False
    return not any(_acts_unseen(script.sequence) for script in scripts.values())


def _acts_unseen(config: Any) -> bool:
    """Return whether steps may fire an event, or act on a device without a call."""
    if isinstance(config, list):
        return any(map(_acts_unseen, config))
    if not isinstance(config, dict):
        return False
    if "action" in config:
        return str(config["action"]).startswith(("script.", "automation."))
    return (
        "event" in config or "device_id" in config or _acts_unseen([*config.values()])
    )


def _can_take(
    hass: HomeAssistant, action: str, entity_id: str, platform: str | None
) -> bool:
    """Return whether an action is for an entity of this domain or integration."""
    domain, _, name = action.partition(".")
    own_domain = entity_id.partition(".")[0]
    if action in FOR_ANY_DOMAIN:
        return hass.services.has_service(own_domain, name)
    if domain == own_domain or domain in hass.data.get(DATA_INSTANCES, {}):
        return domain in (own_domain, platform)
    return platform in (domain, None)


def _has_features(service: Service, state: State | None) -> bool:
    """Return whether an entity supports an action. Others in an area are skipped."""
    required = getattr(service.job.target, "keywords", {}).get("required_features")
    if not required or state is None:
        return True
    supported = state.attributes.get("supported_features", 0)
    return any(supported & features == features for features in required)


def _is_unnamed(
    hass: HomeAssistant,
    call: Call,
    entity_id: str,
    selection: TargetSelection,
    named: set[str],
) -> bool:
    """Return whether the user addressed an entity only as part of a larger set."""
    if (parent := call.parent) is not None:
        if entity_id in parent.unnamed or parent.action in FOR_ANY_DOMAIN:
            return entity_id in parent.unnamed
        if any(
            passer in parent.unnamed or platform_of(hass, passer) == "group"
            for passer in parent.relays | parent.scripted
        ):
            return True
    if entity_id in named:
        return False
    entry = er.async_get(hass).async_get(entity_id)
    return entry is None or entry.device_id not in selection.device_ids
