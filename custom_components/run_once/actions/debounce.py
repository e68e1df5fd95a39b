"""The action `debounce`."""

from secrets import token_hex
from typing import Any

import probatio

from homeassistant.core import HomeAssistant, SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN
from ..core.debounce import Pulse
from ..core.keys import digest
from ..engine import DATA_ENGINE
from ..engine.debounce import Bursts
from ..runs.triggers import trigger_of
from ..sources.content import DEFAULT_IGNORE, content_of, is_event
from . import fields
from .policy import scope_of
from .registry import Action, Allowed, Call, Response

DEFAULT_WINDOW = 3
# The claim would have forgotten the key of a longer burst.
_MAX_WINDOW = 24 * 3600


def _window(value: Any) -> float:
    if (window := fields.some_seconds(value)) > _MAX_WINDOW:
        raise probatio.Invalid("expected 24 hours at most")
    return window


SCHEMA = probatio.Schema(
    {
        probatio.Optional("window"): _window,
        probatio.Optional("extend"): cv.boolean,
        probatio.Optional("ignore"): probatio.All(cv.ensure_list_csv, [fields.name]),
    }
)


@singleton(f"{DOMAIN}_bursts")
def _bursts(hass: HomeAssistant) -> Bursts:
    return Bursts(hass.data[DATA_ENGINE].access)


async def _debounce(call: Call) -> Response:
    data = call.fields()
    trigger = trigger_of(call.step.run.first_variables()) if call.step else {}
    if not trigger:
        raise fields.refusal("debounce_without_trigger")
    if not is_event(trigger):
        return {"key": None}
    token = f"burst-{token_hex(8)}"
    # A redelivered run takes over its operation, whatever its key. It is not a repeat.
    if call.engine.claims.is_redelivery(call.step):
        return {"key": token}
    content = content_of(trigger, data.get("ignore", DEFAULT_IGNORE))
    pulse = Pulse(
        name=f"burst {digest((scope_of(call, data), content))}",
        token=token,
        window=data.get("window", DEFAULT_WINDOW),
        extend=data.get("extend", False),
    )
    return {"key": await _bursts(call.engine.hass).name(pulse)}


ACTIONS = (
    Action("debounce", _debounce, SCHEMA, SupportsResponse.ONLY, Allowed.SCRIPTS),
)
