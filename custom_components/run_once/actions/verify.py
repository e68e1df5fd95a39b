"""The actions through which a run verifies its effect."""

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..engine.live.verification import await_state, report_check
from .records import open_attempt
from .registry import Action, ActionCall, Allowed, Response


def _state(value: object) -> str:
    """Validate a state. YAML reads a bare `on` or `off` as a boolean."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return cv.string(value).strip()


def _states(value: object) -> list[str]:
    """Validate the accepted states. The editor leaves a blank row among them."""
    given = [_state(it) for it in cv.ensure_list(value) if it is not None]
    if not (states := [it for it in given if it]):
        raise probatio.Invalid("expected at least one state")
    return states


async def _verify(call: ActionCall) -> Response:
    found = call.fields()["found"]
    next_step = await report_check(*open_attempt(call), found=found)
    return {"next": next_step.value}


async def _verify_state(call: ActionCall) -> Response:
    data = call.fields()
    next_step = await await_state(
        *open_attempt(call), data["entity_id"], data["states"]
    )
    return {"next": next_step.value}


ACTIONS = (
    Action(
        "verify",
        _verify,
        probatio.Schema({probatio.Required("found"): cv.boolean}),
        SupportsResponse.ONLY,
        Allowed.SCRIPTS,
    ),
    Action(
        "verify_state",
        _verify_state,
        probatio.Schema(
            {
                probatio.Required("entity_id"): cv.entity_id,
                probatio.Required("states"): _states,
            }
        ),
        SupportsResponse.ONLY,
        Allowed.SCRIPTS,
    ),
)
