"""Makes a late push to a phone say when it was due."""

from collections.abc import Mapping
from typing import Any

from homeassistant.util import dt as dt_util

_LATE = 60
# The companion apps obey these messages, and do not show them.
_APP_COMMANDS = (
    *("TTS", "clear_notification", "clear_badge", "delete_alert", "remove_channel"),
    *("request_location_update", "update_complications", "update_widgets"),
)
_APP_PREFIXES = ("command_", "kiosk_")


def with_due_time(
    action: str, data: Mapping[str, Any], due_at: float, now: float
) -> dict[str, Any] | None:
    """Return a push's data with its time before the message, if it needs that."""
    if not action.startswith("notify.mobile_app_") or now - due_at <= _LATE:
        return None
    message = str(data.get("message", ""))
    if not message or message in _APP_COMMANDS or message.startswith(_APP_PREFIXES):
        return None
    mark = f"[{dt_util.as_local(dt_util.utc_from_timestamp(due_at)):%H:%M}] "
    # A retry repeats the data of the try before, which may have the mark already.
    return {**data, "message": mark + message.removeprefix(mark)}
