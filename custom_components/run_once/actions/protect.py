"""The action `protect`, which gives automations and scripts the label and settings."""

import re
from typing import Any

import probatio

from homeassistant.core import HomeAssistant, SupportsResponse, callback
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import (
    config_validation as cv,
    entity_registry as er,
    label_registry as lr,
)
from homeassistant.helpers.target import (
    TargetSelection,
    async_extract_referenced_entity_ids,
)
from homeassistant.helpers.template import Template, is_template_string

from ..const import DOMAIN, LABEL
from ..runs.config.entities import AUTOMATION, SCRIPT
from ..runs.config.templates import as_written
from ..runs.evidence.traces import is_traced
from . import fields
from .claim_keys import lacks_braces
from .policy import VALIDATORS
from .registry import Action, ActionCall, Response

_LABEL_NAME = "Run Once"
# How a script passes a template that it cannot render itself.
_RAW = re.compile(r"\s*{%-?\s*raw\s*-?%}(.*){%-?\s*endraw\s*-?%}\s*", re.DOTALL)
_RAW_EXAMPLE = "{% raw %}{{ trigger.json.id }}{% endraw %}"


@callback
def async_create_label(hass: HomeAssistant) -> None:
    """Create the label, unless one with its id exists under any name."""
    labels = lr.async_get(hass)
    if labels.async_get_label(LABEL):
        return
    # The user's own label may have the name and another id. A star changes the
    # name, but not the id that Home Assistant makes from it.
    name = _LABEL_NAME
    while labels.async_get_label_by_name(name):
        name += "*"
    labels.async_create(name, color="green", icon="mdi:shield-check")


_SETTINGS: dict[str, Any] = {
    "key": object,
    "window": fields.seconds,
    "ignore_dropouts": cv.boolean,
    "catch_up": fields.seconds,
    **{
        name: VALIDATORS[name]
        for name in (
            "period",
            "ttl",
            "cooldown",
            "retries",
            "give_up_after",
            "verify_timeout",
            "safe_to_repeat",
            "fallback",
            "breaker",
            "in_order",
            "min_interval",
        )
    },
}
SCHEMA = probatio.Schema(
    {
        **cv.TARGET_SERVICE_FIELDS,
        **{probatio.Optional(name): check for name, check in _SETTINGS.items()},
    }
)


def _key_part(hass: HomeAssistant, part: Any) -> str:
    """Return one part of a key as the text of a valid template."""
    text = part.template if isinstance(part, Template) else part
    if isinstance(text, bool) or not isinstance(text, str | int | float):
        raise fields.refusal("key_wrong_type", detail=type(text).__name__)
    text = raw[1] if (raw := _RAW.fullmatch(str(text))) else str(text)
    if not text.strip():
        raise fields.refusal("key_no_value", detail="empty")
    if not is_template_string(text) and lacks_braces(text):
        raise fields.refusal("key_no_braces", detail=text.strip())
    try:
        Template(text, hass).ensure_valid()
    except TemplateError as err:
        raise fields.refusal("invalid_field", field="key", problem=err) from err
    return text


def _key(call: ActionCall, rendered: Any) -> str | list[str] | None:
    """Return the key unrendered, since each later run renders it for itself."""
    key = as_written(call.step, "key", rendered) if call.step else rendered
    if fields.is_blank(key) or key == []:
        return None
    parts = [_key_part(call.engine.hass, part) for part in cv.ensure_list(key)]
    # Developer tools renders a template before the call, and all events would
    # share the result.
    if call.step is None and is_traced() and not any(map(is_template_string, parts)):
        raise fields.refusal("protect_key_rendered", example=_RAW_EXAMPLE)
    return parts if isinstance(key, list) else parts[0]


def _targets(hass: HomeAssistant, data: dict[str, Any]) -> list[er.RegistryEntry]:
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


async def _protect(call: ActionCall) -> Response:
    hass = call.engine.hass
    data = call.fields()
    data["key"] = _key(call, data.get("key"))
    data["breaker"] = data.get("breaker") or None
    settings = {name: data[name] for name in _SETTINGS if data.get(name) is not None}
    entries = _targets(hass, data)
    async_create_label(hass)
    registry = er.async_get(hass)
    for entry in entries:
        # Settings first, so that no run is protected without them.
        registry.async_update_entity_options(entry.entity_id, DOMAIN, settings or None)
        registry.async_update_entity(entry.entity_id, labels=entry.labels | {LABEL})
    return None


ACTIONS = (Action("protect", _protect, SCHEMA, SupportsResponse.NONE),)
