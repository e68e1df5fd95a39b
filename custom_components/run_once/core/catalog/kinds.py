"""The table of kinds: which actions may be repeated, and what each should achieve."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from . import goals
from .goals import Goal, attribute, has_arrived, look_of, state, state_from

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


class Kind(StrEnum):
    """The effect of making a call a second time."""

    # The repeat changes nothing, or only adds a line to a log.
    READ = "read"
    # The repeat leaves things as the first call left them.
    SETTING = "setting"
    # The repeat may act twice.
    ONCE = "once"


@dataclass(frozen=True, slots=True)
class _Row:
    kind: Kind
    goal: Callable[[Mapping[str, Any]], Goal | None] | None = None
    # With any of these fields the call is relative, or a signal, and so `ONCE`.
    unless: tuple[str, ...] = ()
    # The action writes a log line, which a resume does not write again.
    logs: bool = False


_READ = _Row(Kind.READ)
_LOG = _Row(Kind.READ, logs=True)
_UNKNOWN = _Row(Kind.ONCE)
_OFF = _Row(Kind.SETTING, state("off"))
_ON_ONCE = _Row(Kind.ONCE, state("on"))
# The action switches on, but no single state shows the result.
_ON_UNSEEN = _Row(Kind.ONCE)
_STEPS = ("brightness_step", "brightness_step_pct", "flash")
_SET, _ONCE = Kind.SETTING, Kind.ONCE

# An action that is not here, such as a press, is `ONCE`, and no command stands for it.
_TABLE: dict[str, _Row] = {
    "alarm_control_panel.alarm_arm_away": _Row(_ONCE, state("armed_away", "arming")),
    "alarm_control_panel.alarm_arm_home": _Row(_ONCE, state("armed_home", "arming")),
    "alarm_control_panel.alarm_arm_night": _Row(_ONCE, state("armed_night", "arming")),
    "alarm_control_panel.alarm_disarm": _Row(_ONCE, state("disarmed", "disarming")),
    "automation.turn_off": _Row(_SET, state("off")),
    "automation.turn_on": _Row(_SET, state("on")),
    "camera.turn_off": _Row(_SET),
    "camera.turn_on": _ON_UNSEEN,
    "climate.set_fan_mode": _Row(_SET, attribute("fan_mode")),
    "climate.set_humidity": _Row(_SET, attribute("humidity")),
    "climate.set_hvac_mode": _Row(_SET, state_from("hvac_mode")),
    # Many thermostats turn a preset into a temperature, and report no preset.
    "climate.set_preset_mode": _Row(_SET),
    "climate.set_swing_mode": _Row(_SET, attribute("swing_mode")),
    "climate.set_temperature": _Row(_SET, goals.temperatures),
    "climate.turn_off": _OFF,
    "climate.turn_on": _ON_UNSEEN,
    "counter.reset": _Row(_SET),
    "counter.set_value": _Row(_SET, goals.number),
    "cover.close_cover": _Row(_ONCE, goals.closed),
    "cover.open_cover": _Row(_ONCE, goals.opened),
    "cover.set_cover_position": _Row(_ONCE, attribute("current_position", "position")),
    "date.set_value": _Row(_SET),
    "datetime.set_value": _Row(_SET),
    "fan.oscillate": _Row(_SET),
    "fan.set_direction": _Row(_SET, attribute("direction")),
    "fan.set_percentage": _Row(_SET, attribute("percentage")),
    "fan.set_preset_mode": _Row(_SET, attribute("preset_mode")),
    "fan.turn_off": _OFF,
    "fan.turn_on": _ON_ONCE,
    # All that it can pass on is some domain's `turn_off`.
    "homeassistant.turn_off": _Row(_SET),
    "homeassistant.turn_on": _ON_UNSEEN,
    "homeassistant.update_entity": _READ,
    "humidifier.set_humidity": _Row(_SET, attribute("humidity")),
    "humidifier.set_mode": _Row(_SET, attribute("mode")),
    "humidifier.turn_off": _OFF,
    "humidifier.turn_on": _ON_ONCE,
    "input_boolean.turn_off": _OFF,
    "input_boolean.turn_on": _Row(_SET, state("on")),
    "input_datetime.set_datetime": _Row(_SET),
    "input_number.set_value": _Row(_SET, goals.number),
    "input_select.select_option": _Row(_SET, state_from("option")),
    "input_text.set_value": _Row(_SET),
    "light.turn_off": _Row(_SET, goals.light_off, unless=("flash",)),
    "light.turn_on": _Row(_SET, goals.light_on, unless=_STEPS),
    "lock.lock": _Row(_SET, state("locked")),
    "lock.unlock": _Row(_ONCE, state("unlocked", "open")),
    "logbook.log": _LOG,
    "media_player.select_sound_mode": _Row(_SET),
    "media_player.select_source": _Row(_SET),
    "media_player.turn_off": _Row(_SET, state("off", "standby", "idle")),
    "media_player.turn_on": _ON_UNSEEN,
    "media_player.volume_mute": _Row(_SET),
    "media_player.volume_set": _Row(_SET, attribute("volume_level")),
    "number.set_value": _Row(_SET, goals.number),
    "persistent_notification.dismiss": _Row(_SET),
    "remote.turn_off": _Row(_SET),
    "remote.turn_on": _ON_UNSEEN,
    "scene.turn_on": _ON_UNSEEN,
    "script.turn_off": _Row(_SET),
    "select.select_option": _Row(_SET, state_from("option")),
    "siren.turn_off": _OFF,
    "siren.turn_on": _ON_ONCE,
    "switch.turn_off": _OFF,
    "switch.turn_on": _ON_ONCE,
    "system_log.write": _LOG,
    "text.set_value": _Row(_SET),
    "time.set_value": _Row(_SET),
    "timer.cancel": _Row(_SET),
    "valve.close_valve": _Row(_SET, goals.closed),
    "valve.open_valve": _Row(_ONCE, goals.opened),
    "valve.set_valve_position": _Row(_ONCE, attribute("current_position", "position")),
    "water_heater.set_away_mode": _Row(_SET),
    "water_heater.set_operation_mode": _Row(_SET, state_from("operation_mode")),
    "water_heater.set_temperature": _Row(_SET, goals.temperatures),
    "water_heater.turn_off": _Row(_SET),
    "water_heater.turn_on": _ON_UNSEEN,
}

SET_DOMAINS = frozenset(action.partition(".")[0] for action in _TABLE)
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
# These ask for no change. Many devices act on them all the same, so they are not reads.
_STOPS = (
    "hassio.host_reboot",
    "hassio.host_shutdown",
    "homeassistant.restart",
    "homeassistant.stop",
)
READ_METHODS = ("GET", "HEAD")


def strictest(*kinds: Kind) -> Kind:
    """Return the kind of several calls together."""
    if Kind.ONCE in kinds:
        return Kind.ONCE
    return Kind.SETTING if Kind.SETTING in kinds else Kind.READ


def kind_of(
    action: str, data: Mapping[str, Any], *, response_only: bool = False
) -> Kind:
    """Return the kind of a call. Its values may be templates, not yet rendered.

    `response_only` says that the action cannot be called without taking its response.
    """
    if response_only and _is_named_as_read(action):
        return Kind.READ
    if action == "homeassistant.turn_on":
        return _kind_of_turning_on(data)
    row = _TABLE.get(action, _UNKNOWN)
    return Kind.ONCE if any(name in data for name in row.unless) else row.kind


def _is_named_as_read(action: str) -> bool:
    """Return whether an action's only verb reads. In `add_to_list`, list is a noun."""
    verb, *rest = action.partition(".")[2].split("_")
    return verb in _READ_VERBS and _CONJUNCTIONS.isdisjoint(rest)


