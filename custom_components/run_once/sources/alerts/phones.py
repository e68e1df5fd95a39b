"""Sends a notification to one companion app, and tells whether it went out."""

from contextvars import ContextVar
import logging
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_WEBHOOK_ID
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr

from ...runs.evidence.call_logs import LogTap

MOBILE_APP = "mobile_app"

# The warnings that were logged for the notification that a task is sending.
_WARNINGS: ContextVar[list[logging.LogRecord] | None] = ContextVar(
    "run_once_push", default=None
)


def phone_of(hass: HomeAssistant, device_id: str) -> ConfigEntry | None:
    """Return the registration of a device, if it can take notifications."""
    registry = dr.async_get(hass)
    for entry in hass.config_entries.async_entries(MOBILE_APP):
        devices = dr.async_entries_for_config_entry(registry, entry.entry_id)
        if any(device.id == device_id for device in devices):
            return entry if takes_notifications(entry) else None
    return None


def takes_notifications(phone: ConfigEntry) -> bool:
    """Whether an app has registered for cloud or local notifications."""
    app_data = phone.data.get("app_data", {})
    return "push_url" in app_data or "push_websocket_channel" in app_data


def _hear(_: str, record: logging.LogRecord) -> None:
    if record.levelno >= logging.WARNING and (heard := _WARNINGS.get()) is not None:
        heard.append(record)


async def push(hass: HomeAssistant, phone: ConfigEntry, data: dict[str, Any]) -> bool:
    """Notify a phone, and return whether that worked."""
    # Two phones of one name share an action, and a notify entity shows no buttons.
    service = hass.data.get(MOBILE_APP, {}).get("notify")
    if service is None or phone not in hass.config_entries.async_loaded_entries(
        MOBILE_APP
    ):
        return False
    # It only logs a failure to reach the push server.
    warnings: list[logging.LogRecord] = []
    tap = LogTap(MOBILE_APP, _hear)
    tap.attach()
    try:
        with _WARNINGS.set(warnings):
            await service.async_send_message(
                target=[phone.data[CONF_WEBHOOK_ID]], **data
            )
    except HomeAssistantError:
        return False
    finally:
        tap.detach()
    return not warnings
