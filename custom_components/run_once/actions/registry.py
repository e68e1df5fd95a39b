"""What every action goes through: who may call it, its fields, and its errors."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import probatio

from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.exceptions import HomeAssistantError, Unauthorized, UnknownUser
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from ..core.failures import Cause, Failure
from ..engine import DATA_ENGINE, Engine
from ..engine.backlog import BacklogFullError
from ..runs.errors import FailureError
from ..runs.run import Step
from ..runs.watcher import UnknownInternalsError, scope_without_internals
from ..store import StoreError
from .fields import refusal, validate

type Response = dict[str, Any] | None


class Allowed(Enum):
    """Who may call an action, beside administrators and triggered automations."""

    NOBODY_ELSE = auto()
    SCRIPTS = auto()
    EVERYONE = auto()


@dataclass(slots=True)
class Call:
    """A call of one of our actions."""

    engine: Engine
    service_call: ServiceCall
    schema: probatio.Schema
    # The step that made it, if an automation or script did.
    step: Step | None
    # The scope of a run that could not be read.
    unread_scope: str | None

    def fields(self) -> dict[str, Any]:
        """Return the valid fields, or raise an error that names the bad one."""
        return validate(self.schema, self.service_call.data)


@dataclass(frozen=True, slots=True)
class Action:
    """One action. Its handler validates, so that the error is translated."""

    name: str
    handler: Callable[[Call], Awaitable[Response]]
    schema: probatio.Schema
    response: SupportsResponse = SupportsResponse.OPTIONAL
    allowed: Allowed = Allowed.NOBODY_ELSE


def _find_step(engine: Engine, call: ServiceCall) -> tuple[Step | None, str | None]:
    try:
        watcher = engine.attempts.watcher
        if (step := watcher.step_of(call)) or not watcher.is_within_run(call.context):
            return step, None
    except UnknownInternalsError as err:
        ir.async_create_issue(
            engine.hass,
            DOMAIN,
            "unknown_internals",
            is_fixable=False,
            severity=ir.IssueSeverity.ERROR,
            translation_key="unknown_internals",
            translation_placeholders={"error": str(err)},
        )
    # Its keys must not mix with those of other runs.
    return None, scope_without_internals()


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
        step, unread_scope = _find_step(engine, call)
        await _authorize(call, action.allowed, step)
        # During a reload the entry is there, and deliveries wait in the backlog.
        set_up = hass.config_entries.async_has_entries(DOMAIN, include_disabled=False)
        if not set_up and not (step and engine.attempts.of(step)):
            raise refusal("not_set_up")
        try:
            return await action.handler(
                Call(engine, call, action.schema, step, unread_scope)
            )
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
