"""Tells from the table and from its target whether a call may be repeated."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from .goals import Goal, can_show, has_arrived, look_of
from .table import TABLE, UNKNOWN, Kind

__all__ = [
    "Goal",
    "Kind",
    "goal_of",
    "has_arrived",
    "is_logging",
    "is_message",
    "kind_of",
    "look_of",
    "makes_one_request",
    "sets_state",
    "strictest",
]


class Device(NamedTuple):
    """What Home Assistant knows of an entity, before a call."""

    # The integration that provides the entity.
    platform: str | None
    state: str
    attributes: Mapping[str, Any]
    # The entity runs the user's actions, and each is seen and judged as a call.
    is_transparent: bool = False
    # Its integration lists the entity under the device's configuration.
    is_config: bool = False


# Their entities run the user's own actions, commands or codes.
_RUN_ANYTHING = {"command_line", "kodi", "template", "universal", "wake_on_lan"}
# They press a key that toggles, and not all of them admit to an assumed state.
_PRESS_KEYS = {
    "androidtv",
    "androidtv_remote",
    "horizon",
    "huum",
    "lg_netcast",
    "panasonic_bluray",
    "panasonic_viera",
    "samsungtv",
    "sky_remote",
    "ziggo_mediabox_xl",
}
# A number of these classes may be the amount that a device gives out at each call.
_AMOUNTS = (None, "duration", "volume", "water", "weight")
_OPPOSITES = {"on": "off", "off": "on"}
SET_DOMAINS = frozenset(
    action.partition(".")[0] for action, facts in TABLE.items() if facts.sets_state
)
# Each is the start of an action's name.
_MESSAGES = (
    "notify.",
    "ntfy.publish",
    "persistent_notification.create",
    "run_once.send_alert",
    "smtp.send_message",
    "telegram_bot.send_",
)
_ONE_REQUEST = (
    "mqtt.publish",
    "notify.",
    "ntfy.publish",
    "rest_command.",
    "run_once.request",
    "smtp.send_message",
    "telegram_bot.send_",
)
_RECIPIENT_FIELDS = ("target", "chat_id", "entity_id")
_SETS_OF_ENTITIES = ("area_id", "device_id", "floor_id", "label_id")
_READ_VERBS = frozenset({"browse", "get", "list", "query", "search"})
# A name with one of these has a second verb, as `search_and_play` has.
_CONJUNCTIONS = frozenset({"and", "or", "then"})
_STOPS = (
    "hassio.host_reboot",
    "hassio.host_shutdown",
    "homeassistant.restart",
    "homeassistant.stop",
)
# These ask for no change. Many devices act on them all the same, so they are not reads.
READ_METHODS = ("GET", "HEAD")


def strictest(*kinds: Kind) -> Kind:
    """Return the kind of several calls together."""
    if Kind.ONCE in kinds:
        return Kind.ONCE
    return Kind.SETTING if Kind.SETTING in kinds else Kind.READ


def kind_of(
    action: str,
    data: Mapping[str, Any],
    device: Device | None = None,
    *,
    response_only: bool = False,
) -> Kind:
    """Return the kind of a call for one entity. Its values may be unrendered templates.

    `response_only` says that the action cannot be called without taking its response.
    """
    if response_only and _is_named_as_read(action):
        return Kind.READ
    facts = TABLE.get(action, UNKNOWN)
    if facts.kind is not Kind.SETTING:
        return facts.kind
    if facts.unless and any(name in data for name in facts.unless):
        return Kind.ONCE
    if device is None:
        return Kind.ONCE if facts.only_for or facts.may_be_button else Kind.SETTING
    is_harmless = (
        _takes_settings(device)
        and (
            not facts.only_for
            or device.attributes.get("device_class") in facts.only_for
        )
        and (not facts.may_be_button or _holds_a_value(device))
    )
    return Kind.SETTING if is_harmless else Kind.ONCE


def may_be_setting(action: str) -> bool:
    """Return whether the kind of an action's call depends on its targets."""
    relays = action in ("homeassistant.turn_on", "scene.turn_on")
    return relays or TABLE.get(action, UNKNOWN).kind is Kind.SETTING


