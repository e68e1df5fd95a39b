"""Televisions on an infrared blaster, which can only guess that they are on."""

from homeassistant.components.media_player import (
    MediaPlayerEntity,
    MediaPlayerEntityFeature,
    MediaPlayerState,
)

from . import Device, platform


class Television(Device, MediaPlayerEntity):
    """A television with one power key, so that a second "off" switches it on."""

    _attr_state = MediaPlayerState.ON
    _attr_supported_features = MediaPlayerEntityFeature.TURN_OFF

    async def async_turn_off(self) -> None:
        """Send the power key."""
        await self.send()
        self._attr_state = MediaPlayerState.OFF
        self.async_write_ha_state()


async_setup_platform = platform("media_player", Television)
