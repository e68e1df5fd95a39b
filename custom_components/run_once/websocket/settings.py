"""The commands behind the switches that protect, and behind the form of settings."""

from collections.abc import Mapping
from typing import Any

import probatio

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv, entity_registry as er

from ..actions import fields
from ..actions.key_trials import KeyTrial, example_key
from ..actions.protect import async_protect, targets_of
from ..actions.settings import check_settings, is_fixed, unused_settings
from ..const import DOMAIN
from ..engine import Engine
from ..engine.admin.views import plain_key
from ..labels import async_set_label
from ..runs.config.entities import SCRIPT, with_entity_id
from ..runs.evidence.recent_events import recent_events
from .commands import Message, WebsocketCommand


def _error_view(error: ServiceValidationError) -> Message:
    return {
        "message": str(error),
        "translation_domain": error.translation_domain,
        "translation_key": error.translation_key,
        "translation_placeholders": error.translation_placeholders,
    }


def _trial_view(trial: KeyTrial) -> Message:
    return {
        "at": trial.at.isoformat(),
        "value": plain_key(trial.value),
        "error": trial.error and _error_view(fields.key_refusal(trial.error)),
    }


async def _label(engine: Engine, msg: Message) -> Message:
    entries = targets_of(engine.hass, {"entity_id": msg["entity_ids"]})
    async_set_label(engine.hass, entries, on=msg["on"])
    return {}


async def _settings(engine: Engine, msg: Message) -> Message:
    """Check changes, and save them if asked. The other settings stay as they are."""
    hass, entity_id = engine.hass, msg["entity_id"]
    entry = er.async_get(hass).async_get(entity_id)
    if entry is None or (entity := with_entity_id(hass, entity_id)) is None:
        raise fields.refusal("protect_wrong_target", entity_id=entity_id)
    stored: Mapping[str, Any] = entry.options.get(DOMAIN, {})
    checked = await check_settings(hass, {**stored, **msg["changes"]}, [entity])
    if msg["save"] and not checked.errors:
        async_protect(
            hass, targets_of(hass, {"entity_id": entity_id}), checked.settings
        )
    return {
        "errors": {name: _error_view(it) for name, it in checked.errors.items()},
        "key_trial": checked.key_trial and _trial_view(checked.key_trial),
        "key_is_fixed": "key" in checked.settings and is_fixed(checked.settings["key"]),
        "key_example": example_key(entity, await recent_events(entity)),
        "unused": sorted(unused_settings(entity)),
        "scripts": {it.entity_id: it.name for it in hass.states.async_all(SCRIPT)},
    }


COMMANDS = (
    WebsocketCommand(
        "label",
        _label,
        {
            probatio.Required("entity_ids"): [cv.entity_id],
            probatio.Required("on"): bool,
        },
    ),
    WebsocketCommand(
        "settings",
        _settings,
        {
            probatio.Required("entity_id"): cv.entity_id,
            probatio.Optional("changes", default=dict): dict,
            probatio.Optional("save", default=False): bool,
        },
    ),
)
