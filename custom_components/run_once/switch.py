"""A switch that pauses a breaker."""

from typing import Any

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .engine import RunOnceConfigEntry
from .entity import BreakerEntity, async_add_for_breakers

PARALLEL_UPDATES = 0

PAUSED = SwitchEntityDescription(key="paused", entity_category=EntityCategory.CONFIG)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RunOnceConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add a switch for each breaker."""
    async_add_for_breakers(
        entry,
        async_add_entities,
        lambda engine, breaker: [Paused(engine, PAUSED, breaker)],
    )


class Paused(BreakerEntity, SwitchEntity):
    """On while the breaker lets nothing through."""

    @property
    def is_on(self) -> bool:
        """Whether the breaker is paused."""
        return self.breaker.paused

    async def async_turn_on(self, **kwargs: Any) -> None:
        """Pause the breaker."""
        async with self.changing():
            await self.engine.breakers.configure(self.breaker.name, paused=True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        """Let work through again."""
        async with self.changing():
            await self.engine.breakers.configure(self.breaker.name, paused=False)
