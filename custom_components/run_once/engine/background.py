"""Start work that belongs to no run.

A task or timer inherits the context variables of whatever started it. A run's
variables would keep its trace alive, and make our work look like its steps.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from datetime import datetime
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant
from homeassistant.helpers.event import async_call_later

from ..const import DOMAIN


def start_task[T](
    hass: HomeAssistant, work: Coroutine[Any, Any, T], name: str
) -> asyncio.Task[T]:
    """Start a task that a shutdown does not cancel before the store has closed."""
    return Context().run(hass.async_create_task, work, f"{DOMAIN} {name}")


def call_later(
    hass: HomeAssistant,
    delay: float,
    action: Callable[[datetime], Coroutine[Any, Any, None] | None],
) -> CALLBACK_TYPE:
    """Set a timer, and return a function that cancels the timer."""
    job = HassJob(action, f"{DOMAIN} timer", cancel_on_shutdown=True)
    return Context().run(async_call_later, hass, delay, job)
