"""What the entities share: their devices, and how they follow the store."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager

from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError, Unauthorized
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import BREAKER_PREFIX, DOMAIN
from .core.rules.breaker import Breaker
from .engine import Engine, RunOnceConfigEntry
from .store import StoreError


class RunOnceEntity(Entity):
    """An entity of the device "Run Once"."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, engine: Engine, description: EntityDescription) -> None:
        """Describe the entity."""
        self.engine = engine
        self.entity_description = description
        self._attr_translation_key = self._attr_unique_id = description.key
        self._attr_device_info = dr.DeviceInfo(
            identifiers={(DOMAIN, DOMAIN)},
            name="Run Once",
            entry_type=dr.DeviceEntryType.SERVICE,
        )

    @property
    def suggested_object_id(self) -> str:
        """Keep the documented entity ids in every language."""
        return self.entity_description.key

    @property
    def available(self) -> bool:
        """Whether the store could be read."""
        return self.engine.monitor.available

    async def async_added_to_hass(self) -> None:
        """Follow the store."""
        self.async_on_remove(self.engine.monitor.listen(self.async_write_ha_state))


class BreakerEntity(RunOnceEntity):
    """An entity of a breaker's device."""

    def __init__(
        self, engine: Engine, description: EntityDescription, breaker: Breaker
    ) -> None:
        """Describe the entity."""
        super().__init__(engine, description)
        self._first_seen = breaker
        self._attr_unique_id = f"{BREAKER_PREFIX}{breaker.name}:{description.key}"
        self._attr_device_info = dr.DeviceInfo(
            identifiers={(DOMAIN, f"{BREAKER_PREFIX}{breaker.name}")},
            name=breaker.title,
            manufacturer="Run Once",
            model="Breaker",
            entry_type=dr.DeviceEntryType.SERVICE,
        )

    @property
    def breaker(self) -> Breaker:
        """The breaker as it is now, or as it was if it has just been deleted."""
        breakers = self.engine.monitor.overview.breakers
        return breakers.get(self._first_seen.name, self._first_seen)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Let only administrators and automations change the breaker."""
        # Home Assistant lets every user control every entity.
        if self._context and (user_id := self._context.user_id):
            user = await self.hass.auth.async_get_user(user_id)
            if user is None or not user.is_admin:
                raise Unauthorized(context=self._context)
        with store_errors():
            yield


@contextmanager
def store_errors() -> Iterator[None]:
    """Translate the error of a store that is down."""
    try:
        yield
    except StoreError as err:
        raise HomeAssistantError(
            translation_domain=DOMAIN, translation_key="store_unavailable"
        ) from err


def breaker_of_device(device: dr.DeviceEntry) -> str | None:
    """Return the name of the breaker that a device stands for."""
    for domain, identifier in device.identifiers:
        if domain == DOMAIN and identifier.startswith(BREAKER_PREFIX):
            return identifier.removeprefix(BREAKER_PREFIX)
    return None


@callback
def async_add_for_breakers(
    entry: RunOnceConfigEntry,
    add_entities: AddConfigEntryEntitiesCallback,
    entities_of: Callable[[Engine, Breaker], Iterable[Entity]],
) -> None:
    """Add a platform's entities for each breaker, now and as breakers are made."""
    engine = entry.runtime_data
    known: set[str] = set()

    @callback
    def add_new() -> None:
        breakers = engine.monitor.overview.breakers
        known.intersection_update(breakers)
        if new := [breakers[name] for name in breakers.keys() - known]:
            known.update(breakers)
            add_entities(e for breaker in new for e in entities_of(engine, breaker))

    add_new()
    entry.async_on_unload(engine.monitor.listen(add_new))


@callback
def async_follow_breaker_devices(
    hass: HomeAssistant, entry: RunOnceConfigEntry
) -> None:
    """Remove the device of a breaker that is gone, as another instance may cause."""
    monitor, registry = entry.runtime_data.monitor, dr.async_get(hass)

    @callback
    def remove_stale() -> None:
        if not monitor.available:
            return
        for device in dr.async_entries_for_config_entry(registry, entry.entry_id):
            name = breaker_of_device(device)
            if name is not None and name not in monitor.overview.breakers:
                registry.async_remove_device(device.id)

    entry.async_on_unload(monitor.listen(remove_stale))
