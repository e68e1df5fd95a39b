"""Goals: what an entity's state shows once the entity has obeyed a command.

A goal is plain JSON, so can be stored. A goal has some of these parts:

- `state`: the states that count;
- `number`: the number that the state should be;
- `attributes`: the value that each should have, if the entity reports it;
- `moving`: a state in which the entity has obeyed, whatever the rest says.
"""

from collections.abc import Callable, Mapping
import math
from typing import Any

from .states import NO_STATE

type Goal = dict[str, Any]
type _Data = Mapping[str, Any]
type _Maker = Callable[[_Data], Goal | None]

# Seconds. During a longer fade a light may go on reporting its old state.
_SHORT_FADE = 5
# A dimmer may not go below a floor of its own, which can be as high as 20%.
_HIGHEST_FLOOR = 51
# No room is set this high in Celsius.
_FAHRENHEIT_FROM = 45
_TEMPERATURES = ("temperature", "target_temp_low", "target_temp_high")
# How far a device may round each attribute.
_TOLERANCES = {
    "brightness": 13,
    "current_position": 3,
    "current_tilt_position": 5,
    "humidity": 2.5,
    "percentage": 1,
    "volume_level": 0.025,
}


def _number(value: Any) -> float | None:
    try:
        result = float(value)
    except TypeError, ValueError, OverflowError:
        return None
    return result if math.isfinite(result) else None


def _plain(value: Any) -> str | None:
    """Return a value as a state's text, unless it is a template."""
    if not isinstance(value, str | int | float):
        return None
    return None if "{{" in (text := str(value)) or "{%" in text else text


def state(*states: str) -> _Maker:
    """Make the goal of an action that always leads to one of these states."""
    return lambda _: {"state": list(states)}


def state_from(field: str) -> _Maker:
    """Make the goal of an action whose field becomes the state."""
    return lambda data: {"state": [text]} if (text := _plain(data.get(field))) else None


def attribute(name: str, field: str | None = None) -> _Maker:
    """Make the goal of an action whose field becomes an attribute."""

    def make(data: _Data) -> Goal | None:
        value = _plain(data.get(field or name))
        return None if value is None else {"attributes": {name: value}}

    return make


def number(data: _Data) -> Goal | None:
    """Return the goal of setting a number."""
    value = _number(data.get("value"))
    return None if value is None else {"number": value}


def temperatures(data: _Data) -> Goal | None:
    """Return the goal of setting a temperature, or a range."""
    wanted = {
        name: value
        for name in _TEMPERATURES
        if (value := _number(data.get(name))) is not None
    }
    return {"attributes": wanted} if wanted else None


def closed(_: _Data) -> Goal:
    """Return the goal of closing a cover or a valve."""
    return {"state": ["closed"], "moving": "closing"}


def position(data: _Data) -> Goal | None:
    """Return the goal of moving a cover or a valve, which at 0 is to close."""
    goal = attribute("current_position", "position")(data)
    closes = _number(data.get("position")) == 0
    return goal | {"moving": "closing"} if goal and closes else goal


def opened(_: _Data) -> Goal:
    """Return the goal of opening a cover or a valve, which is `open` when half open."""
    wanted = {"current_position": 100}
    return {"state": ["open"], "attributes": wanted, "moving": "opening"}


def muted(data: _Data) -> Goal | None:
    """Return the goal of muting a player, or of ending that."""
    value = data.get("is_volume_muted")
    return (
        {"attributes": {"is_volume_muted": value}} if isinstance(value, bool) else None
    )


def fan_on(data: _Data) -> Goal | None:
    """Return the goal of turning a fan on, which at 0% is to be off."""
    speed = _number(data.get("percentage", 100))
    return None if speed is None else {"state": ["on" if speed else "off"]}


def _fades_slowly(data: _Data) -> bool:
    seconds = _number(data.get("transition", 0))
    return seconds is None or seconds > _SHORT_FADE


def light_off(data: _Data) -> Goal | None:
    """Return the goal of turning a light off."""
    return None if _fades_slowly(data) else {"state": ["off"]}


def light_on(data: _Data) -> Goal | None:
    """Return the goal of turning a light on, without its colour, which bulbs adjust."""
    goal: Goal = {"state": ["on"]}
    for field, scale in (("brightness", 1), ("brightness_pct", 2.55), ("white", 1)):
        if field not in data or data[field] is True:
            continue
        if (level := _number(data[field])) is None:
            return None
        if (brightness := min(round(level * scale), 255)) <= 0:
            return light_off(data)
        if not _fades_slowly(data):
            goal["attributes"] = {"brightness": brightness}
    return goal


def _tolerance(name: str, wanted: float, attributes: _Data) -> float:
    if name in _TEMPERATURES:
        step = _number(attributes.get("target_temp_step")) or 1
        # A thermostat may round down, so anything less than a step is near enough.
        # Fahrenheit is rounded twice, on its way to a Celsius device and back.
        return max(step * 0.95, 1 if wanted > _FAHRENHEIT_FROM else 0.05)
    if name == "number":
        return (_number(attributes.get("step")) or 0) / 2
    return _TOLERANCES.get(name, 0)


def _matches(name: str, wanted: Any, shown: Any, attributes: _Data) -> bool:
    target, actual = _number(wanted), _number(shown)
    if target is None or actual is None:
        return str(wanted).casefold() == str(shown).casefold()
    if name == "brightness" and target <= actual <= _HIGHEST_FLOOR:
        return True
    if name == "percentage" and (step := _number(attributes.get("percentage_step"))):
        # A fan takes the nearest of its speeds, or the next one up.
        speeds = round(target / step), math.ceil(target / step - 1e-6)
        if round(actual / step) in speeds:
            return True
    return abs(target - actual) <= _tolerance(name, target, attributes) + 1e-6


def _shown(name: str, state: str, attributes: _Data) -> Any:
    """Return an attribute. A fan that is off may go on reporting its last speed."""
    return 0 if (name, state) == ("percentage", "off") else attributes.get(name)


def has_arrived(goal: Goal, state: str, attributes: _Data) -> bool:
    """Return whether a state meets a goal. An attribute that is not shown passes."""
    if state in NO_STATE:
        return False
    if state == goal.get("moving"):
        return True
    if "state" in goal and state not in goal["state"]:
        return False
    if "number" in goal and not _matches("number", goal["number"], state, attributes):
        return False
    return all(
        (shown := _shown(name, state, attributes)) is None
        or _matches(name, wanted, shown, attributes)
        for name, wanted in goal.get("attributes", {}).items()
    )


def can_show(goal: Goal, state: str, attributes: _Data) -> bool:
    """Return whether an entity in this state reports what a goal is about."""
    if attributes.get("assumed_state") or state == "unknown":
        return False
    if "state" in goal or "number" in goal or state == "unavailable":
        return True
    # A thermostat or a player that is off often does not report its settings.
    return state != "off" and any(
        attributes.get(name) is not None for name in goal["attributes"]
    )


def look_of(goal: Goal, state: str, attributes: _Data) -> str:
    """Return a short text of the parts of a state that a goal is about."""
    if state in NO_STATE:
        return state
    parts = [state] if "state" in goal or "number" in goal else []
    parts += [
        f"{name} {shown}"
        for name in goal.get("attributes", ())
        if (shown := _shown(name, state, attributes)) is not None
    ]
    return ", ".join(parts)
