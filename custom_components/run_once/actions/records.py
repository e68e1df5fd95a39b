"""The actions that end a claim, renew it, or record its progress."""

from dataclasses import replace
from functools import partial
from typing import Any

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..core.ending import extend_lease
from ..core.failures import Cause, Doubt, Failure
from ..core.messages import Ending, EndingKind, Fence
from ..core.redaction import redact
from ..engine import progress
from ..engine.attempts import Attempt
from ..engine.views import iso
from ..runs.run import Step
from . import fields
from .claim import report_unrendered_claim
from .registry import Action, Allowed, Call, Response

_TOKEN = {probatio.Optional("token"): fields.token}


def _claim_of(call: Call, data: dict[str, Any]) -> Attempt | Fence:
    """Return the claim that a call is about: its live attempt, or else its token."""
    attempts = call.engine.attempts
    fence: Fence | None = data.get("token")
    if fence is not None:
        return attempts.with_fence(fence) or fence
    if call.step is None:
        raise fields.refusal("missing_field", field="token")
    if (attempt := attempts.of(call.step)) is None:
        raise fields.refusal("no_claim")
    return attempt


def open_attempt(call: Call) -> tuple[Attempt, Step]:
    """Return the open claim of the calling run, and the calling step."""
    attempt = call.engine.attempts.of(call.step) if call.step else None
    if call.step is None or attempt is None or attempt.ended is not None:
        raise fields.refusal("no_claim")
    return attempt, call.step


async def _end(
    call: Call, claim: Attempt | Fence, kind: EndingKind, **details: Any
) -> Response:
    attempts = call.engine.attempts
    if isinstance(claim, Fence):
        recorded = await attempts.record(Ending(claim, kind, **details))
    else:
        recorded = await attempts.end(claim, kind, **details)
    if not recorded:
        raise fields.refusal("stale_token")
    return {"recorded": True}


async def _complete(call: Call) -> Response:
    data = call.fields()
    claim = _claim_of(call, data)
    if isinstance(claim, Attempt) and await progress.did_nothing(
        call.engine.attempts, claim, call.step
    ):
        await _end(call, claim, EndingKind.RELEASED)
        return {"recorded": False}
    return await _end(call, claim, EndingKind.DONE, result=data.get("result"))


async def _fail(call: Call) -> Response:
    data = call.fields()
    if "token" not in data:
        await report_unrendered_claim(call)
    claim = _claim_of(call, data)
    failure = Failure("The caller reported a failure", Cause.DECLARED)
    if isinstance(claim, Attempt):
        # What the steps show stands, except where the caller says otherwise.
        verdict = await claim.verdict(call.step.run if call.step else None)
        verdict.failures.append(failure)
        failure = verdict.failure or failure
    if "error" in data:
        failure = replace(failure, error=redact(data["error"]))
    if "in_doubt" in data:
        doubt = max(failure.doubt, Doubt.UNCERTAIN) if data["in_doubt"] else Doubt.NONE
        failure = replace(failure, doubt=doubt)
    if "retry" in data:
        failure = replace(
            failure, cause=Cause.OUTAGE if data["retry"] else Cause.DECLARED
        )
    return await _end(call, claim, EndingKind.FAILED, failure=failure)


async def _release(call: Call) -> Response:
    return await _end(call, _claim_of(call, call.fields()), EndingKind.RELEASED)


async def _extend(call: Call) -> Response:
    data = call.fields()
    claim = _claim_of(call, data)
    fence = claim if isinstance(claim, Fence) else claim.fence
    job = partial(extend_lease, fence=fence, lease=data.get("lease"))
    if (ends := await call.engine.access.write(job, fence.operation_id)) is None:
        raise fields.refusal("stale_token")
    return {"lease_ends": iso(ends)}


async def _checkpoint(call: Call) -> Response:
    name = call.fields()["name"]
    await progress.checkpoint(call.engine.attempts, *open_attempt(call), name)
    return None


async def _sleep(call: Call) -> Response:
    data = call.fields()
    await progress.sleep(
        call.engine.attempts, *open_attempt(call), data["name"], data["duration"]
    )
    return None


def _action(name: str, handler: Any, schema: dict[Any, Any]) -> Action:
    answers = probatio.Optional("token") in schema
    response = SupportsResponse.OPTIONAL if answers else SupportsResponse.NONE
    return Action(name, handler, probatio.Schema(schema), response, Allowed.SCRIPTS)


ACTIONS = (
    _action(
        "complete", _complete, {**_TOKEN, probatio.Optional("result"): fields.document}
    ),
    _action(
        "fail",
        _fail,
        {
            **_TOKEN,
            probatio.Optional("error"): probatio.Coerce(str),
            probatio.Optional("in_doubt"): cv.boolean,
            probatio.Optional("retry"): cv.boolean,
        },
    ),
    _action("release", _release, _TOKEN),
    _action(
        "extend", _extend, {**_TOKEN, probatio.Optional("lease"): fields.some_seconds}
    ),
    _action("checkpoint", _checkpoint, {probatio.Required("name"): fields.name}),
    _action(
        "sleep",
        _sleep,
        {
            probatio.Required("name"): fields.name,
            probatio.Required("duration"): fields.seconds,
        },
    ),
)
