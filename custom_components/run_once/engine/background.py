"""Start work that belongs to no run.

A task or timer inherits the context variables of whatever started it. A run's
variables would keep its trace alive, and make our work look like its steps.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from datetime import datetime
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later

from ..const import DOMAIN

type TimedAction = Callable[[datetime], Coroutine[Any, Any, None] | None]


def start_task[T](
    hass: HomeAssistant, work: Coroutine[Any, Any, T], name: str
) -> asyncio.Task[T]:
    """Start a task that a shutdown does not cancel before the store has closed."""
    return Context().run(hass.async_create_task, work, f"{DOMAIN} {name}")


def call_later(hass: HomeAssistant, delay: float, action: TimedAction) -> CALLBACK_TYPE:
    """Set a timer, and return a function that cancels the timer."""
    job = HassJob(action, f"{DOMAIN} timer", cancel_on_shutdown=True)
    return Context().run(async_call_later, hass, delay, job)


class Timer:
    """Runs an action after a delay. Setting the timer again replaces the delay."""

    def __init__(self, hass: HomeAssistant, action: TimedAction) -> None:
        """Take the action, and leave the timer unset."""
        self._hass = hass
        self._job = HassJob(action, f"{DOMAIN} timer")
        self._cancel: CALLBACK_TYPE | None = None

    @property
    def is_set(self) -> bool:
        """Whether the action is still to come."""
        return self._cancel is not None

    def set(self, delay: float) -> None:
        """Run the action after so many seconds."""
        self.clear()
        self._cancel = call_later(self._hass, delay, self._run)

    def clear(self) -> None:
        """Call the action off."""
        if self._cancel is not None:
            self._cancel()
            self._cancel = None

    @callback
    def _run(self, now: datetime) -> None:
        self._cancel = None
        self._hass.async_run_hass_job(self._job, now)
