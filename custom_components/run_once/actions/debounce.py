"""The action `debounce`."""

from typing import Any

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..engine.live.requests import started_by
from ..runs.config.triggers import trigger_of
from ..sources.triggers.bursts import burst_key, new_burst
from ..sources.triggers.content import DEFAULT_IGNORE
from . import fields
from .policy import scope_of
from .registry import Action, ActionCall, Allowed, Response

DEFAULT_WINDOW = 3


def _field_names(value: Any) -> list[str]:
    """Validate the fields to ignore. A row may be blank, or hold several."""
    rows = (it for it in cv.ensure_list(value) if it is not None)
    names = (name for row in rows for name in cv.string(row).split(","))
    return [fields.name(name) for name in names if name.strip()]


SCHEMA = probatio.Schema(
    {
        probatio.Optional("window"): probatio.All(fields.some_seconds, fields.window),
        probatio.Optional("extend"): cv.boolean,
        probatio.Optional("ignore"): _field_names,
    }
)


async def _debounce(call: ActionCall) -> Response:
    data = call.fields()
    if call.step is None:
        raise fields.refusal("debounce_without_trigger")
    # A resumed run has its operation, whatever its key. It is not a repeat.
    if call.engine.following.resume_of(call.step):
        return {"key": new_burst()}
    scope = scope_of(call.step, data)
    key = await burst_key(
        call.engine,
        scope,
        trigger_of(call.step.run.first_variables()),
        data.get("window", DEFAULT_WINDOW),
        extend=data.get("extend", False),
        ignore=data.get("ignore", DEFAULT_IGNORE),
        automation=call.step.run.entity,
    )
    if key is None:
        call.engine.refusals.note_no_news(scope, started_by(call.step.run))
    return {"key": key}


ACTIONS = (
    Action("debounce", _debounce, SCHEMA, SupportsResponse.ONLY, Allowed.SCRIPTS),
)
