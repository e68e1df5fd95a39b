"""The dead-letter stream as an event entity."""

from typing import Any

from homeassistant.components.event import EventEntity, EventEntityDescription
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import EVENT_DEAD_LETTER
from .core.model.ledger import LetterChange
from .engine import RunOnceConfigEntry
from .entity import RunOnceEntity

PARALLEL_UPDATES = 0

DEAD_LETTER = EventEntityDescription(
    key="dead_letter", event_types=[change.value for change in LetterChange]
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RunOnceConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the event entity."""
    async_add_entities([DeadLetterEvent(entry.runtime_data, DEAD_LETTER)])


class DeadLetterEvent(RunOnceEntity, EventEntity):
    """Fires when this instance makes, replays or closes a letter."""

    @property
    def available(self) -> bool:
        """Always, since coming back would look like another event."""
        return True

    async def async_added_to_hass(self) -> None:
        """Follow the stream."""
        self.async_on_remove(self.hass.bus.async_listen(EVENT_DEAD_LETTER, self._fire))

    @callback
    def _fire(self, event: Event[dict[str, Any]]) -> None:
        # Anybody can read a state, so the key and the error stay out of it.
        attributes = {name: event.data[name] for name in ("id", "scope", "reason")}
        self._trigger_event(event.data["change"], attributes)
        self.async_write_ha_state()
