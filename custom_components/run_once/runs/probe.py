"""The probe: a small run that tries Home Assistant's internals before any real run."""

import asyncio
from collections.abc import Mapping
import contextvars
import logging
from types import FrameType
from typing import Any

from homeassistant.components.trace import ActionTrace, async_store_trace
from homeassistant.components.trace.const import DATA_TRACE
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import DATA_SCRIPT_BREAKPOINTS, RUN_ID_ANY, Script
from homeassistant.helpers.trace import trace_get, trace_id_get, trace_id_set
from homeassistant.util.async_ import create_eager_task

from ..const import DOMAIN
from .config.entities import (
    AUTOMATION,
    SCRIPT,
    all_entities,
    owner_of,
    script_of,
    trace_key,
)
from .evidence.events import listen_at_once
from .gate import finding, modes
from .gate.gate import Breakpoints
from .gate.run import defined_variables
from .internals import missing_internals
from .watching.tap import tap_traces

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
    if problem := probe_names():
        return problem
    try:
        async with asyncio.timeout(_TIME_LIMIT):
            for trial in (_hold_and_skip, _go_past_the_mode):
                await hass.loop.create_task(trial(hass), context=contextvars.Context())
        _hear_queued_event(hass)
        _find_steps(hass)
    except Exception as err:  # noqa: BLE001
        return repr(err)
    return None


async def probe_watching(hass: HomeAssistant) -> str | None:
    """Return what is wrong if the runs of unprotected automations cannot be seen."""
    heard: list[ActionTrace] = []
    try:
        stop = tap_traces(hass, lambda trace, _: heard.append(trace))
        try:
            # A trace takes over the context variables of whoever makes it.
            trace = contextvars.Context().run(ActionTrace, _KEY, None, None, Context())
            trace.key = trace_key(AUTOMATION, _KEY)
            async_store_trace(hass, trace, 0)
            del hass.data[DATA_TRACE][trace.key]
        finally:
            stop()
    except Exception as err:  # noqa: BLE001
        return repr(err)
    await asyncio.sleep(0)
    return probe_names() if heard == [trace] else "a new trace is not heard"


def probe_names() -> str | None:
    """Return what is wrong if the loaded integrations lack a name that is needed."""
    missing = ", ".join(missing_internals())
    return f"Home Assistant no longer has {missing}" if missing else None


def is_within_run() -> bool:
    """Whether the caller was started by an automation or script, as far as is known."""
    return trace_id_get() is not None


async def _hold_and_skip(hass: HomeAssistant) -> None:
    """Hold the first step and skip the last, as the gate would."""
    script = Script(hass, cv.SCRIPT_SCHEMA(_STEPS), "probe", DOMAIN, logger=_QUIET)
    seen: list[Any] = []

    def at_step(debugger: FrameType) -> bool:
        native, _ = finding.asking_step()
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


async def _go_past_the_mode(hass: HomeAssistant) -> None:
    """Start a second run in mode `single`, as the gate does to find a duplicate."""
    steps = cv.SCRIPT_SCHEMA([{"delay": _TIME_LIMIT}])
    script = Script(hass, steps, "probe", DOMAIN, logger=_QUIET)
    modes.let_in(script)
    runs = [create_eager_task(script.async_run({}, Context())) for _ in range(2)]
    under_way = script.runs
    await script.async_unload()
    await asyncio.gather(*runs)
    if under_way != len(runs):
        raise RuntimeError("a run cannot be let past its mode")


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


def _find_steps(hass: HomeAssistant) -> None:
    """Raise unless an automation and a script each lead to their steps, and back."""
    for domain in (AUTOMATION, SCRIPT):
        valid = (entity for entity in all_entities(hass, domain) if entity.available)
        if (entity := next(valid, None)) is None:
            continue
        if (script := script_of(entity)) is None or owner_of(script) is None:
            raise RuntimeError(f"the steps of {entity.entity_id} cannot be found")
        defined_variables(entity)
