"""Counters, and the state of each breaker."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .core.rules.breaker import BreakerState
from .diagnosis import DATA_WATCHER
from .engine import RunOnceConfigEntry
from .engine.admin.views import iso
from .entity import BreakerEntity, RunOnceEntity, async_add_for_breakers
from .store.reports import Overview

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class CounterDescription(SensorEntityDescription):
    """Describes a counter."""

    value_fn: Callable[[Overview], int]


COUNTERS = (
    CounterDescription(
        key="dead_letters",
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=lambda overview: overview.letters,
    ),
    CounterDescription(
        key="waiting",
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=lambda overview: overview.waiting,
    ),
    CounterDescription(
        key="duplicates",
        state_class=SensorStateClass.TOTAL_INCREASING,
        value_fn=lambda overview: overview.duplicates,
    ),
)
FINDINGS = SensorEntityDescription(
    key="findings", state_class=SensorStateClass.MEASUREMENT
)
BREAKER = SensorEntityDescription(
    key="breaker",
    device_class=SensorDeviceClass.ENUM,
    options=[state.value for state in BreakerState],
)
LAST_SUCCESS = SensorEntityDescription(
    key="last_success",
    device_class=SensorDeviceClass.TIMESTAMP,
    entity_category=EntityCategory.DIAGNOSTIC,
    entity_registry_enabled_default=False,
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RunOnceConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors."""
    async_add_entities(Counter(entry.runtime_data, counter) for counter in COUNTERS)
    async_add_entities([Findings(entry.runtime_data, FINDINGS)])
    async_add_for_breakers(
        entry,
        async_add_entities,
        lambda engine, breaker: (
            BreakerSensor(engine, BREAKER, breaker),
            LastSuccess(engine, LAST_SUCCESS, breaker),
        ),
    )


class Counter(RunOnceEntity, SensorEntity):
    """A count over all scopes."""

    entity_description: CounterDescription

    @property
    def native_value(self) -> int:
        """The count."""
        return self.entity_description.value_fn(self.engine.monitor.overview)


class Findings(RunOnceEntity, SensorEntity):
    """How many findings need a person. The count does not depend on the store."""

    @property
    def available(self) -> bool:
        """Whether automations are being watched."""
        return self.hass.data[DATA_WATCHER].is_on

    @property
    def native_value(self) -> int:
        """The count."""
        return self.hass.data[DATA_WATCHER].count

    async def async_added_to_hass(self) -> None:
        """Follow the watcher."""
        watcher = self.hass.data[DATA_WATCHER]
        self.async_on_remove(watcher.listen(self.async_write_ha_state))


class BreakerSensor(BreakerEntity, SensorEntity):
    """Closed, open or half open."""

    @property
    def native_value(self) -> str:
        """The state."""
        return self.breaker.state(self.engine.access.now()).value

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        """The name that actions take, and how near the next change is."""
        breaker = self.breaker
        return {
            "breaker": breaker.name,
            "failures": breaker.failures,
            "next_probe": iso(breaker.next_probe),
        }


class LastSuccess(BreakerEntity, SensorEntity):
    """When an operation behind the breaker last ended done."""

    @property
    def native_value(self) -> datetime | None:
        """The time."""
        at = self.breaker.last_success
        return None if at is None else dt_util.utc_from_timestamp(at)
