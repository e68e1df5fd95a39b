"""The action `claim`, and the claim that the label makes."""

from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import probatio

from homeassistant.core import Context, SupportsResponse
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util

from ..core.model.keys import BadKeyError, Key, KeyProblem
from ..core.model.messages import Answer, Ending, How, Outcome
from ..core.model.periods import ZONE_SPREAD
from ..core.model.records import Policy, Reason, Verification
from ..core.redaction import redact
from ..engine import Engine
from ..engine.admin.views import plain_key
from ..engine.live.requests import Ask, started_by
from ..engine.storage.backlog import BacklogFullError
from ..runs.config.label import REFUSING_SETTINGS, Settings
from ..runs.config.templates import as_written
from ..runs.config.triggers import trigger_of
from ..runs.gate.finding import is_a_try
from ..runs.gate.steering import TEMPLATE_FAILED
from ..runs.gate.step import Step
from ..runs.probe import is_within_run
from . import fields
from .claim_keys import (
    Found,
    find_key,
    given_key,
    key_from,
    key_of_trigger,
    lacks_trigger,
    why_taken,
)
from .key_trials import key_templates
from .policy import POLICY_FIELDS, policy_of, scope_of
from .registry import Action, ActionCall, Allowed, Response

SCHEMA = probatio.Schema(
    {
        probatio.Optional("key"): object,
        probatio.Optional("file"): object,
        probatio.Optional("payload"): fields.document,
        **POLICY_FIELDS,
    }
)
# With one of these settings, the store says whether or when a run acts.
_NEED_THE_STORE = REFUSING_SETTINGS | {"breaker", "in_order", "min_interval"}


def _moment(engine: Engine, step: Step | None) -> datetime:
    """Return the local time of the event. A trigger that was caught up has its own."""
    due = trigger_of(step.run.first).get("now") if step else None
    if not isinstance(due, datetime):
        due = dt_util.utc_from_timestamp(engine.claims.received_at(step))
    return dt_util.as_local(due)


async def _submit(
    engine: Engine,
    step: Step | None,
    context: Context,
    read_fields: Callable[[], Mapping[str, Any]],
    read_key: Callable[[Mapping[str, Any]], Key | None],
    known: Found | None = None,
) -> tuple[Answer, Policy, ServiceValidationError | None]:
    """Take a claim to the engine. One that must fail still leaves its letter."""
    moment = _moment(engine, step)
    data: Mapping[str, Any] = {}
    found, error, reason = Found(None), None, Reason.BAD_KEY
    try:
        data = read_fields()
        scope = scope_of(step, data)
        key = read_key(data)
        found = known or await find_key(engine, step, key, data, scope, moment)
    except BadKeyError as err:
        error = fields.key_refusal(err)
    except ServiceValidationError as err:
        error, reason = err, Reason.FAILED
    if error is not None and (step is None or "lease" in data):
        raise error

    scope = scope_of(step, data)
    policy = policy_of(engine, data, scope, step, moment, **found.policy)
    if found.names_period and policy.period_end is not None:
        # In another time zone, the period of that name ends later.
        policy.period_end += ZONE_SPREAD
    due = moment.timestamp()
    why, until = why_taken(engine, found, data, moment)
    ask = Ask(
        scope=scope,
        policy=policy,
        key=found.key,
        error=redact(str(error)) if error else "",
        reason=reason,
        payload=data.get("payload", found.payload),
        former_key=found.former_key,
        former_payload=found.former_payload,
        key_is_content=not fields.is_blank(data.get("file"))
        or (error is not None and error.translation_key == KeyProblem.FILE),
        stale=found.stale,
        why=why,
        until=until,
        missed_at=engine.access.clock.missed_at(due, found.overdue_by),
    )
    if step is not None and found.repeat:
        answer = engine.claims.refuse_repeat(ask, step)
    elif found.key is None and error is None:
        engine.refusals.note_no_news(scope, started_by(step.run if step else None))
        answer = engine.claims.answer(step, context, Answer(outcome=Outcome.IGNORED))
    else:
        answer = await engine.claims.claim(ask, step, context)
    if answer.error is None:
        return answer, policy, None
    return answer, policy, error or fields.refusal("not_claimed", error=answer.error)