def _kind_of_turning_on(data: Mapping[str, Any]) -> Kind:
    """Return the kind by the named entities. An area or template may hold a relay."""
    named = _as_list(data.get("entity_id"))
    if not named or any(name in data for name in _SETS_OF_ENTITIES):
        return Kind.ONCE
    domains = {
        name.partition(".")[0] if isinstance(name, str) else "" for name in named
    }
    if "homeassistant" in domains:
        return Kind.ONCE
    return strictest(*(kind_of(f"{domain}.turn_on", data) for domain in domains))


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",")]
    if isinstance(value, list | tuple):
        return list(value)
    return [] if value is None else [value]


def goal_of(action: str, data: Mapping[str, Any]) -> Goal | None:
    """Return the state that shows that an entity has obeyed a call."""
    row = _TABLE.get(action, _UNKNOWN)
    if row.goal is None or any(name in data for name in row.unless):
        return None
    return row.goal(data)


def sets_state(action: str) -> bool:
    """Return whether a newer command to the same entity stands for a call."""
    return action in _TABLE or action.endswith(".toggle")


def is_logging(action: str) -> bool:
    """Return whether an action only writes a line to a log."""
    return _TABLE.get(action, _UNKNOWN).logs


def stops_home_assistant(action: str) -> bool:
    """Return whether an action ends the process in which its run lives."""
    return action in _STOPS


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
