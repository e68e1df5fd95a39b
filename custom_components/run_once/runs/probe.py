"""The probe: a small run that tries Home Assistant's internals before any real run."""

import asyncio
from collections.abc import Mapping
import contextvars
import logging
from types import FrameType
from typing import Any

from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import (
    DATA_SCRIPT_BREAKPOINTS,
    RUN_ID_ANY,
    Script,
    _ScriptRun,
)
from homeassistant.helpers.trace import trace_get, trace_id_get, trace_id_set

from ..const import DOMAIN
from .config.entities import AUTOMATION, SCRIPT, all_entities, owner_of, script_of
from .evidence.events import listen_at_once
from .gate import finding
from .gate.gate import Breakpoints
from .gate.run import defined_variables

_KEY = f"{DOMAIN}.probe"
_EVENT = f"{DOMAIN}_probe"
_TIME_LIMIT = 30
_STEPS = [
    {"variables": {"seen": "first"}},
    {"if": [], "then": [{"variables": {"seen": "skipped"}}]},
]
_QUIET = logging.getLogger(f"{__name__}.run")
_QUIET.setLevel(logging.WARNING)


async def probe(hass: HomeAssistant) -> str | None:
    """Return what is wrong if this Home Assistant's runs cannot be followed."""
    try:
        async with asyncio.timeout(_TIME_LIMIT):
            await hass.loop.create_task(_run(hass), context=contextvars.Context())
        _hear_queued_event(hass)
        _read_entities(hass)
    except Exception as err:  # noqa: BLE001
        return repr(err)
    return None


def is_within_run() -> bool:
    """Whether the caller was started by an automation or script, as far as is known."""
    return trace_id_get() is not None


async def _run(hass: HomeAssistant) -> None:
    """Hold the first step and skip the last, as the gate would."""
    script = Script(hass, cv.SCRIPT_SCHEMA(_STEPS), "probe", DOMAIN, logger=_QUIET)
    seen: list[Any] = []

    def at_step(debugger: FrameType) -> bool:
        native, frame = finding.asking_step()
        _ = frame.f_locals["continue_on_error"]
        _read_run(native)
        seen.append(finding.top_variables(native))
        if len(seen) == len(_STEPS) + 1:
            native._action = native._action | {"enabled": False}
        if first := len(seen) == 1:
            hass.loop.call_soon(finding.go_on, debugger)
        return first

    trace_get()
    trace_id_set((_KEY, "probe"))
    hass.data[DATA_SCRIPT_BREAKPOINTS][_KEY] = {RUN_ID_ANY: Breakpoints(at_step)}
    try:
        result = await script.async_run({}, Context())
    finally:
        hass.data[DATA_SCRIPT_BREAKPOINTS].pop(_KEY, None)
        await script.async_unload()
    if result is None or result.variables["seen"] != "first" or len(seen) != 3:
        raise RuntimeError("a step cannot be held or skipped")


def _hear_queued_event(hass: HomeAssistant) -> None:
    """Raise unless an event that the bus queues is heard at once, and only once."""
    heard: list[str] = []

    def hear(data: Mapping[str, Any], _: Context) -> None:
        heard.append(data["which"])
        if data["which"] == "outer":
            hass.bus.async_fire(_EVENT, {"which": "inner"})
            heard.append("fired")

    stop = listen_at_once(hass, _EVENT, hear)
    try:
        hass.bus.async_fire(_EVENT, {"which": "outer"})
    finally:
        stop()
    if heard != ["outer", "inner", "fired"]:
        raise RuntimeError("a call cannot be seen as it begins")


def _read_run(native: _ScriptRun) -> None:
    """Raise if something that is needed later is gone."""
    script = native._script
    _ = native._stop, native._stopped, native._context, native._step
    _ = script._runs, script._unloaded, script._max_exceeded, script._log
    _ = script._async_get_if_data, script._async_get_choose_data
    _ = script._async_get_condition, _ScriptRun._async_step_call_service
    _ = native._variables._local_data, native._variables._parallel_data
    for elements in (trace_get(clear=False) or {}).values():
        _ = elements[-1]._error, elements[-1]._result, elements[-1]._timestamp


def _read_entities(hass: HomeAssistant) -> None:
    for domain in (AUTOMATION, SCRIPT):
        valid = (it for it in all_entities(hass, domain) if it.available)
        entity: Any = next(valid, None)
        if entity is None:
            continue
        if (script := script_of(entity)) is None or owner_of(script) is None:
            raise RuntimeError(f"the steps of {entity.entity_id} cannot be found")
        defined_variables(entity)
        if domain == AUTOMATION:
            _ = entity._trigger_config, entity._condition
        else:
            _ = entity._async_run