def _takes_settings(device: Device) -> bool:
    """Return whether a device is told the state to be in, and not a key or a script."""
    if device.attributes.get("assumed_state") or device.platform in _PRESS_KEYS:
        return False
    return device.is_transparent or device.platform not in _RUN_ANYTHING


def _holds_a_value(device: Device) -> bool:
    """Return whether a number or select is known to be no button.

    Its state cannot tell: a feeder may give its portion, and report late or never.
    """
    return device.is_config or device.attributes.get("device_class") not in _AMOUNTS


def needs_show_as(action: str, device: Device) -> bool:
    """Return whether a call is a once call only because its switch is no outlet."""
    is_outlet = device.attributes.get("device_class") == "outlet"
    return action == "switch.turn_on" and not is_outlet and _takes_settings(device)


@lru_cache
def _is_named_as_read(action: str) -> bool:
    """Return whether an action's only verb reads. In `add_to_list`, list is a noun."""
    verb, *rest = action.partition(".")[2].split("_")
    return verb in _READ_VERBS and _CONJUNCTIONS.isdisjoint(rest)


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    if isinstance(value, list | tuple):
        return list(value)
    return [] if value is None else [value]


def goal_of(action: str, data: Mapping[str, Any]) -> Goal | None:
    """Return the state that shows that an entity has obeyed a call."""
    facts = TABLE.get(action, UNKNOWN)
    if facts.goal is None or any(name in data for name in facts.unless):
        return None
    return facts.goal(data)


def goal_for(action: str, data: Mapping[str, Any], device: Device) -> Goal | None:
    """Return a call's goal for one entity, if the entity's state can show that goal."""
    domain, _, name = action.partition(".")
    if name == "toggle" and device.state in _OPPOSITES:
        action = f"{domain}.turn_{_OPPOSITES[device.state]}"
    goal = goal_of(action, data)
    # After a start, many locks are unknown until they next move, or jam.
    state = "" if (domain, device.state) == ("lock", "unknown") else device.state
    return goal if goal and can_show(goal, state, device.attributes) else None


def may_have_goal(action: str) -> bool:
    """Return whether a state may show that some call of an action has worked."""
    return TABLE.get(action, UNKNOWN).goal is not None or action.endswith(".toggle")


def sets_state(action: str) -> bool:
    """Return whether a newer command to the same entity stands for a call."""
    return TABLE.get(action, UNKNOWN).sets_state or action.endswith(".toggle")


def is_logging(action: str) -> bool:
    """Return whether an action only writes a line to a log."""
    return TABLE.get(action, UNKNOWN).logs


def stops_home_assistant(action: str) -> bool:
    """Return whether an action ends the process in which its run lives."""
    return action in _STOPS


def gives_exit_code(action: str) -> bool:
    """Return whether an action's response has the exit code of a command."""
    return action.startswith("shell_command.")


def is_message(action: str) -> bool:
    """Return whether an action sends a message to a person."""
    return action.startswith(_MESSAGES)


def recipients(data: Mapping[str, Any]) -> list[Any]:
    """Return the fields of a message that say whom the message is for."""
    return [data.get(name) for name in (*_RECIPIENT_FIELDS, *_SETS_OF_ENTITIES)]


def makes_one_request(action: str, data: Mapping[str, Any]) -> bool:
    """Return whether a call is known to be a single request to a single recipient."""
    if not action.startswith(_ONE_REQUEST):
        return False
    if action == "mqtt.publish":
        # At a higher QoS the client keeps the message, and sends it again by itself.
        return data.get("qos", 0) in (0, "0")
    if not is_message(action):
        return True
    recipients = sum(len(_as_list(data.get(name))) for name in _RECIPIENT_FIELDS)
    return recipients <= 1 and not any(name in data for name in _SETS_OF_ENTITIES)
