"""Start an automation or script again with the variables that it had."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
import contextvars
from enum import StrEnum
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.script import SCRIPT_MODE_RESTART, SCRIPT_MODE_SINGLE, Script
from homeassistant.helpers.trace import script_execution_cv, trace_cv

from ..core.models import Origin
from .entities import AUTOMATION, entity_of, script_of
from .plan import plan_of

_RELOAD_TIME = 1


class Blocked(StrEnum):
    """Why a run did not reach its claim. The value is a letter's error."""

    MISSING = "Its automation or script no longer exists, or is not valid"
    OFF = "Its automation is switched off"
    CONDITIONS = "The conditions of its automation no longer hold"
    MODE = "Its automation or script was already running, and its mode allows no more"
    ERROR = "Its run failed before it reached the claim"
    STOPPED = "Its run ended before it reached the claim"


def exists(hass: HomeAssistant, origin: Origin | None) -> bool:
    """Whether this instance has the automation or script."""
    return origin is not None and script_of(entity_of(hass, origin)) is not None


def verifies(hass: HomeAssistant, origin: Origin | None) -> bool:
    """Whether the automation or script, as it is now, has a verification."""
    script = script_of(entity_of(hass, origin)) if origin else None
    return script is not None and bool(plan_of(script).reports)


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


def _is_full(script: Script) -> bool:
    one_at_a_time = script.script_mode in (SCRIPT_MODE_SINGLE, SCRIPT_MODE_RESTART)
    return script.runs >= (1 if one_at_a_time else script.max_runs)


def _obstacle(
    hass: HomeAssistant, origin: Origin, *, even_if_off: bool
) -> Blocked | None:
    entity: Any = entity_of(hass, origin)
    if (script := script_of(entity)) is None or hass.is_stopping:
        return Blocked.MISSING
    if origin.domain == AUTOMATION and not entity.is_on and not even_if_off:
        return Blocked.OFF
    return Blocked.MODE if _is_full(script) else None


async def redeliver(
    hass: HomeAssistant,
    origin: Origin,
    variables: Mapping[str, Any],
    context: Context,
    *,
    patience: float,
    skip_conditions: bool,
    even_if_off: bool,
) -> Blocked:
    """Run it to its end, and return why it made no claim in case it made none.

    The caller's task must have begun with empty context variables, or the run
    would write to the trace of whichever run woke the scheduler.
    """
    with suppress(TimeoutError):
        async with asyncio.timeout(max(patience, 0)):
            # Wait for a turn, except where the mode says that the newest run wins.
            while (
                (script := script_of(entity_of(hass, origin)))
                and _is_full(script)
                and script.script_mode != SCRIPT_MODE_RESTART
            ):
                await script._runs[0]._stopped.wait()
    if _obstacle(hass, origin, even_if_off=even_if_off):
        # A reload takes an automation away for a moment.
        await asyncio.sleep(_RELOAD_TIME)
    if blocked := _obstacle(hass, origin, even_if_off=even_if_off):
        return blocked
    entity: Any = entity_of(hass, origin)
    try:
        if origin.domain == AUTOMATION:
            # The action `automation.trigger` would overwrite `trigger`.
            await entity.async_trigger(dict(variables), context, skip_conditions)
        else:
            await entity._async_run(dict(variables), context)
    except asyncio.CancelledError:
        # A run that is switched off in mid-call ends this way too.
        if (task := asyncio.current_task()) and task.cancelling():
            raise
    except Exception:  # noqa: BLE001
        # The script has logged it, and its trace has it.
        return Blocked.ERROR
    return why_no_claim(contextvars.copy_context())
