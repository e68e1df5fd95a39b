"""Locks, each of which is either to be locked or to be unlocked."""

from typing import Any

from homeassistant.components.lock import LockEntity

from . import Device, platform


class Lock(Device, LockEntity):
    """A lock with a motor."""

    @property
    def is_locked(self) -> bool:
        """Whether the bolt is out."""
        return self.reported == "locked"

    @property
    def is_locking(self) -> bool:
        """Whether the bolt moves."""
        return self.reported == "locking"

    @property
    def is_jammed(self) -> bool:
        """Whether the bolt has stuck."""
        return self.reported == "jammed"

    async def async_lock(self, **kwargs: Any) -> None:
        """Send the command."""
        await self.send()

    async def async_unlock(self, **kwargs: Any) -> None:
        """Send the command."""
        await self.send()


async_setup_platform = platform("lock", Lock)
