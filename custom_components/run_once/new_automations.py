"""Labels each new automation, if the option asks for that."""

from datetime import datetime
from functools import partial

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, Event, HassJob, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_call_later

from .const import CONF_LABEL_SINCE, DOMAIN
from .labels import async_set_label
from .runs.config.entities import AUTOMATION
from .runs.config.label import is_labelled

# The editor saves a new automation's labels just after the automation, and would
# overwrite a label that is there by then.
_EDITOR_TIME = 10
# Marks an automation that has had the label. The registry saves both together, and
# keeps both for an automation that is deleted and comes back.
_HAD_LABEL = f"{DOMAIN}_had_label"


@callback
def async_label_new_automations(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Give the label, once, to each automation made since the option came on."""
    if (since := entry.options.get(CONF_LABEL_SINCE)) is None:
        return
    registry = er.async_get(hass)
    waiting: dict[str, CALLBACK_TYPE] = {}

    def is_new(automation: er.RegistryEntry) -> bool:
        return (
            automation.platform == AUTOMATION
            and automation.created_at.timestamp() > since
            and _HAD_LABEL not in automation.options
        )

    @callback
    def label(registry_id: str, _: datetime) -> None:
        del waiting[registry_id]
        if (automation := registry.async_get(registry_id)) and is_new(automation):
            async_set_label(hass, [automation], on=True)

    def consider(automation: er.RegistryEntry | None) -> None:
        if automation is None or not is_new(automation):
            return
        if is_labelled(hass, automation):
            registry.async_update_entity_options(
                automation.entity_id, _HAD_LABEL, {"had": True}
            )
        elif automation.id not in waiting:
            later = partial(label, automation.id)
            job = HassJob(later, cancel_on_shutdown=True)
            waiting[automation.id] = async_call_later(hass, _EDITOR_TIME, job)

    @callback
    def changed(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        consider(registry.async_get(event.data["entity_id"]))

    @callback
    def stop() -> None:
        stop_listening()
        for cancel in waiting.values():
            cancel()

    stop_listening = hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, changed)
    entry.async_on_unload(stop)
    # These came from a file that was edited while Home Assistant was off.
    for automation in list(registry.entities.values()):
        consider(automation)
