"""The action `protect`, which gives automations and scripts the label and settings."""

from collections.abc import Mapping, Sequence
from typing import Any

import probatio

from homeassistant.core import HomeAssistant, SupportsResponse, callback
from homeassistant.helpers import config_validation as cv, entity_registry as er
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.template import is_template_string

from ..const import DOMAIN
from ..labels import async_set_label
from ..runs.config.entities import AUTOMATION, SCRIPT, with_entity_id
from ..runs.config.templates import as_written
from ..runs.watching.traced_run import is_traced
from . import fields
from .registry import Action, ActionCall, Response
from .settings import SETTINGS, check_settings

_RAW_EXAMPLE = "{% raw %}{{ trigger.json.id }}{% endraw %}"

SCHEMA = probatio.Schema(
    {
        **cv.TARGET_SERVICE_FIELDS,
        **{probatio.Optional(name): check for name, check in SETTINGS.items()},
    }
)


def targets_of(hass: HomeAssistant, data: dict[str, Any]) -> list[er.RegistryEntry]:
    """Return the targeted automations and scripts, if each can take a label."""
    selected = async_extract_referenced_entity_ids(hass, TargetSelection(data))
    registry = er.async_get(hass)
    entries = []
    for target in sorted(selected.referenced | selected.indirectly_referenced):
        entry = registry.async_get(target)
        if entry is not None and entry.domain in (AUTOMATION, SCRIPT):
            entries.append(entry)
        elif target.startswith(f"{AUTOMATION}.") and hass.states.get(target):
            raise fields.refusal("protect_no_id", entity_id=target)
        elif target in selected.referenced:
            raise fields.refusal("protect_wrong_target", entity_id=target)
    if not entries:
        raise fields.refusal("protect_no_target")
    return entries


@callback
def async_protect(
    hass: HomeAssistant,
    entries: Sequence[er.RegistryEntry],
    settings: Mapping[str, Any],
) -> None:
    """Replace the settings of automations and scripts, and give them the label."""
    registry = er.async_get(hass)
    # Settings first, so that no run is protected without them.
    for entry in entries:
        registry.async_update_entity_options(entry.entity_id, DOMAIN, settings or None)
    async_set_label(hass, entries, on=True)


async def _protect(call: ActionCall) -> Response:
    hass = call.engine.hass
    data = call.fields()
    given = {name: data[name] for name in SETTINGS if name in data}
    if call.step:
        given["key"] = as_written(call.step, "key", data.get("key"))
    # A setting need not suit every member of an area or a label.
    named = TargetSelection(data).entity_ids
    entries = targets_of(hass, data)
    entities = (
        with_entity_id(hass, it.entity_id) for it in entries if it.entity_id in named
    )
    checked = await check_settings(hass, given, [*filter(None, entities)])
    for error in checked.errors.values():
        raise error
    # The page Settings > Tools > Actions renders a template before the call, and all
    # events would share the result.
    parts = cv.ensure_list(checked.settings.get("key"))
    is_fixed = parts and not any(map(is_template_string, parts))
    if is_fixed and call.step is None and is_traced():
        raise fields.refusal("protect_key_rendered", example=_RAW_EXAMPLE)
    async_protect(hass, entries, checked.settings)
    return None


ACTIONS = (Action("protect", _protect, SCHEMA, SupportsResponse.NONE),)
