"""A button that closes a breaker."""

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .engine import RunOnceConfigEntry
from .entity import BreakerEntity, async_add_for_breakers

PARALLEL_UPDATES = 0

RESET = ButtonEntityDescription(key="reset", entity_category=EntityCategory.CONFIG)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RunOnceConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add a button for each breaker."""
    async_add_for_breakers(
        entry,
        async_add_entities,
        lambda engine, breaker: [Reset(engine, RESET, breaker)],
    )


class Reset(BreakerEntity, ButtonEntity):
    """Closes the breaker."""

    async def async_press(self) -> None:
        """Close the breaker."""
        async with self.changing():
            await self.engine.breakers.reset(self.breaker.name)
