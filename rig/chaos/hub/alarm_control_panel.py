"""Alarms, which are armed at first."""

from homeassistant.components.alarm_control_panel import (
    AlarmControlPanelEntity,
    AlarmControlPanelState,
)

from . import Device, platform


class Alarm(Device, AlarmControlPanelEntity):
    """An alarm with no code."""

    @property
    def alarm_state(self) -> AlarmControlPanelState:
        """Whether the alarm is armed."""
        return AlarmControlPanelState(self.reported)

    async def async_alarm_disarm(self, code: str | None = None) -> None:
        """Send the command."""
        await self.send()


async_setup_platform = platform("alarm_control_panel", Alarm)
