"""What people and automations do to breakers directly."""

from collections.abc import Callable

from ...core.rules.breaker import Breaker, BreakerState
from ...core.rules.transitions import use_breaker
from ...store import Transaction
from ...store.reports import has_queue
from ..storage.access import Access
from .monitor import Monitor


class Breakers:
    """Changes breakers on behalf of people and automations.

    Each change returns false if there is no such breaker, or no room for it.
    """

    def __init__(self, access: Access, monitor: Monitor) -> None:
        """Take the way to the store."""
        self._access = access
        self._monitor = monitor

    async def _change(
        self, name: str, change: Callable[[Breaker, float], None], *, make: bool = False
    ) -> bool:
        def job(tx: Transaction) -> bool:
            breaker = use_breaker(tx, name) if make else tx.breaker(name)
            if breaker is not None:
                change(breaker, tx.now)
                tx.save_breaker(breaker)
            return breaker is not None

        found = await self._access.write(job)
        # Whoever asked will look at the entities next.
        await self._monitor.refresh()
        return found

    async def record_success(self, name: str) -> bool:
        """Close a breaker because its destination works."""
        return await self._change(name, Breaker.record_success, make=True)

    async def record_failure(self, name: str) -> bool:
        """Count a failure. While the breaker is half open, the probe has failed."""

        def change(breaker: Breaker, now: float) -> None:
            probe = breaker.state(now) is BreakerState.HALF_OPEN
            breaker.record_failure(now, probe=probe)

        return await self._change(name, change, make=True)

    async def reset(self, name: str) -> bool:
        """Close a breaker."""
        return await self._change(name, lambda breaker, _: breaker.reset())

    async def configure(
        self,
        name: str,
        *,
        paused: bool | None = None,
        threshold: int | None = None,
        cooldown: float | None = None,
    ) -> bool:
        """Change the settings that are given."""

        def change(breaker: Breaker, _: float) -> None:
            breaker.chosen = sorted(breaker.chosen_settings())
            breaker.paused = breaker.paused if paused is None else paused
            breaker.threshold = threshold or breaker.threshold
            breaker.cooldown = cooldown or breaker.cooldown

        return await self._change(name, change)

    async def delete(self, name: str) -> bool:
        """Remove a breaker, unless work is waiting for the breaker."""

        def job(tx: Transaction) -> bool:
            tx.flush()
            if has_queue(tx, name):
                return False
            tx.delete_breaker(name)
            return True

        deleted = await self._access.write(job)
        await self._monitor.refresh()
        return deleted
