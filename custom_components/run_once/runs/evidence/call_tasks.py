"""Finds the task for which a piece of code is working, even in an executor thread."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Future
from inspect import getclosurevars, isfunction
import threading
from traceback import walk_stack
from typing import Any

from homeassistant.core import HomeAssistant

# Seconds, in case the event loop is waiting for this thread.
_LONGEST_TURN = 1


def in_thread(hass: HomeAssistant) -> bool:
    """Return whether this code runs outside the event loop."""
    loop_thread: int = hass.loop_thread_id
    return threading.get_ident() != loop_thread


def task_behind(hass: HomeAssistant) -> asyncio.Task[Any] | None:
    """Return the running task, or in an executor the task that awaits this job.

    A job does not inherit context variables. But its future is chained to one on
    the event loop, and asyncio knows who awaits that.
    """
    if not in_thread(hass):
        return asyncio.current_task()
    if (job := _job_of_this_thread()) is None:
        return None
    # A quick job gets here before the task that submitted it has begun to wait.
    turn_ended = threading.Event()
    hass.loop.call_soon_threadsafe(turn_ended.set)
    turn_ended.wait(_LONGEST_TURN)
    for callback in filter(isfunction, vars(job)["_done_callbacks"]):
        chained = getclosurevars(callback).nonlocals.get("destination")
        graph = asyncio.capture_call_graph(chained) if chained else None
        for waiter in graph.awaited_by if graph else ():
            if isinstance(waiter.future, asyncio.Task):
                return waiter.future
    return None


def _job_of_this_thread() -> Future[Any] | None:
    for frame, _ in walk_stack(None):
        if frame.f_globals.get("__name__") == "concurrent.futures.thread":
            job = getattr(frame.f_locals.get("self"), "future", None)
            if isinstance(job, Future):
                return job
    return None


def functions_awaiting(task: asyncio.Task[Any]) -> Iterator[str]:
    """Yield the names of the functions in a task, and in the tasks awaiting it."""
    graphs = [asyncio.capture_call_graph(task)]
    for graph in graphs:
        if graph is not None:
            graphs.extend(graph.awaited_by)
            # A waiter whose coroutine has ended has no frame.
            frames = filter(None, (entry.frame for entry in graph.call_stack))
            yield from (frame.f_code.co_name for frame in frames)
