"""What every action goes through: who may call it, its fields, and its errors."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

import probatio

from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.exceptions import HomeAssistantError, Unauthorized, UnknownUser

from ..const import DOMAIN
from ..core.live.progress import HaltError
from ..core.model.failures import Cause, Failure
from ..engine import DATA_ENGINE, Engine
from ..engine.live.protection import is_set_up
from ..engine.storage.backlog import BacklogFullError
from ..runs.config.entities import UnknownInternalsError
from ..runs.evidence.errors import FailureError
from ..runs.gate.modes import held
from ..runs.gate.step import Step
from ..scopes import resolve_scope, scopes_meant
from ..store import StoreError
from ..store.reports import has_scope
from .fields import refusal, validate

type Response = dict[str, Any] | None


class Allowed(Enum):
    """Who may call an action, beside administrators and triggered automations."""

    NOBODY_ELSE = auto()
    SCRIPTS = auto()
    EVERYONE = auto()


@dataclass(slots=True)
class ActionCall:
    """A call of one of our actions."""

    engine: Engine
    service_call: ServiceCall
    schema: probatio.Schema
    # The step that made it, if an automation or script did.
    step: Step | None

    def fields(self) -> dict[str, Any]:
        """Return the valid fields, or raise an error that names the bad one."""
        return validate(self.schema, self.service_call.data)

    async def scope(self) -> str | None:
        """Return the scope that the field `scope` means, if the field is given."""
        if (written := self.fields().get("scope")) is None:
            return None
        hass = self.engine.hass
        if scopes_meant(hass, written) == [written]:
            return str(written)
        # A deleted automation, or a caller from outside, may have used this very text.
        access = self.engine.access
        if access.history.has_scope(written) or await access.scan(
            partial(has_scope, scope=written)
        ):
            return str(written)
        return resolve_scope(hass, written)


@dataclass(frozen=True, slots=True)
class Action:
    """One action. Its handler validates, so that the error is translated."""

    name: str
    handler: Callable[[ActionCall], Awaitable[Response]]
    schema: probatio.Schema
    response: SupportsResponse = SupportsResponse.OPTIONAL
    allowed: Allowed = Allowed.NOBODY_ELSE
    # It waits for more than the database, so its run is busy as far as the mode goes.
    waits: bool = True


def _find_step(engine: Engine, call: ServiceCall) -> Step | None:
    following = engine.following
    try:
        return following.gate.step_of(call) if following.protection.works else None
    except (UnknownInternalsError, AttributeError, LookupError, TypeError) as err:
        following.protection.give_up(repr(err))
        return None


async def _authorize(call: ServiceCall, allowed: Allowed, step: Step | None) -> None:
    user_id = call.context.user_id
    if user_id is None or allowed is Allowed.EVERYONE:
        return
    if (user := await call.hass.auth.async_get_user(user_id)) is None:
        raise UnknownUser(context=call.context)
    if not user.is_admin and not (allowed is Allowed.SCRIPTS and step is not None):
        raise Unauthorized(context=call.context)


@callback
def register(hass: HomeAssistant, action: Action) -> None:
    """Register an action."""

    async def handle(call: ServiceCall) -> Response:
        engine = hass.data[DATA_ENGINE]
        step = _find_step(engine, call)
        await _authorize(call, action.allowed, step)
        if not is_set_up(hass) and not (step and engine.attempts.of(step)):
            raise refusal("not_set_up")
        try:
            with held(None if action.waits else step):
                return await action.handler(
                    ActionCall(engine, call, action.schema, step)
                )
        except HaltError as err:
            raise FailureError(err.failure) from None
        except StoreError as err:
            error = f"Run Once cannot use its database ({err.problem})"
            raise FailureError(Failure(error, Cause.POSTPONED)) from err
        except BacklogFullError as err:
            raise HomeAssistantError(
                translation_domain=DOMAIN, translation_key="backlog_full"
            ) from err

    hass.services.async_register(
        DOMAIN, action.name, handle, supports_response=action.response
    )
