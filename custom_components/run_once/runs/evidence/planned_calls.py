"""Reads what a step is going to call, without a run and without rendering anything."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import probatio

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.template import is_complex
from homeassistant.helpers.typing import ConfigType

from ...core.catalog.aims import Aim
from ...core.catalog.kinds import Kind
from ..config.steps import action_of
from .aims import aims_of_call, call_of_step
from .call_kinds import CALL_DATA, TARGET_FIELDS, kind_of_step, service_of
from .call_targets import describe_call


@dataclass(frozen=True, slots=True)
class PlannedCall:
    """A step's call, as far as it is known before a run."""

    # Empty if a template chooses the action.
    action: str
    # Without the targets that templates give. Other values may be templates.
    data: dict[str, Any]
    aims: list[Aim]
    kind: Kind
    # By entity id, where the kind is known for each.
    kinds: dict[str, Kind]
    # A template chooses the action, a target or all of the data.
    is_open: bool


def _as_written(hass: HomeAssistant, step: ConfigType) -> tuple[dict[str, Any], bool]:
    """Return a call's data without open targets, and whether it has any of those."""
    parts = [step[name] for name in CALL_DATA if name in step]
    data = {"entity_id": step["entity_id"]} if "entity_id" in step else {}
    for part in parts:
        data |= part if isinstance(part, dict) else {}
    unknown = [name for name in TARGET_FIELDS if is_complex(data.get(name))]
    data = {name: value for name, value in data.items() if name not in unknown}
    if isinstance(named := data.get("entity_id"), list):
        registry = er.async_get(hass)
        data["entity_id"] = [
            er.async_resolve_entity_id(registry, str(it)) or it for it in named
        ]
    return data, bool(unknown) or not all(isinstance(it, dict) for it in parts)


def planned_call(hass: HomeAssistant, step: ConfigType) -> PlannedCall:
    """Return the call of a call, device or scene step."""
    if "scene" in step or "device_id" in step:
        (action, data), is_open = call_of_step(hass, step, None), False
    else:
        action, (data, is_open) = action_of(step) or "", _as_written(hass, step)
    aims, kinds = [], {}
    # A run would fail at such a step, and its letter would say why.
    with suppress(probatio.Invalid, AttributeError, TypeError, ValueError):
        aims = aims_of_call(hass, action, data)
        if service_of(hass, action) is not None:
            targets = describe_call(hass, action, data, None)[0].targets
            kinds = {target.entity_id: target.kind for target in targets}
    kind = kind_of_step(hass, step)
    return PlannedCall(action, data, aims, kind, kinds, is_open or not action)
