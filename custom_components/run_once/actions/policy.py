"""The fields of a claim that say how its operation is to be treated."""

from datetime import datetime
from typing import Any

import probatio

from homeassistant.helpers import config_validation as cv

from ..core.models import FOREVER, Policy, Verification
from ..core.periods import Period
from ..engine.claims import default_scope
from ..runs.plan import has_single_effect, looks_before_acting
from ..runs.run import Step
from . import fields
from .registry import Call

DEFAULT_SCOPE = "default"
DEFAULT_LEASE = 300


def _ttl(value: Any) -> float:
    if isinstance(value, str) and value.strip().lower() == "forever":
        return FOREVER
    return fields.seconds(value)


# Each of these goes into the policy under its own name.
_PLAIN: dict[str, Any] = {
    "ttl": _ttl,
    "extend_ttl": cv.boolean,
    "lease": fields.some_seconds,
    "breaker": fields.name,
    "subject": fields.name,
    "retries": fields.count(0, 10_000),
    "retry_delay": fields.seconds,
    "backoff": fields.number(1, 100),
    "safe_to_repeat": cv.boolean,
    "verify_timeout": fields.seconds,
    "give_up_after": fields.seconds,
    "hold": cv.boolean,
    "outlast": cv.boolean,
    "max_parallel": fields.count(1, 100),
    "always_finish": cv.boolean,
}
POLICY_FIELDS: dict[Any, Any] = {
    probatio.Optional(name): validator
    for name, validator in {
        "scope": fields.name,
        "period": probatio.All(probatio.Lower, probatio.In([p.value for p in Period])),
        "verifies": cv.boolean,
        **_PLAIN,
    }.items()
}


def scope_of(call: Call, data: dict[str, Any]) -> str:
    """Return the scope that a call names, or else that of its run."""
    scope: str | None = data.get("scope")
    if scope is None and call.step is not None:
        return default_scope(call.step.run)
    return scope or call.unread_scope or DEFAULT_SCOPE


def _verification(step: Step | None, verifies: bool | None) -> Verification:
    if verifies is False:
        return Verification.NONE
    if step is not None and looks_before_acting(step.run.script, step.path):
        return Verification.GUIDED
    return Verification.CALLER if verifies else Verification.NONE


def policy_of(
    data: dict[str, Any],
    scope: str,
    step: Step | None,
    received_at: datetime,
    **defaults: Any,
) -> Policy:
    """Return the policy that valid fields ask for."""
    values: dict[str, Any] = {"breaker": scope, **defaults}
    values |= {name: data[name] for name in _PLAIN if data.get(name) is not None}
    if "period" in data:
        values["period_end"] = Period(data["period"]).end(received_at)
    if step is None:
        values.setdefault("lease", DEFAULT_LEASE)
    else:
        run = step.run
        values["single_effect"] = has_single_effect(run.hass, run.script, step.path)
        # The editor's ids are timestamps, which would make a poor name for a device.
        if values["breaker"] == run.entity.unique_id and values["breaker"].isdigit():
            values["breaker_title"] = run.script.name
    return Policy(verification=_verification(step, data.get("verifies")), **values)
