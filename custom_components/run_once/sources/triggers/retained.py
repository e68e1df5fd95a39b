"""Recognises a retained MQTT message that the broker only sends again."""

import asyncio
from typing import Any

from homeassistant.core import CALLBACK_TYPE, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.loader import async_get_integration

from ...core.model.keys import digest
from ...runs.config.mqtt_topics import follow_topic
from ...runs.config.trigger_config import ConfiguredTrigger, Trigger
from .memory import Memory
from .watch import Watch

# A wildcard can match any number of topics.
_MOST_TOPICS = 1000


def is_mqtt(trigger: ConfiguredTrigger) -> bool:
    """Whether a trigger fires for MQTT messages, as MQTT's device triggers do too."""
    return "mqtt" in (trigger.platform, trigger.config.get("domain"))


class RetainedWatch(Watch):
    """Subscribes beside an MQTT trigger, which does not say what is retained."""

    def __init__(
        self, trigger: ConfiguredTrigger, memory: Memory, *, subscribes: bool
    ) -> None:
        """Take the trigger, and where to remember each topic's latest message.

        A watch that may not subscribe learns the messages from the trigger's runs.
        """
        super().__init__(trigger, memory)
        self._subscribes = subscribes
        self._is_replay: dict[str, bool] = {}

    async def start(self) -> None:
        """Subscribe, if the watch may."""
        if not self._subscribes:
            return
        if self.trigger.platform == "device":
            self._on_stop(await follow_topic(self.trigger, self._subscribe))
            return
        config, variables = self.trigger.config, self.trigger.variables
        topic = config["topic"].async_render(
            variables, limited=True, parse_result=False
        )
        self._on_stop(await self._subscribe(topic, config["qos"]))

    async def _subscribe(self, topic: str, qos: int) -> CALLBACK_TYPE:
        integration = await async_get_integration(self._hass, "mqtt")
        mqtt: Any = await integration.async_get_component()
        # Subscribers to one topic share a message, decoded for the first of them.
        encoding = self.trigger.config.get("encoding", "utf-8") or None
        try:
            unsubscribe: CALLBACK_TYPE = await mqtt.async_subscribe(
                self._hass, topic, self._hear, qos, encoding
            )
        except HomeAssistantError:
            # The automation has logged the same.
            return lambda: None
        return unsubscribe

    @callback
    def _hear(self, message: Any) -> None:
        self._note(message.topic, message.payload, retained=message.retain)

    def _note(self, topic: str, payload: Any, *, retained: bool) -> None:
        content, before = digest(ascii(payload))[:16], self._recall(topic)
        if before or len(self._is_replay) < _MOST_TOPICS:
            self._is_replay[topic] = retained and content == before
            self._remember(topic, content)

    async def is_replay(self, trigger: Trigger) -> bool:
        """Whether a message is the topic's last one, sent again on connecting."""
        if not self._subscribes:
            self._note(trigger["topic"], trigger["payload"], retained=False)
            return False
        # The trigger may have had the message just before us.
        await asyncio.sleep(0)
        return self._is_replay.get(trigger["topic"], False)
