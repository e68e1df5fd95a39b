"""Reads from an automation's triggers what they add to the policy of a run."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from homeassistant.helpers import config_validation as cv, entity_registry as er
from homeassistant.helpers.entity import Entity

from ..core.catalog.lateness import DANGERS, is_timed
from ..core.model.records import Policy
from ..runs.config.template_reader import read_templates
from ..runs.config.trigger_config import ConfiguredTrigger, configured_triggers

# The newer triggers, and the types of device triggers, that say a danger has begun.
_DANGER_BEGINS = (
    *("moisture.detected", "air_quality.smoke_detected", "air_quality.gas_detected"),
    *("air_quality.co_detected", "moist", "smoke", "gas", "co"),
)


def _entity_ids(trigger: ConfiguredTrigger) -> list[str]:
    """Return the entities that a trigger names, also inside a template."""
    named = cv.ensure_list(trigger.options.get("entity_id"))
    named += read_templates(trigger.options.get("value_template")).strings
    registry = er.async_get(trigger.hass)
    found = (er.async_resolve_entity_id(registry, str(it)) for it in named)
    return [it for it in found if it and trigger.hass.states.get(it)]


def _emergencies(trigger: ConfiguredTrigger, entity_id: str) -> set[bool]:
    """Return whether an entity's change starts an emergency: yes, no, or either."""
    options: dict[str, Any] = trigger.options
    if trigger.platform in _DANGER_BEGINS or options.get("type") in _DANGER_BEGINS:
        return {True}
    state = trigger.hass.states.get(entity_id)
    warns = state is not None and state.attributes.get("device_class") in DANGERS
    if not (warns and entity_id.startswith("binary_sensor.")):
        return {False}
    if trigger.platform not in ("state", "template"):
        return {False}
    ends = set(cv.ensure_list(options.get("to")) or ("on", "off"))
    ends -= set(cv.ensure_list(options.get("not_to")))
    if cv.ensure_list(options.get("from")) == ["on"]:
        ends.discard("on")
    return {end == "on" for end in ends} or {False}


def _starts(entity: Entity) -> Iterator[tuple[bool, bool]]:
    """Yield for each way to start whether it is timed, and whether an emergency."""
    for trigger in configured_triggers(entity):
        options = trigger.options
        for entity_id in _entity_ids(trigger) or [""]:
            kinds = [trigger.platform, entity_id]
            kinds += (getattr(it, "template", it) for it in _event_types(trigger))
            timed = bool(options.get("for")) or is_timed(*kinds)
            for emergency in _emergencies(trigger, entity_id):
                yield timed, emergency


def _event_types(trigger: ConfiguredTrigger) -> list[Any]:
    return cv.ensure_list(trigger.options.get("event_type"))


def policies_by_start(entity: Entity, policy: Policy, catch_up: float) -> list[Policy]:
    """Return a policy for each way in which a run can start. A script has one."""
    is_automation = entity.entity_id.startswith("automation.")
    starts = set(_starts(entity)) if is_automation else set()
    return [
        replace(policy, catch_up=catch_up if timed else 0, emergency=emergency)
        for timed, emergency in starts or {(False, False)}
    ]
