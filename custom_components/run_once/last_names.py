"""Remembers the names of automations and scripts, for when they have been deleted."""

from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers.storage import Store as File
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN
from .runs.config.entities import AUTOMATION, SCRIPT, scope_of_entity, with_entity_id

# For each scope, the name. The scope that was seen longest ago is first.
DATA_LAST_NAMES: HassKey[dict[str, str]] = HassKey(f"{DOMAIN}_last_names")
_MAX_NAMES = 5000
_SAVE_DELAY = 10


@callback
def has_new_name(change: EventStateChangedData) -> bool:
    """Whether an automation or script has appeared, or has been renamed."""
    old, new = change["old_state"], change["new_state"]
    if new is None or new.domain not in (AUTOMATION, SCRIPT):
        return False
    return old is None or old.name != new.name or "restored" in old.attributes


async def async_remember_names(hass: HomeAssistant) -> None:
    """Load the names, and note each new name from now on."""
    file = File[dict[str, str]](hass, 1, f"{DOMAIN}.names", atomic_writes=True)
    names = hass.data[DATA_LAST_NAMES] = await file.async_load() or {}

    @callback
    def note(entity_id: str) -> None:
        entity, state = with_entity_id(hass, entity_id), hass.states.get(entity_id)
        if entity is None or state is None:
            return
        before = names.pop(scope := scope_of_entity(entity), None)
        names[scope] = state.name
        if len(names) > _MAX_NAMES:
            del names[next(iter(names))]
        if before != state.name:
            file.async_delay_save(names.copy, _SAVE_DELAY)

    @callback
    def on_change(event: Event[EventStateChangedData]) -> None:
        note(event.data["entity_id"])

    hass.bus.async_listen(EVENT_STATE_CHANGED, on_change, has_new_name)
    for entity_id in hass.states.async_entity_ids((AUTOMATION, SCRIPT)):
        note(entity_id)
