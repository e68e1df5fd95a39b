"""The actions that read and remove keys."""

from typing import Any

import probatio

from homeassistant.core import SupportsResponse

from ..core.model.events import Hindrance
from ..core.model.keys import BadKeyError, Key
from ..sources.files.hashing import file_key
from . import fields
from .claim_keys import given_key
from .policy import scope_of
from .registry import Action, ActionCall, Response

_SCOPE = {probatio.Optional("scope"): fields.name}
_ONE_KEY = probatio.Schema(
    {**_SCOPE, probatio.Optional("key"): object, probatio.Optional("file"): str}
)


async def _scope_and_key(call: ActionCall) -> tuple[str, Key]:
    data: dict[str, Any] = call.fields()
    if "key" in data and "file" in data:
        raise fields.refusal("exclusive_fields", field="key", other="file")
    scope = await call.scope() or scope_of(call.step, {})
    try:
        if "file" in data:
            return scope, await file_key(call.engine.hass, data["file"])
        key = given_key(call.step, data)
    except BadKeyError as err:
        raise fields.key_refusal(err) from None
    if key is None:
        raise fields.refusal("missing_field", field="key")
    return scope, key


async def _lookup(call: ActionCall) -> Response:
    return await call.engine.keys.lookup(*await _scope_and_key(call))


async def _forget(call: ActionCall) -> Response:
    forgotten = await call.engine.keys.forget(*await _scope_and_key(call))
    if forgotten is Hindrance.IN_PROGRESS:
        raise fields.refusal("key_in_progress")
    return {"forgotten": forgotten}


async def _stats(call: ActionCall) -> Response:
    return await call.engine.keys.stats(await call.scope())


async def _purge(call: ActionCall) -> Response:
    return {"cleaned": await call.engine.keys.purge(await call.scope())}


ACTIONS = (
    Action("lookup", _lookup, _ONE_KEY, SupportsResponse.ONLY),
    Action("stats", _stats, probatio.Schema(_SCOPE), SupportsResponse.ONLY),
    Action("forget", _forget, _ONE_KEY),
    Action("purge", _purge, probatio.Schema(_SCOPE)),
)
