"""Keys from triggers, for the kinds whose events can be told apart safely."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Event, State
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..core.keys import digest
from ..core.models import FOREVER
from ..runs.triggers import to_text

type Trigger = Mapping[str, Any]

_HOUR = 3600
_DAY = 24 * _HOUR
# An entity that appears with an event older than this is only restoring it.
_FRESH = timedelta(seconds=5)
_LONGEST_PART = 200


@dataclass(frozen=True, slots=True)
class Identity:
    """What makes an event the same as another, and for how long."""

    # None if the trigger reports no event at all.
    parts: list[Any] | None
    ttl: float = _DAY
    series: str | None = None
    stale: bool = False


def _short(value: Any) -> Any:
    """Keep a link or an id of any length within the limit of a key."""
    long = isinstance(value, str) and len(value) > _LONGEST_PART
    return digest(value) if long else value


def _fold(*values: Any) -> str:
    """Return one part for free text, which may well be empty."""
    return digest(to_text(values))


def _event_entity(trigger: Trigger) -> Identity | None:
    old, new = trigger.get("from_state"), trigger.get("to_state")
    state = new or old
    if not isinstance(state, State) or state.domain != "event":
        return None
    if new is None or (at := dt_util.parse_datetime(new.state)) is None:
        return Identity(None)
    if old is None:
        stale = dt_util.as_utc(at) < new.last_changed - _FRESH
    else:
        stale = old.state == STATE_UNAVAILABLE and dt_util.as_utc(at) < old.last_changed
    return Identity([new.entity_id, new.state], FOREVER, new.entity_id, stale)


def _frigate(trigger: Trigger) -> Identity | None:
    topic, body = str(trigger.get("topic")), trigger.get("payload_json")
    # Change feeds of databases have `after.id` too, and repeat it for each change.
    if "frigate" not in topic.lower() and not topic.endswith(("/events", "/reviews")):
        return None
    after = body.get("after") if isinstance(body, dict) else None
    if not isinstance(after, dict) or not (
        "frigate" in topic.lower() or "camera" in after
    ):
        return None
    return Identity([topic, after.get("id")])


def _telegram(data: Mapping[str, Any]) -> Identity:
    # A button under an inline message has no chat, and an id that is unique anyway.
    chat = data.get("chat_id") or data.get("chat_instance")
    bot = data.get("bot")
    bot_id = bot.get("id") if isinstance(bot, Mapping) else None
    return Identity(["telegram", bot_id, chat, data.get("id")], 48 * _HOUR)


def _feed(data: Mapping[str, Any]) -> Identity:
    entry = data.get("id") or data.get("link")
    return Identity([_short(data.get("feed_url")), _short(entry)], 90 * _DAY)


def _mail(data: Mapping[str, Any]) -> Identity:
    account = _fold(data.get("server"), data.get("username"))[:8]
    headers = {name.lower(): value for name, value in data.get("headers", {}).items()}
    if message_id := headers.get("message-id"):
        first = message_id if isinstance(message_id, str) else message_id[0]
        return Identity(["mail", account, _short(first.strip())], 30 * _DAY)
    # The uid is only a position in the folder, and is used again.
    date = data.get("date")
    about = _fold(data.get("sender"), data.get("subject"), data.get("text"))
    return Identity(["mail", account, date and str(date), about], 30 * _DAY)


_EVENTS: dict[str, Callable[[Mapping[str, Any]], Identity]] = {
    "feedreader": _feed,
    "imap_content": _mail,
    "telegram_attachment": _telegram,
    "telegram_callback": _telegram,
    "telegram_command": _telegram,
    "telegram_text": _telegram,
}


def _calendar(trigger: Trigger) -> Identity:
    event = trigger["calendar_event"]
    return Identity(
        [
            trigger.get("entity_id"),
            _short(event.get("uid")) or _fold(event),
            event.get("start"),
            trigger["event"],
            int(trigger["offset"].total_seconds()),
        ],
        48 * _HOUR,
    )


def _clock(trigger: Trigger, now: datetime) -> Identity:
    """Leave out the UTC offset: 02:30 comes twice when the clocks go back."""
    minute = dt_util.as_local(dt_util.as_utc(now) + timedelta(seconds=30))
    source = trigger.get("entity_id") or trigger["platform"]
    return Identity(
        [source, trigger.get("idx"), f"{minute:%Y-%m-%d %H:%M}"], 26 * _HOUR
    )


def identify(trigger: Trigger, received_at: datetime) -> Identity | None:
    """Return a trigger's identity; none where a repeat looks like a second event."""
    platform = str(trigger.get("platform"))
    now = trigger.get("now") or received_at
    if isinstance(event := trigger.get("event"), Event):
        of_event = _EVENTS.get(str(event.event_type))
        return of_event(event.data) if of_event else None
    if "calendar_event" in trigger:
        return _calendar(trigger)
    if platform == "time" or platform.partition(".")[0] == "sun":
        return _clock(trigger, now)
    if platform == "time_pattern":
        return Identity([platform, trigger.get("idx"), int(now.timestamp())], 2 * _HOUR)
    if platform == "mqtt":
        return _frigate(trigger)
    if platform.startswith(f"{DOMAIN}.") and trigger.get("key") is not None:
        return Identity(trigger["key"])
    return _event_entity(trigger)
