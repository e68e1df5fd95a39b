"""The file in which this installation remembers what its triggers have seen.

A change must outlive a killed process at once, and sensors change all day. So few
changes are synced, and the operating system writes the others out together.
"""

from collections.abc import Callable
from typing import Any, override

from homeassistant.core import HomeAssistant, callback

from ...engine.storage.append_log import AppendLog


class Memory(AppendLog):
    """JSON values by name. Losing them makes events look new, and drops none."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Begin empty."""
        super().__init__(hass, "triggers", version=1, pause=300)

    def get(self, name: str) -> Any:
        """Return a value, or none."""
        return self.values.get(name)

    @callback
    def keep_only(self, wanted: Callable[[str], bool]) -> None:
        """Remove the values whose names are not wanted."""
        for name in [name for name in self.values if not wanted(name)]:
            self.set(name, None)

    @override
    async def _after_failure(self) -> None:
        # What the file says is out of date now, and could make an event look old.
        await self._hass.async_add_executor_job(self._delete)
