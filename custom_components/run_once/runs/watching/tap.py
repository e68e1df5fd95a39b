"""Hears of each trace as Home Assistant stores it.

An automation stores a trace whenever a trigger fires, before its conditions and its
mode are asked, even if it is set to keep none. No event tells of a run that the mode
drops, or of a run's end. So dictionaries of ours stand in the store of traces.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any, override

from homeassistant.components.trace.const import DATA_TRACE
from homeassistant.components.trace.models import ActionTrace, TraceBuckets
from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ..config.entities import AUTOMATION

type TraceListener = Callable[[ActionTrace, asyncio.Task[Any] | None], None]


class _TappedRuns(LimitedSizeDict[str, Any]):
    """The traces of one automation."""

    hear: Callable[[ActionTrace], None] | None = None

    @override
    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        if self.hear is not None and isinstance(value, ActionTrace):
            self.hear(value)


class _TappedTraces(dict[str, TraceBuckets]):
    """The traces of all automations and scripts."""

    def __init__(self, hass: HomeAssistant, listener: TraceListener) -> None:
        super().__init__()
        self._loop = hass.loop
        self._listener = listener
        # With the run's context variables, the listener would write to the run's trace.
        self._context = Context()

    @override
    def __setitem__(self, key: str, buckets: TraceBuckets) -> None:
        if key.startswith(f"{AUTOMATION}."):
            runs = _TappedRuns(buckets.runs, size_limit=buckets.runs.size_limit)
            runs.hear, buckets.runs = self._hear, runs
        super().__setitem__(key, buckets)

    def _hear(self, trace: ActionTrace) -> None:
        """Put the listener off. No other code of ours runs inside a run."""
        with suppress(RuntimeError):
            task = asyncio.current_task()
            self._loop.call_soon(self._listener, trace, task, context=self._context)


def tap_traces(hass: HomeAssistant, listener: TraceListener) -> CALLBACK_TYPE:
    """Tell of each run and its task, once the run has ended or first waits.

    Return the way to stop.
    """
    tapped = _TappedTraces(hass, listener)
    for key, buckets in hass.data[DATA_TRACE].items():
        tapped[key] = buckets
    hass.data[DATA_TRACE] = tapped

    def stop() -> None:
        hass.data[DATA_TRACE] = dict(tapped)
        for each in tapped.values():
            each.runs = LimitedSizeDict(each.runs, size_limit=each.runs.size_limit)

    return stop
