"""Keys from triggers, for the kinds whose events can be told apart safely."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from typing import Any

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import Event, HomeAssistant, State
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.template import Template
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.limited_size_dict import LimitedSizeDict

from ...const import DOMAIN
from ...core.model.history import Why
from ...core.model.keys import BadKeyError, digest, make_key
from ...core.model.records import FOREVER
from ...runs.config.trigger_config import Trigger
from ...runs.config.triggers import to_text
from ...runs.gate.run import Run
from .watched import watched_for

_HOUR = 3600
_DAY = 24 * _HOUR
# An entity that appears with an event older than this is only restoring it.
_FRESH = timedelta(seconds=5)
# A busy event loop fires a time trigger late, but seldom by more seconds than this.
_LATE = 10
_LONGEST_PART = 200
_MOST_FIRINGS = 200

# For each trigger and second that was due, when the firing came that stands for it.
_FIRINGS: HassKey[dict[tuple[object, int], datetime]] = HassKey(f"{DOMAIN}_firings")


@dataclass(frozen=True, slots=True)
class Identity:
    """What makes an event the same as another, and for how long."""

    # None if the trigger reports no event at all, or with `repeat`.
    parts: list[Any] | None
    ttl: float = _DAY
    series: str | None = None
    stale: bool = False
    # A proven duplicate, which needs no key.
    repeat: Why | None = None
    # Each duplicate starts the `ttl` again.
    extend_ttl: bool = False
    # The key that an earlier version gave the same event. It is used if it is stored.
    former: list[Any] | None = None
    # How late a time or sun trigger fired, if later than a busy event loop explains.
    overdue_by: float = 0


def _short(value: Any) -> Any:
    """Keep a link or an id of any length within the limit of a key."""
    long = isinstance(value, str) and len(value) > _LONGEST_PART
    return digest(value) if long else value


def _fold(*values: Any) -> str:
    """Return one part for free text, which may well be empty."""
    return digest(to_text(values))


def fired_at(state: State | None) -> datetime | None:
    """Return the time of the latest event of an entity whose state is that time."""
    at = state and dt_util.parse_datetime(state.state)
    return dt_util.as_utc(at) if at else None


def is_stale(old: State | None, new: State, at: datetime) -> bool:
    """Whether a change of state only shows an event from before it."""
    if old is not None and old.state != STATE_UNAVAILABLE:
        return old.state == new.state
    # An event that came while the entity was offline has not been shown before.
    return at < new.last_changed - _FRESH and (old is None or at < old.last_changed)


def _event_entity(trigger: Trigger, config: ConfigType) -> Identity | None:
    old, new = trigger.get("from_state"), trigger.get("to_state")
    state = new or old
    # With `for` it tells of a silence, and not of the event before that.
    if not isinstance(state, State) or state.domain != "event" or trigger.get("for"):
        return None
    if (at := fired_at(new)) is None:
        # Going offline is no event, unless that is what the trigger waits for.
        return (
            None if state.state in cv.ensure_list(config.get("to")) else Identity(None)
        )
    entity_id = state.entity_id
    if count := trigger.get("repeat_count"):
        return Identity([entity_id, state.state, count], _HOUR)
    return Identity(
        [entity_id, state.state], FOREVER, entity_id, is_stale(old, state, at)
    )


def _frigate(trigger: Trigger) -> Identity | None:
    topic, body = str(trigger.get("topic")), trigger.get("payload_json")
    if not isinstance(body, dict) or not isinstance(after := body.get("after"), dict):
        return None
    # Change feeds of databases have `after.id` too, and repeat it for each change.
    renamed = topic.endswith(("/events", "/reviews")) and "camera" in after
    if "frigate" not in topic.lower() and not renamed:
        return None
    # A parked car is tracked, and reported, for days.
    parts = [_short(topic), after.get("id")]
    if not (severity := after.get("severity")):
        return Identity(parts, extend_ttl=True)
    # A review that turns from a detection into an alert is news again.
    before = body.get("before")
    turned = isinstance(before, dict) and before.get("severity", severity) != severity
    former = None if turned else parts
    return Identity([*parts, severity], extend_ttl=True, former=former)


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
    # The headers are there only if they were chosen in the integration's options.
    for name, values in data.get("headers", {}).items():
        if name.lower() == "message-id" and (message_id := "".join(values).strip()):
            return Identity(["mail", account, _short(message_id)], 30 * _DAY)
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


def _times_of_day(
    hass: HomeAssistant, config: ConfigType, entity_id: str | None
) -> set[int]:
    """Return the seconds of the day at which a time trigger fires, if known."""
    state = hass.states.get(entity_id) if entity_id else None
    daily = state is not None and state.attributes.get("has_date") is False
    times = set()
    for at in config.get("at", ()):
        match at:
            case Template():
                return set()
            case time() if entity_id is None:
                times.add(_second_of_day(at))
            case str() | dict() if state is not None and daily:
                source: ConfigType = {"entity_id": at} if isinstance(at, str) else at
                if source["entity_id"] == entity_id:
                    offset = source.get("offset", timedelta()).total_seconds()
                    times.add(int(state.attributes["timestamp"] + offset) % _DAY)
    return times


def _second_of_day(moment: time | datetime) -> int:
    return moment.hour * _HOUR + moment.minute * 60 + moment.second


def _share_out(
    hass: HomeAssistant, owner: object, now: datetime, delays: list[int]
) -> int:
    """Return the delay to the latest of some close times that no other firing has.

    A busy event loop fires them together, and neither firing says which time it is.
    """
    firings = hass.data.setdefault(_FIRINGS, LimitedSizeDict(size_limit=_MOST_FIRINGS))
    for delay in delays:
        if firings.setdefault((owner, int(now.timestamp()) - delay), now) == now:
            return delay
    return delays[0]


def _time(hass: HomeAssistant, config: ConfigType, trigger: Trigger) -> Identity:
    """Name the time that was due, since the trigger only says when it fired."""
    now, entity_id = dt_util.as_local(trigger["now"]), trigger.get("entity_id")
    source = entity_id or "time"
    if source.startswith("sensor."):
        # A sensor names an instant.
        return Identity([source, trigger.get("idx"), now.isoformat()], 26 * _HOUR)
    times = _times_of_day(hass, config, entity_id)
    delays = sorted((_second_of_day(now) - at) % _DAY for at in times) or [0]
    close = [delay for delay in delays if delay <= delays[0] + _LATE]
    delay = _share_out(hass, (id(config), source), now, close)
    # Without the UTC offset: 02:30 comes twice when the clocks go back.
    moment = f"{now - timedelta(seconds=delay):%Y-%m-%d %H:%M:%S}"
    parts = [source, trigger.get("idx"), moment]
    return Identity(parts, 26 * _HOUR, overdue_by=delay if delay > _LATE else 0)


def _sun(trigger: Trigger, now: datetime) -> Identity:
    minute = dt_util.as_local(dt_util.as_utc(now) + timedelta(seconds=30))
    return Identity(
        [trigger["platform"], trigger.get("idx"), f"{minute:%Y-%m-%d %H:%M}"],
        26 * _HOUR,
    )


def _of_kind(
    trigger: Trigger, due_at: datetime, config: ConfigType, hass: HomeAssistant
) -> Identity | None:
    platform = str(trigger.get("platform"))
    if isinstance(event := trigger.get("event"), Event):
        of_event = _EVENTS.get(str(event.event_type))
        return of_event(event.data) if of_event else None
    if "calendar_event" in trigger:
        return _calendar(trigger)
    if platform == "time":
        return _time(hass, config, trigger)
    # The triggers on the sun's elevation are changes of state.
    if platform.partition(".")[0] == "sun" and "to_state" not in trigger:
        return _sun(trigger, trigger.get("now", due_at))
    if platform == "time_pattern":
        second = int(trigger["now"].timestamp())
        return Identity([platform, trigger.get("idx"), second], 2 * _HOUR)
    if platform == "mqtt":
        return _frigate(trigger)
    return _event_entity(trigger, config)


def _if_whole(identity: Identity | None) -> Identity | None:
    """Return none for an event that lacks its id, so that it acts as any other."""
    if identity is not None and identity.parts is not None:
        try:
            make_key(identity.parts)
        except BadKeyError:
            return None
    return identity


def identity_of(
    hass: HomeAssistant, config: ConfigType, trigger: Trigger, due_at: datetime
) -> Identity | None:
    """Return the identity that an event has by its kind alone."""
    return _if_whole(_of_kind(trigger, due_at, config, hass))


def _of_one_trigger(identity: Identity, part: str | None) -> Identity:
    """Keep an event's id from making two triggers of an automation one."""
    if part is None or identity.parts is None:
        return identity
    return replace(
        identity,
        parts=[*identity.parts, part],
        series=identity.series and f"{identity.series} {part}",
        former=identity.parts,
    )


def identify(
    run: Run, trigger: Trigger, received_at: datetime, ttl: float | None
) -> Identity | None:
    """Return a trigger's identity; none where a repeat looks like a second event."""
    watched = watched_for(run.hass, run.entity, trigger)
    part = watched.key_parts.get(trigger["idx"]) if watched else None
    own = str(trigger.get("platform")).startswith(f"{DOMAIN}.")
    if own and trigger.get("key") is not None:
        return _of_one_trigger(Identity(trigger["key"]), part)
    due_at = watched and watched.sun_time(trigger, received_at)
    config = run.trigger_config(trigger)
    identity = identity_of(run.hass, config, trigger, due_at or received_at)
    delay = (received_at - due_at).total_seconds() if due_at else 0
    if identity is not None and delay > _LATE:
        identity = replace(identity, overdue_by=delay)
    is_old = identity is not None and (identity.parts is None or identity.stale)
    if (
        watched
        and not is_old
        and (why := watched.why_repeat(run, trigger, keyed=False, ttl=ttl))
    ):
        return Identity(None, repeat=why)
    return identity and _of_one_trigger(identity, part)
