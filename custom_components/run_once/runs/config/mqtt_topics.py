"""Follows the topic of an MQTT device trigger, which only discovery tells."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.core import CALLBACK_TYPE

from .trigger_config import ConfiguredTrigger

# Takes a topic and a quality of service, and returns the way to unsubscribe.
type Subscribe = Callable[[str, int], Awaitable[CALLBACK_TYPE]]


@dataclass(eq=False, slots=True)
class _Subscriber:
    """Stands among a device trigger's automations, and is subscribed when they are.

    A subscription at any later moment would miss the retained message.
    """

    trigger: Any
    subscribe: Subscribe
    remove: CALLBACK_TYPE | None = None

    async def async_attach_trigger(self) -> None:
        if self.remove:
            self.remove()
        self.remove = await self.subscribe(self.trigger.topic, self.trigger.qos)

    def leave(self) -> None:
        self.trigger.trigger_instances.remove(self)
        if self.remove:
            self.remove()


def _device_trigger(trigger: ConfiguredTrigger) -> Any:
    config, known = trigger.config, trigger.hass.data["mqtt"].device_triggers
    if discovery_id := config.get("discovery_id"):
        for candidate in known.values():
            if candidate.discovery_id == discovery_id:
                return candidate
    return known.get(f"{config['device_id']}_{config['type']}_{config['subtype']}")


async def follow_topic(
    trigger: ConfiguredTrigger, subscribe: Subscribe
) -> CALLBACK_TYPE:
    """Subscribe whenever a device trigger does, and return the way to stop."""
    if "mqtt" not in trigger.hass.data:
        # The automation has logged that its trigger cannot be attached.
        return lambda: None
    if _device_trigger(trigger) is None:
        # Attaching makes MQTT keep a place for a trigger that is yet to be discovered.
        (await trigger.attach_copy(lambda _: None))()
    subscriber = _Subscriber(_device_trigger(trigger), subscribe)
    subscriber.trigger.trigger_instances.append(subscriber)
    if subscriber.trigger.topic is not None:
        await subscriber.async_attach_trigger()
    return subscriber.leave
