"""Lets the engine observe a step's call, or make and observe one."""

import asyncio
from collections.abc import Mapping
import contextvars
from typing import Any

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant
from homeassistant.helpers.typing import ConfigType

from ...core.catalog.calls import CallResult
from .call_logs import CallLogs
from .events import listen_at_once
from .observation import CURRENT, Observation, call_of

__all__ = ["CallWatcher", "Observation"]


class CallWatcher:
    """Observes calls, and listens only while a step is being observed."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Listen to nothing yet."""
        self._hass = hass
        self._logs = CallLogs(hass, call_of)
        self._open = 0
        self._stop_listening: CALLBACK_TYPE | None = None

    def begin(self, config: ConfigType, context: Context) -> Observation:
        """Start to observe the step that this task is about to take."""
        observation = Observation(self._hass, self._logs, config, context, self._ended)
        CURRENT.set((observation, None))
        self._open += 1
        if self._stop_listening is None:
            self._stop_listening = listen_at_once(
                self._hass, EVENT_CALL_SERVICE, self._on_call
            )
        return observation

    def is_observing(self) -> bool:
        """Return whether this task works for a step that is being observed."""
        observation, _ = CURRENT.get() or (None, None)
        return (
            observation is not None
            # After a reload of Run Once, an older watcher may still be listening.
            and observation.logs is self._logs
            and observation.owns(contextvars.copy_context())
        )

    def _on_call(self, data: Mapping[str, Any], context: Context) -> None:
        if (current := CURRENT.get()) is not None and self.is_observing():
            observation, parent = current
            observation.add_call(data, context, parent)

    def _ended(self) -> None:
        self._open -= 1
        if not self._open and self._stop_listening is not None:
            self._stop_listening()
            self._stop_listening = None

    async def send(
        self, action: str, data: dict[str, Any], context: Context
    ) -> CallResult:
        """Make a call outside any run, and judge the result like a step's call."""
        # A task with a context of its own inherits no run.
        return await self._hass.loop.create_task(
            self._send(action, data, context), context=contextvars.Context()
        )

    async def _send(
        self, action: str, data: dict[str, Any], context: Context
    ) -> CallResult:
        domain, _, name = action.partition(".")
        observation = self.begin({"action": action, "data": data}, context)
        call = self._hass.async_create_task(
            self._hass.services.async_call(
                domain, name, dict(data), blocking=True, context=context
            )
        )
        try:
            (outcome,) = await asyncio.gather(call, return_exceptions=True)
        except asyncio.CancelledError:
            observation.end(None, cut_off=True)
            raise
        error = outcome if isinstance(outcome, Exception) else None
        return observation.end(error, cut_off=False)
