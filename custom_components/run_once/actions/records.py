"""The actions that end a claim, renew it, or record its progress."""

from typing import Any

import probatio

from homeassistant.core import SupportsResponse
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv

from ..core.live.progress import declared_failure
from ..core.model.events import ExtendLease
from ..core.model.messages import Ending, Fence, How
from ..core.model.records import FOREVER
from ..core.redaction import redact
from ..engine.admin.views import iso
from ..engine.live import progress
from ..engine.live.live_run import LiveAttempt
from ..runs.gate.step import Step
from . import fields
from .registry import Action, ActionCall, Allowed, Response

_TOKEN = {probatio.Optional("token"): fields.token}


def _claim_of(call: ActionCall, data: dict[str, Any]) -> LiveAttempt | Fence:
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


def open_attempt(call: ActionCall) -> tuple[LiveAttempt, Step]:
    """Return the open claim of the calling run, and the calling step."""
    attempt = call.engine.attempts.of(call.step) if call.step else None
    if call.step is None or attempt is None or attempt.ended:
        raise fields.refusal("no_claim")
    return attempt, call.step


def _recorded(recorded: bool) -> Response:
    if not recorded:
        raise fields.refusal("stale_token")
    return {"recorded": True}


async def _complete(call: ActionCall) -> Response:
    attempts, data = call.engine.attempts, call.fields()
    claim, result = _claim_of(call, data), data.get("result")
    if isinstance(claim, Fence):
        ending = Ending(fence=claim, how=How.COMPLETED, result=result)
        return _recorded(await attempts.record(ending))
    if claim.ended:
        return _recorded(claim.how is How.COMPLETED)
    done = await progress.complete(attempts, claim, call.step, result)
    return {"recorded": False} if done is False else _recorded(bool(done))


async def _fail(call: ActionCall) -> Response:
    attempts, data = call.engine.attempts, call.fields()
    claim = _claim_of(call, data)
    said = {name: it for name, it in data.items() if name != "token"}
    if "error" in said:
        said["error"] = redact(said["error"])
    if isinstance(claim, Fence):
        failure = declared_failure(**said)
        return _recorded(await attempts.record(Ending(fence=claim, failure=failure)))
    if claim.ended:
        return _recorded(claim.how is How.ENDED)
    return _recorded(await progress.fail(attempts, claim, call.step, **said))


async def _release(call: ActionCall) -> Response:
    attempts, claim = call.engine.attempts, _claim_of(call, call.fields())
    if isinstance(claim, Fence):
        return _recorded(await attempts.record(Ending(fence=claim, how=How.RELEASED)))
    if claim.ended:
        return _recorded(claim.how is How.RELEASED)
    return _recorded(await progress.release(attempts, claim))


async def _extend(call: ActionCall) -> Response:
    data = call.fields()
    claim = _claim_of(call, data)
    if isinstance(claim, LiveAttempt) and claim.opening is not None:
        await call.engine.attempts.save(claim)
    fence = claim if isinstance(claim, Fence) else claim.fence
    ends = await call.engine.access.decide(ExtendLease(fence, data.get("lease")))
    if ends is None:
        raise fields.refusal("stale_token")
    return {"lease_ends": iso(ends)}


async def _checkpoint(call: ActionCall) -> Response:
    name = call.fields()["name"]
    await progress.checkpoint(call.engine.attempts, *open_attempt(call), name)
    return None


async def _sleep(call: ActionCall) -> Response:
    attempts = call.engine.attempts
    try:
        data = call.fields()
    except ServiceValidationError:
        # Its end is fixed, so a duration that has since been spoilt holds up nothing.
        name = str(call.service_call.data.get("name")).strip()
        attempt = attempts.of(call.step) if call.step else None
        if attempt is None or name not in attempt.journal.sleeps:
            raise
        data = {"name": name, "duration": FOREVER}
    await progress.sleep(attempts, *open_attempt(call), data["name"], data["duration"])
    return None


def _action(name: str, handler: Any, schema: dict[Any, Any]) -> Action:
    answers = probatio.Optional("token") in schema
    response = SupportsResponse.OPTIONAL if answers else SupportsResponse.NONE
    return Action(
        name,
        handler,
        probatio.Schema(schema),
        response,
        Allowed.SCRIPTS,
        waits=name == "sleep",
    )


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
            probatio.Optional("clean_up"): cv.boolean,
        },
    ),
)
