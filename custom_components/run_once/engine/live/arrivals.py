"""Lets the runs that wait for their claims act in the order in which they came."""

import asyncio
from collections.abc import Awaitable

from ...runs.gate.run import Run
from ..storage.outbox import PATIENCE


class Arrivals:
    """Keeps runs in order of arrival, until each takes its first step that acts.

    The runs of one automation take the same way to the store, and so keep their order
    by themselves. They do not wait for each other, which lets a burst share commits.
    """

    def __init__(self) -> None:
        """Begin with nobody in line."""
        # For each automation or script, when its latest run leaves the line.
        self._latest: dict[str, asyncio.Future[None]] = {}
        self._places: dict[Run, asyncio.Future[None]] = {}

    async def wait(self, run: Run, claim: Awaitable[None]) -> None:
        """Wait for a run's claim, and then for the runs that came before."""
        loop = run.hass.loop
        ahead = [left for key, left in self._latest.items() if key != run.key]
        self._places[run] = loop.create_future()
        self._latest[run.key] = self._places[run]
        # A run ahead may be waiting for a store that is down.
        patient_until = loop.time() + PATIENCE
        await claim
        if ahead := [left for left in ahead if not left.done()]:
            await asyncio.wait(ahead, timeout=max(patient_until - loop.time(), 0))

    def leave(self, run: Run) -> None:
        """Remove a run from the line, so that later runs can continue."""
        if (left := self._places.pop(run, None)) is not None:
            left.set_result(None)
            if self._latest.get(run.key) is left:
                del self._latest[run.key]
