"""The table of actions: which may be repeated, and what each should achieve.

An action that is not here, such as a press, is a once call, and no newer command stands
for it. Call an action a setting only if a second call is harmless on every device that
reports its state. `kinds.py` has the rules for the other devices.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from . import goals
from .goals import Goal, attribute, state, state_from


class Kind(StrEnum):
    """The effect of making a call a second time."""

    # The repeat changes nothing, or only adds a line to a log.
    READ = "read"
    # The repeat leaves things as the first call left them.
    SETTING = "setting"
    # The repeat may act twice.
    ONCE = "once"


@dataclass(frozen=True, slots=True)
class Facts:
    """What is known of an action."""

    kind: Kind
    goal: Callable[[Mapping[str, Any]], Goal | None] | None = None
    # With any of these fields the call is relative, or a signal, and so a once call.
    unless: tuple[str, ...] = ()
    # The device classes for which it is a setting. Other devices may pulse a relay.
    only_for: tuple[str, ...] = ()
    # Some devices act each time that they are given the value, as a feeder does.
    may_be_button: bool = False
    # A newer command for the same thing stands for the call.
    sets_state: bool = True
    # The action writes a log line, which a resume does not write again.
    logs: bool = False


_SET, _ONCE = Kind.SETTING, Kind.ONCE
_LOG = Facts(Kind.READ, logs=True)
_ON = Facts(_SET, state("on"))
_OFF = Facts(_SET, state("off"))
# A second call has the same result, such as the same file, but no state stands for it.
_HARMLESS = Facts(_SET, sets_state=False)
_STEPS = ("brightness_step", "brightness_step_pct", "flash")
_BLINDS = ("awning", "blind", "curtain", "shade", "shutter")
_TILT = attribute("current_tilt_position", "tilt_position")


def _arms(mode: str) -> Facts:
    return Facts(_ONCE, state(f"armed_{mode}", "arming"))


UNKNOWN = Facts(_ONCE, sets_state=False)
TABLE: dict[str, Facts] = {
    "alarm_control_panel.alarm_arm_away": _arms("away"),
    "alarm_control_panel.alarm_arm_custom_bypass": _arms("custom_bypass"),
    "alarm_control_panel.alarm_arm_home": _arms("home"),
    "alarm_control_panel.alarm_arm_night": _arms("night"),
    "alarm_control_panel.alarm_arm_vacation": _arms("vacation"),
    "alarm_control_panel.alarm_disarm": Facts(_ONCE, state("disarmed", "disarming")),
    "automation.turn_off": _OFF,
    "automation.turn_on": _ON,
    "camera.disable_motion_detection": Facts(_SET),
    "camera.enable_motion_detection": Facts(_SET),
    "camera.snapshot": _HARMLESS,
    "camera.turn_off": Facts(_SET),
    "camera.turn_on": Facts(_SET),
    "climate.set_fan_mode": Facts(_SET, attribute("fan_mode")),
    "climate.set_humidity": Facts(_SET, attribute("humidity")),
    "climate.set_hvac_mode": Facts(_SET, state_from("hvac_mode")),
    # Many thermostats turn a preset into a temperature, and report no preset.
    "climate.set_preset_mode": Facts(_SET),
    "climate.set_swing_horizontal_mode": Facts(
        _SET, attribute("swing_horizontal_mode")
    ),
    "climate.set_swing_mode": Facts(_SET, attribute("swing_mode")),
    "climate.set_temperature": Facts(_SET, goals.temperatures),
    "climate.turn_off": _OFF,
    "climate.turn_on": Facts(_SET),
    "counter.reset": Facts(_SET),
    "counter.set_value": Facts(_SET, goals.number),
    "cover.close_cover": Facts(_SET, goals.closed, only_for=_BLINDS),
    # Some blinds tilt by one step for each call.
    "cover.close_cover_tilt": Facts(_ONCE),
    "cover.open_cover": Facts(_SET, goals.opened, only_for=_BLINDS),
    "cover.open_cover_tilt": Facts(_ONCE),
    "cover.set_cover_position": Facts(_SET, goals.position, only_for=_BLINDS),
    "cover.set_cover_tilt_position": Facts(_SET, _TILT, only_for=_BLINDS),
    "date.set_value": Facts(_SET),
    "datetime.set_value": Facts(_SET),
    "fan.oscillate": Facts(_SET),
    "fan.set_direction": Facts(_SET, attribute("direction")),
    "fan.set_percentage": Facts(_SET, attribute("percentage")),
    "fan.set_preset_mode": Facts(_SET, attribute("preset_mode")),
    "fan.turn_off": _OFF,
    "fan.turn_on": Facts(_SET, goals.fan_on),
    "hassio.addon_stop": _HARMLESS,
    "hassio.app_stop": _HARMLESS,
    # Each of their targets has the kind of its own domain's action.
    "homeassistant.turn_off": Facts(_SET),
    "homeassistant.turn_on": Facts(_ONCE),
    "homeassistant.update_entity": Facts(Kind.READ),
    "humidifier.set_humidity": Facts(_SET, attribute("humidity")),
    "humidifier.set_mode": Facts(_SET, attribute("mode")),
    "humidifier.turn_off": _OFF,
    "humidifier.turn_on": _ON,
    "image.snapshot": _HARMLESS,
    "input_boolean.turn_off": _OFF,
    "input_boolean.turn_on": _ON,
    "input_datetime.set_datetime": Facts(_SET),
    "input_number.set_value": Facts(_SET, goals.number),
    "input_select.select_first": Facts(_SET),
    "input_select.select_last": Facts(_SET),
    "input_select.select_option": Facts(_SET, state_from("option")),
    "input_select.set_options": Facts(_SET),
    "input_text.set_value": Facts(_SET),
    "lawn_mower.dock": Facts(_SET),
    "lawn_mower.pause": Facts(_ONCE, state("paused")),
    "lawn_mower.start_mowing": Facts(_ONCE, state("mowing")),
    "lawn_mower.stop": Facts(_SET),
    "light.turn_off": Facts(_SET, goals.light_off, unless=("flash",)),
    "light.turn_on": Facts(_SET, goals.light_on, unless=_STEPS),
    "lock.lock": Facts(_SET, state("locked")),
    "lock.unlock": Facts(_ONCE, state("unlocked", "open")),
    "logbook.log": _LOG,
    "media_player.clear_playlist": Facts(_SET),
    "media_player.join": Facts(_SET),
    # Many players have one key for play and pause, and one for mute.
    "media_player.media_pause": Facts(_ONCE, state("paused")),
    "media_player.media_play": Facts(_ONCE, state("playing"), sets_state=False),
    "media_player.media_stop": Facts(_SET),
    "media_player.repeat_set": Facts(_SET),
    "media_player.select_sound_mode": Facts(_SET),
    "media_player.select_source": Facts(_SET),
    "media_player.shuffle_set": Facts(_SET),
    "media_player.turn_off": Facts(_SET, state("off", "standby", "idle")),
    "media_player.turn_on": Facts(_ONCE, state("on", "idle", "playing", "paused")),
    "media_player.unjoin": Facts(_SET),
    "media_player.volume_mute": Facts(_ONCE, goals.muted),
    "media_player.volume_set": Facts(_SET, attribute("volume_level")),
    "number.set_value": Facts(_SET, goals.number, may_be_button=True),
    "persistent_notification.dismiss": Facts(_SET),
    "remote.turn_off": Facts(_SET),
    "remote.turn_on": Facts(_ONCE),
    "scene.turn_on": Facts(_ONCE),
    "script.turn_off": Facts(_SET),
    "select.select_first": Facts(_ONCE),
    "select.select_last": Facts(_ONCE),
    "select.select_option": Facts(_SET, state_from("option"), may_be_button=True),
    "siren.turn_off": _OFF,
    "siren.turn_on": Facts(_ONCE, state("on")),
    "switch.turn_off": _OFF,
    "switch.turn_on": Facts(_SET, state("on"), only_for=("outlet",)),
    "system_log.write": _LOG,
    "text.set_value": Facts(_SET),
    "time.set_value": Facts(_SET),
    "timer.cancel": Facts(_SET),
    "timer.pause": Facts(_SET),
    "timer.start": Facts(_SET),
    "tts.clear_cache": _HARMLESS,
    "update.clear_skipped": _HARMLESS,
    "update.skip": _HARMLESS,
    "vacuum.pause": Facts(_ONCE, state("paused")),
    # No goal, since some vacuums are `idle` on their dock.
    "vacuum.return_to_base": Facts(_SET),
    "vacuum.set_fan_speed": Facts(_SET),
    "vacuum.start": Facts(_ONCE, state("cleaning")),
    "vacuum.stop": Facts(_SET),
    "valve.close_valve": Facts(_SET, goals.closed),
    "valve.open_valve": Facts(_ONCE, goals.opened),
    "valve.set_valve_position": Facts(_ONCE, goals.position),
    "wake_on_lan.send_magic_packet": _HARMLESS,
    "water_heater.set_away_mode": Facts(_SET),
    "water_heater.set_operation_mode": Facts(_SET, state_from("operation_mode")),
    "water_heater.set_temperature": Facts(_SET, goals.temperatures),
    "water_heater.turn_off": Facts(_SET),
    # Some heaters start a boost of a fixed length.
    "water_heater.turn_on": Facts(_ONCE),
}
