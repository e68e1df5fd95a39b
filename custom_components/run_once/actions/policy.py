"""The fields of a claim that say how its operation is to be treated."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import probatio

from homeassistant.core import State
from homeassistant.helpers import config_validation as cv

from ..core.catalog.lateness import DANGERS, Case, is_door, is_timed
from ..core.catalog.urgency import stakes_of
from ..core.model.keys import digest
from ..core.model.periods import Period
from ..core.model.records import FOREVER, Policy, Verification
from ..core.rules.breaker import ASKING_FIELDS
from ..engine import Engine
from ..engine.live.requests import default_scope
from ..runs.config.entities import entities_named_in
from ..runs.config.triggers import place_in_log, trigger_of
from ..runs.evidence.aims import aim_at
from ..runs.gate.run import Run
from ..runs.gate.step import Step
from ..scopes import DEFAULT_SCOPE
from ..sources.triggers.watch import catch_up_of
from . import fields

DEFAULT_LEASE = 300


def _ttl(value: Any) -> float:
    if isinstance(value, str) and value.strip().lower() == "forever":
        return FOREVER
    if isinstance(value, str) and "forever" in value.lower():
        raise fields.UnfitError(
            "expected no number", translation_key="field_forever_and_number"
        )
    # Stored settings are valid fields, so that a form can send them back.
    return FOREVER if value == FOREVER else fields.seconds(value)


def _breaker(value: Any) -> str | bool:
    """Validate a name, or true for the scope's own. A text box gives true as text."""
    flag = {"true": True, "false": False}.get(str(value).strip().lower())
    return fields.name(value) if flag is None else flag


# Each of these goes into the policy under its own name.
_PLAIN: dict[str, Any] = {
    "ttl": _ttl,
    "extend_ttl": cv.boolean,
    "cooldown": fields.seconds,
    "lease": fields.some_seconds,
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
    "in_order": cv.boolean,
    "min_interval": fields.seconds,
    "always_finish": cv.boolean,
    "fallback": fields.script,
}
VALIDATORS: dict[str, Any] = {
    "scope": fields.name,
    "period": probatio.All(probatio.Lower, probatio.In([p.value for p in Period])),
    "verifies": cv.boolean,
    "breaker": _breaker,
    **_PLAIN,
}
POLICY_FIELDS: dict[Any, Any] = {
    probatio.Optional(name): validator for name, validator in VALIDATORS.items()
}


def scope_of(step: Step | None, data: Mapping[str, Any]) -> str:
    """Return the scope that a call names, or else that of its run."""
    return data.get("scope") or (default_scope(step.run) if step else DEFAULT_SCOPE)


def _verification(step: Step | None, verifies: bool | None) -> Verification:
    if verifies is False:
        return Verification.NONE
    if step is not None and step.run.plan.verification is not None:
        return Verification.GUIDED
    return Verification.CALLER if verifies else Verification.NONE


def _breaker_name(engine: Engine, data: Mapping[str, Any], scope: str) -> str | None:
    """Return the breaker that a claim asks for, or that a person has set up for it."""
    if isinstance(name := data.get("breaker"), str):
        return name
    own = engine.monitor.overview.breakers.get(scope)
    asked = any(data.get(field) for field in ASKING_FIELDS)
    return scope if asked or (own is not None and own.is_kept) else None


def _names_a_door(run: Run) -> bool:
    named = (it for it in entities_named_in(run.script) if it.startswith("cover."))
    moves = (aim_at(run.hass, entity_id, "cover.toggle", {}) for entity_id in named)
    return any(is_door(Case(aim)) for aim in moves)


def _add_lateness(policy: Policy, run: Run) -> None:
    """Add what the trigger and the steps say about how late the run may be."""
    trigger = trigger_of(run.first)
    state = trigger.get("to_state")
    state = state if isinstance(state, State) else None
    if state is not None and state.state == "on":
        policy.emergency = state.attributes.get("device_class") in DANGERS
    event_type = getattr(trigger.get("event"), "event_type", None)
    kinds = trigger.get("platform"), state and state.domain, event_type
    if trigger.get("for") or is_timed(*kinds):
        policy.catch_up = catch_up_of(run.entity)
    policy.first_row, policy.has_safety, policy.has_urgent_step = stakes_of(
        run.plan.effects, _names_a_door(run), policy.emergency
    )


def policy_of(
    engine: Engine,
    data: Mapping[str, Any],
    scope: str,
    step: Step | None,
    received_at: datetime,
    **defaults: Any,
) -> Policy:
    """Return the policy that valid fields ask for."""
    values = defaults | {k: v for k, v in data.items() if k in _PLAIN and v is not None}
    policy = Policy(
        breaker=_breaker_name(engine, data, scope),
        verification=_verification(step, data.get("verifies")),
        **values,
    )
    policy.in_order |= policy.min_interval > 0
    if "period" in data:
        policy.period_end = Period(data["period"]).end(received_at)
    if step is None:
        policy.lease = policy.lease or DEFAULT_LEASE
        return policy
    run = step.run
    _add_lateness(policy, run)
    if policy.verification is Verification.GUIDED:
        policy.verifies_by_test = not run.plan.verifies_a_state
    policy.steers_itself = policy.always_finish and run.plan.reads_resumed
    if policy.always_finish and run.plan.clean_up is not None:
        _, policy.clean_up = run.plan.clean_up
    waits_for_turn = policy.in_order or policy.breaker
    if policy.own_key and not waits_for_turn and (place := place_in_log(run.first)):
        # A failure to forward a line is logged, and starts the next run. Only the
        # latest line from one place is retried, or they would pile up without end.
        policy.subject = policy.subject or digest((scope, place))
    # The editor's ids are timestamps, which would make a poor name for a device.
    if policy.breaker == run.entity.unique_id and (policy.breaker or "").isdigit():
        policy.breaker_title = run.script.name
    return policy
