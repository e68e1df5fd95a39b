"""The command that says whether anybody would hear of a letter, and who could."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import (
    config_validation as cv,
    device_registry as dr,
    entity_registry as er,
)

from ..const import DOMAIN, EVENT_DEAD_LETTER
from ..engine import Engine
from ..runs.config.entities import AUTOMATION, all_entities, script_of
from ..runs.config.trigger_config import ConfiguredTrigger, configured_triggers
from ..sources.alerts.phones import MOBILE_APP, phone_of, takes_notifications
from ..sources.alerts.trigger import PLATFORM, TELLS
from .commands import Message, WebsocketCommand

_ID = f"{DOMAIN}_alert"
# The platform and the unique id of each entity that changes with a new letter.
_ENTITIES = (("event", "dead_letter"), ("sensor", "dead_letters"))


def _hears_of_letters(trigger: ConfiguredTrigger) -> bool:
    hass, options = trigger.hass, trigger.options
    if trigger.platform == PLATFORM:
        tells = options.get(TELLS)
        # A phone that has been replaced is another device.
        return (
            not tells
            or tells["actions"]
            or any(phone_of(hass, it) for it in tells["phones"])
        )
    if trigger.platform == "event":
        types = (
            it.async_render(trigger.variables, limited=True)
            for it in options["event_type"]
        )
        return EVENT_DEAD_LETTER in types
    registry = er.async_get(hass)
    ours = {registry.async_get_entity_id(kind, DOMAIN, id_) for kind, id_ in _ENTITIES}
    named = trigger.config.get("target", trigger.config).get("entity_id")
    return any(it in ours for it in cv.ensure_list(named))


def _alerts(hass: HomeAssistant) -> Iterator[Message]:
    for automation in all_entities(hass, AUTOMATION):
        with suppress(TemplateError):
            if script_of(automation) and any(
                map(_hears_of_letters, configured_triggers(automation))
            ):
                yield {
                    "entity_id": automation.entity_id,
                    "item_id": automation.unique_id,
                    "name": automation.name,
                    "on": automation.state == STATE_ON,
                }


def _phones(hass: HomeAssistant) -> Iterator[Message]:
    registry = dr.async_get(hass)
    for entry in filter(
        takes_notifications, hass.config_entries.async_loaded_entries(MOBILE_APP)
    ):
        for device in dr.async_entries_for_config_entry(registry, entry.entry_id):
            yield {
                "id": device.id,
                "name": device.name_by_user or device.name,
                "model": device.model,
                "user_id": entry.data["user_id"],
            }


async def _describe(engine: Engine, msg: Message) -> Message:
    """Answer the alerts, the phones, and an id under which to save a new alert."""
    hass = engine.hass
    taken = {automation.unique_id for automation in all_entities(hass, AUTOMATION)}
    # The id is not random, so that two clicks at once write the same automation.
    ids = (f"{_ID}_{number}" for number in count(1))
    return {
        "alerts": list(_alerts(hass)),
        "phones": list(_phones(hass)),
        "free_id": next(id_ for id_ in ids if id_ not in taken),
    }


COMMANDS = (WebsocketCommand("alerts", _describe, {}),)
