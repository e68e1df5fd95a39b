"""Every private name of Home Assistant's that Run Once uses, for the probe to check."""

from annotationlib import Format, get_annotations
from collections.abc import Iterator
from inspect import isfunction
from operator import attrgetter
import sys
from typing import Any

# For a class, its attributes. For a function, its local variables.
INTERNALS = {
    "core:EventBus": "_event_queue",
    "helpers.script:Script": (
        "_runs _unloaded _max_exceeded _log _async_get_condition _async_get_if_data "
        "_async_get_choose_data _changed"
    ),
    "helpers.script:_ScriptRun": (
        "_hass _script _variables _context _step _action _stop _stopped _async_step "
        "_async_step_call_service"
    ),
    "helpers.script:_ScriptRun._async_step": "self continue_on_error",
    "helpers.script:_ScriptRun._async_step_call_service": "self params",
    "helpers.script_variables:ScriptRunVariables": (
        "_previous _local_data _parallel_data"
    ),
    "helpers.condition:ConditionsChecker": "_conditions",
    "helpers.trace:TraceElement": (
        "_error _result _timestamp _variables _child_key _child_run_id"
    ),
    "components.trace.models:ActionTrace": (
        "_trace _error _script_execution _timestamp_start _timestamp_finish"
    ),
    "helpers.trigger:EntityTriggerBase": "_target _primary_entities_only",
    "components.automation:AutomationEntity": (
        "_condition _variables _trigger_config _trigger_variables "
        "_async_trigger_if_enabled"
    ),
    "components.script:ScriptEntity": "_async_run",
    "components.sun.trigger:SunEventTrigger": (
        "_context _event _get_next_event _action_payload"
    ),
    "components.calendar.trigger:EventTrigger": "_options _event_type",
    "components.template.entity:AbstractTemplateEntity": "_action_scripts",
    "components.mqtt.sensor:MqttSensor": "_expire_after",
    "components.mqtt.binary_sensor:MqttBinarySensor": "_expire_after",
    "components.mqtt.models:MqttData": "device_triggers",
    "components.mqtt.device_trigger:Trigger": (
        "discovery_id topic qos trigger_instances"
    ),
}
# Those of HTTP libraries, for the body of a refusal. The probe does not check them,
# since without them a letter only says less.
OPTIONAL = "_body _buffer _content"


def missing_internals() -> Iterator[str]:
    """Yield each name that is gone. An integration that is not loaded is not used."""
    for place, wanted in INTERNALS.items():
        module_name, _, owner_name = place.partition(":")
        if (module := sys.modules.get(f"homeassistant.{module_name}")) is None:
            continue
        if not hasattr(module, owner_name.partition(".")[0]):
            # Since 2026.12, some integrations keep their entities in this module.
            module = sys.modules.get(f"{module.__name__}.entity")
        try:
            names = _names_in(attrgetter(owner_name)(module))
        except AttributeError:
            yield owner_name
        else:
            yield from (
                f"{owner_name}.{name}" for name in wanted.split() if name not in names
            )


def _names_in(owner: Any) -> set[str]:
    if isfunction(owner):
        return {*owner.__code__.co_varnames, *owner.__code__.co_cellvars}
    names = set(dir(owner))
    for base in owner.__mro__[:-1]:
        names.update(getattr(base, "__static_attributes__", ()))
        names.update(get_annotations(base, format=Format.STRING))
    return names
