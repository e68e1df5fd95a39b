"""The action that finds where a duplicate begins."""

from typing import Any

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..diagnosis import diagnose
from ..runs.entities import AUTOMATION, with_entity_id
from . import fields
from .registry import Action, Call, Response


def _automation(value: Any) -> str:
    """Validate one automation, which `target:` gives as a list."""
    if isinstance(value, list) and len(value) == 1:
        (value,) = value
    return cv.entity_domain(AUTOMATION)(cv.string(value))


async def _diagnose(call: Call) -> Response:
    entity_id = call.fields().get("entity_id")
    if entity_id and with_entity_id(call.engine.hass, entity_id) is None:
        raise fields.refusal("unknown_automation", entity_id=entity_id)
    return await diagnose(call.engine, entity_id)


ACTIONS = (
    Action(
        "diagnose",
        _diagnose,
        probatio.Schema({probatio.Optional("entity_id"): _automation}),
        SupportsResponse.ONLY,
    ),
)
