"""Start an automation or script again with the variables that it had."""

import asyncio
from asyncio import FIRST_COMPLETED
from collections.abc import Collection
from contextlib import suppress
import contextvars
from enum import StrEnum
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.script import Script
from homeassistant.helpers.trace import script_execution_cv, trace_cv
from homeassistant.util.async_ import create_eager_task

from ...core.model.origin import Origin
from ...core.rules.wanted import Unwanted
from ..config.entities import AUTOMATION, entity_of, is_off, script_of
from ..config.plan import plan_of
from . import modes

_RELOAD_TIME = 1


class Blocked(StrEnum):
    """Why a run did not reach its claim. The value is a letter's error."""

    MISSING = "Its automation or script no longer exists, or is not valid"
    UNKNOWN_INTERNALS = "Run Once cannot steer the runs of this Home Assistant version"
    OFF = "Its automation is switched off"
    NO_LABEL = "Its automation or script lost the label Run Once"
    CONDITIONS = Unwanted.CONDITIONS
    MODE = "Its automation or script was already running, and its mode allows no more"
    ERROR = "Its run failed before it reached the claim"
    STOPPED = "Its run ended before it reached the claim"


def _script(hass: HomeAssistant, origin: Origin | None) -> Script | None:
    script = script_of(entity_of(hass, origin)) if origin else None
    return None if script is None or script._unloaded else script


def exists(hass: HomeAssistant, origin: Origin | None) -> bool:
    """Whether this instance has the automation or script."""
    return _script(hass, origin) is not None


def verifies(hass: HomeAssistant, origin: Origin | None) -> bool:
    """Whether the current version of the automation or script has a verification."""
    script = _script(hass, origin)
    return script is not None and plan_of(script).verification is not None


def why_no_claim(variables: contextvars.Context) -> Blocked:
    """Return why a run made no claim, from the context variables of its task."""
    reason = variables.get(script_execution_cv)
    execution = reason.script_execution if reason else None
    if execution in ("failed_single", "failed_max_runs"):
        return Blocked.MODE
    steps = list((variables.get(trace_cv) or {}).values())
    failed = any(elements[-1]._error for elements in steps)
    if execution == "failed_conditions" and not failed:
        return Blocked.CONDITIONS
    if execution == "finished" or (execution == "aborted" and not failed):
        return Blocked.STOPPED
    return Blocked.ERROR


def obstacle(
    hass: HomeAssistant, origin: Origin, *, even_if_off: bool
) -> Blocked | None:
    """Return why an automation or script cannot act, apart from its mode."""
    if not exists(hass, origin) or hass.is_stopping:
        return Blocked.MISSING
    return Blocked.OFF if is_off(entity_of(hass, origin)) and not even_if_off else None


async def wait_for_reload() -> None:
    """Wait for the moment for which a reload takes an automation away."""
    await asyncio.sleep(_RELOAD_TIME)


async def wait_for_room(
    hass: HomeAssistant,
    origin: Origin,
    patience: float,
    starting: Collection[asyncio.Future[None]],
) -> bool:
    """Wait until the mode has room beside the `starting` runs. False means too long."""

    def full_script() -> Script | None:
        script = _script(hass, origin)
        return script if script and modes.is_full(script, len(starting)) else None

    with suppress(TimeoutError):
        async with asyncio.timeout(max(patience, 0)):
            while script := full_script():
                ends = [
                    create_eager_task(native._stopped.wait()) for native in script._runs
                ]
                changes: list[asyncio.Future[Any]] = [*ends, *starting]
                try:
                    await asyncio.wait(changes, return_when=FIRST_COMPLETED)
                finally:
                    for end in ends:
                        end.cancel()
    return full_script() is None


async def redeliver(
    entity: Any, variables: dict[str, Any], context: Context, *, skip_conditions: bool
) -> Blocked:
    """Run an entity to its end. Return the reason to give if no claim was made.

    The caller's task must have begun with empty context variables, or the run
    would write to the trace of whichever run woke the scheduler.
    """
    script = script_of(entity)
    assert script is not None
    # The caller has weighed the mode, and the run asks it before this turn is over.
    entity.hass.loop.call_soon(modes.let_in(script))
    try:
        if script.domain == AUTOMATION:
            # The action `automation.trigger` would overwrite `trigger`.
            await entity.async_trigger(variables, context, skip_conditions)
        else:
            await entity._async_run(variables, context)
    except asyncio.CancelledError:
        # A run that is switched off in mid-call ends this way too.
        if (task := asyncio.current_task()) and task.cancelling():
            raise
    except Exception:  # noqa: BLE001
        # The script has logged the error, and the trace shows the error.
        return Blocked.ERROR
    return why_no_claim(contextvars.copy_context())
