"""Ends the waits for a database that has stopped answering."""

import asyncio
from contextvars import Context
from typing import Any

from .errors import StoreError, StoreProblem
from .worker import Worker

# A server's own limits are shorter. This is for a disk or a server that says nothing.
TIME_LIMIT: float = 10
# The time is counted in so many checks, so that an event loop which was too busy to
# take an answer loses only one of them.
_CHECKS = 5


class Watchdog:
    """Fails a worker's jobs once that worker has answered none for the time limit.

    A limit for each job by itself would take a long queue for a dead disk.
    """

    def __init__(self, worker: Worker) -> None:
        """Watch no job yet."""
        self._worker = worker
        self._jobs: set[asyncio.Future[Any]] = set()
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, job: asyncio.Future[Any]) -> None:
        """Put a job under the time limit."""
        self._jobs.add(job)
        job.add_done_callback(self._forget)
        if self._timer is None:
            self._check_later(job.get_loop(), _CHECKS)

    def _forget(self, job: asyncio.Future[Any]) -> None:
        self._jobs.discard(job)
        if not self._jobs and self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _check_later(self, loop: asyncio.AbstractEventLoop, checks: int) -> None:
        state = loop, checks - 1, self._worker.batches_answered
        self._timer = loop.call_later(
            TIME_LIMIT / _CHECKS, self._check, *state, context=Context()
        )

    def _check(self, loop: asyncio.AbstractEventLoop, left: int, answered: int) -> None:
        if answered != self._worker.batches_answered:
            self._check_later(loop, _CHECKS)
        elif left:
            self._check_later(loop, left)
        else:
            self._timer = None
            detail = f"It did not answer within {TIME_LIMIT} seconds"
            for job in self._jobs:
                if not job.done():
                    job.set_exception(StoreError(StoreProblem.UNREACHABLE, detail))
            self._worker.hang_up(stuck_for=TIME_LIMIT / 2)
