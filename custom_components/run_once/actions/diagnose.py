"""The action that tells what is wrong with automations."""

from typing import Any

import probatio

from homeassistant.components.frontend.storage import async_user_store
from homeassistant.core import ServiceCall, SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..diagnosis import diagnose
from ..runs.config.entities import AUTOMATION, with_entity_id
from . import fields
from .registry import Action, ActionCall, Response


def _automation(value: Any) -> str:
    """Validate one automation, which `target:` gives as a list."""
    if isinstance(value, list) and len(value) == 1:
        (value,) = value
    return cv.entity_domain(AUTOMATION)(cv.string(value))


async def _language(call: ServiceCall) -> str:
    """Return the language in the caller's profile, or else the server's."""
    if (user_id := call.context.user_id) is not None:
        match (await async_user_store(call.hass, user_id)).data:
            case {"language": {"language": str(language)}}:
                return language
    return call.hass.config.language


async def _diagnose(call: ActionCall) -> Response:
    entity_id = call.fields().get("entity_id")
    if entity_id and with_entity_id(call.engine.hass, entity_id) is None:
        raise fields.refusal("unknown_automation", entity_id=entity_id)
    return await diagnose(call.engine, entity_id, await _language(call.service_call))


ACTIONS = (
    Action(
        "diagnose",
        _diagnose,
        probatio.Schema({probatio.Optional("entity_id"): _automation}),
        SupportsResponse.ONLY,
    ),
)
