"""The settings of each breaker."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from homeassistant.components.number import (
    NumberDeviceClass,
    NumberEntity,
    NumberEntityDescription,
    NumberMode,
)
from homeassistant.const import EntityCategory, UnitOfTime
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .core.rules.breaker import Breaker
from .engine import RunOnceConfigEntry
from .engine.admin.breakers import Breakers
from .entity import BreakerEntity, async_add_for_breakers

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class SettingDescription(NumberEntityDescription):
    """Describes a setting."""

    entity_category: EntityCategory = EntityCategory.CONFIG
    mode: NumberMode = NumberMode.BOX
    native_min_value: float = 1
    native_step: float = 1
    value_fn: Callable[[Breaker], float]
    set_fn: Callable[[Breakers, str, float], Awaitable[bool]]


SETTINGS = (
    SettingDescription(
        key="failure_threshold",
        native_max_value=1000,
        value_fn=lambda breaker: breaker.threshold,
        set_fn=lambda breakers, name, n: breakers.configure(name, threshold=round(n)),
    ),
    SettingDescription(
        key="cooldown",
        device_class=NumberDeviceClass.DURATION,
        native_unit_of_measurement=UnitOfTime.SECONDS,
        native_max_value=7 * 24 * 3600,
        value_fn=lambda breaker: breaker.cooldown,
        set_fn=lambda breakers, name, n: breakers.configure(name, cooldown=n),
    ),
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RunOnceConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the settings of each breaker."""
    async_add_for_breakers(
        entry,
        async_add_entities,
        lambda engine, breaker: [Setting(engine, each, breaker) for each in SETTINGS],
    )


class Setting(BreakerEntity, NumberEntity):
    """A setting, which applies at once."""

    entity_description: SettingDescription

    @property
    def native_value(self) -> float:
        """The value."""
        return self.entity_description.value_fn(self.breaker)

    async def async_set_native_value(self, value: float) -> None:
        """Store the value."""
        async with self.changing():
            await self.entity_description.set_fn(
                self.engine.breakers, self.breaker.name, value
            )
