"""The actions on breakers."""

import probatio

from homeassistant.core import SupportsResponse

from ..core.rules.breaker import MAX_BREAKERS, Breaker
from ..engine.admin.views import breaker_view
from ..store import Transaction
from ..store.reports import all_breakers
from . import fields
from .registry import Action, ActionCall, Allowed, Response

_ONE = probatio.Schema({probatio.Required("breaker"): fields.name})


async def _status(call: ActionCall) -> Response:
    name: str | None = call.fields().get("breaker")

    def read(tx: Transaction) -> Response:
        if name is None:
            breakers = list(all_breakers(tx).values())
        else:
            # It will be made on first use, and then it will be closed.
            breakers = [tx.breaker(name) or Breaker(name=name, title=name)]
        return {"breakers": {b.name: breaker_view(b, tx.now) for b in breakers}}

    return await call.engine.access.read(read)


async def _record_success(call: ActionCall) -> Response:
    if not await call.engine.breakers.record_success(call.fields()["breaker"]):
        raise fields.refusal("too_many_breakers", limit=MAX_BREAKERS)
    return None


async def _record_failure(call: ActionCall) -> Response:
    if not await call.engine.breakers.record_failure(call.fields()["breaker"]):
        raise fields.refusal("too_many_breakers", limit=MAX_BREAKERS)
    return None


async def _reset(call: ActionCall) -> Response:
    name = call.fields()["breaker"]
    if not await call.engine.breakers.reset(name):
        raise fields.refusal("unknown_breaker", name=name)
    return None


ACTIONS = (
    Action(
        "breaker_status",
        _status,
        probatio.Schema({probatio.Optional("breaker"): fields.name}),
        SupportsResponse.ONLY,
        Allowed.EVERYONE,
    ),
    Action("record_success", _record_success, _ONE, SupportsResponse.NONE),
    Action("record_failure", _record_failure, _ONE, SupportsResponse.NONE),
    Action("reset_breaker", _reset, _ONE, SupportsResponse.NONE),
)