def _has_failed(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(
            map(_has_failed, value.values() if isinstance(value, dict) else value)
        )
    return isinstance(value, str) and value == TEMPLATE_FAILED


def _fields(call: ActionCall) -> dict[str, Any]:
    """Return the valid fields. The key is rendered again, and has errors of its own."""
    data = dict(call.service_call.data)
    for name in [
        name for name, it in data.items() if name != "key" and _has_failed(it)
    ]:
        if not (
            call.step and lacks_trigger(call.step, as_written(call.step, name, ""))
        ):
            raise fields.refusal("claim_template")
        del data[name]
    valid = fields.validate(SCHEMA, data)
    # A valve would stay open, or a file would count as imported for good.
    must_end = valid.get("always_finish") or valid.get("outlast")
    if must_end and call.step and (empty := call.step.run.plan.empty_ending):
        raise fields.refusal("no_actions", detail=empty)
    return valid


def _unless_by_hand(
    step: Step | None, written: Any, read: Callable[[], Key | None]
) -> Key | None:
    """Return a key, or none for a manual run whose key needs a trigger."""
    try:
        return read()
    except BadKeyError as err:
        about_value = err.problem in (KeyProblem.NO_VALUE, KeyProblem.TEMPLATE)
        if about_value and lacks_trigger(step, written):
            return None
        raise


def _unprotected(call: ActionCall) -> Answer:
    """Answer a claim in a run that cannot be followed."""
    data = call.service_call.data
    if not all(fields.is_blank(data.get(name)) for name in ("key", "file", "period")):
        raise fields.refusal("cannot_follow")
    return Answer(outcome=Outcome.CLAIMED, attempt=1)


async def _claim(call: ActionCall) -> Response:
    engine, step = call.engine, call.step
    if not engine.following.protection.works and is_within_run():
        return _response(_unprotected(call), Policy())
    # The editor shows nobody the token, so nobody could end the claim.
    only_tries = step is None and is_a_try(call.service_call)
    written = as_written(step, "key", None) if step else None
    answer, policy, error = await _submit(
        engine,
        step,
        call.service_call.context,
        partial(_fields, call),
        lambda data: _unless_by_hand(step, written, partial(given_key, step, data)),
    )
    if error is not None:
        raise error
    if only_tries and answer.fence is not None:
        await engine.attempts.record(Ending(fence=answer.fence, how=How.RELEASED))
    return _response(answer, policy)


def _response(answer: Answer, policy: Policy) -> Response:
    journal = answer.journal
    return {
        "claimed": answer.outcome is Outcome.CLAIMED,
        "outcome": answer.outcome.value,
        "key": plain_key(answer.key),
        "token": answer.fence and str(answer.fence),
        "attempt": answer.attempt,
        "verifies": policy.verification is not Verification.NONE,
        "verify_first": answer.verify_first,
        "resumed": answer.resumed,
        "checkpoints": list(journal.checkpoints) if journal else [],
        "sleeps": list(journal.sleeps) if journal else [],
        "idempotency_key": journal and journal.idempotency_key,
        "waiting": answer.waiting,
        "result": answer.result,
    }


def claim_by_label(
    engine: Engine, step: Step, settings: Settings
) -> Callable[[], object] | Coroutine[Any, Any, None]:
    """Return a run's claim: a function if the run need not wait, else a coroutine."""
    found, resume = None, engine.following.resume_of(step)
    if resume is not None and resume.key is not None:
        policy = policy_of(engine, settings, resume.scope, step, _moment(engine, step))
        begin = partial(engine.attempts.begin, policy=policy, resume=resume)
        return partial(begin, step, resume.answer)
    needs_store = any(map(settings.get, _NEED_THE_STORE))
    if not (needs_store or resume):
        scope, moment = scope_of(step, settings), _moment(engine, step)
        # The longer way meets the same error, and makes its letter.
        with suppress(BadKeyError):
            ttl = settings.get("ttl")
            found = key_of_trigger(engine, step, scope, moment, ttl, is_new=True)
        keyless = found is not None and "own_key" in found.policy
        # The first call of an event from a gap is late, and has to be tested.
        on_time = not engine.access.clock.is_before_start(moment.timestamp())
        if found and keyless and on_time and engine.claims.is_unhindered(step, scope):
            return partial(_go_ahead, engine, step, settings, found, moment)
    return _claim_with_store(engine, step, settings, found)


def _go_ahead(
    engine: Engine, step: Step, settings: Settings, found: Found, moment: datetime
) -> None:
    scope = scope_of(step, settings)
    policy = policy_of(engine, settings, scope, step, moment, **found.policy)
    engine.claims.go_ahead(Ask(scope=scope, policy=policy, key=found.key), step)


async def _claim_with_store(
    engine: Engine, step: Step, settings: Settings, found: Found | None
) -> None:
    key = settings.get("key")
    written = key and key_templates(step.run.entity, key)
    try:
        # An error has its letter, and the run is stopped.
        await _submit(
            engine,
            step,
            step.run.context,
            lambda: settings,
            lambda _: _unless_by_hand(step, written, partial(key_from, step, written)),
            found,
        )
    except BacklogFullError:
        engine.claims.answer(step, step.run.context, Answer(outcome=Outcome.DEFERRED))


ACTIONS = (
    Action(
        "claim", _claim, SCHEMA, SupportsResponse.ONLY, Allowed.SCRIPTS, waits=False
    ),
)
