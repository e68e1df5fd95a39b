"""An aim: what one call does to one target, so that two calls can be compared."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..model.keys import digest
from .kinds import Device, Kind, goal_of, is_message, kind_of, sets_state
from .states import JAMMED, NO_STATE, ON_THE_WAY

_STATE = "state"
# The parts of an entity that are set apart from its state, by a word in the action's
# name, and the attributes that show each part.
_PARTS: dict[str, tuple[str, ...]] = {
    "mute": ("is_volume_muted",),
    "volume": ("volume_level",),
    "temperature": ("temperature", "target_temp_low", "target_temp_high"),
    "humidity": ("humidity",),
    "tilt": ("current_tilt_position",),
    "oscillate": ("oscillating",),
    "direction": ("direction",),
    "source": ("source",),
    "fan_mode": ("fan_mode",),
    "preset_mode": ("preset_mode",),
    "fan_speed": ("fan_speed",),
    "swing_horizontal": ("swing_horizontal_mode",),
    "swing": ("swing_mode",),
    "shuffle": ("shuffle",),
    "repeat": ("repeat",),
    "join": ("group_members",),
    "playlist": (),
    "set_options": (),
    "motion_detection": (),
    "sound_mode": ("sound_mode",),
    "away_mode": ("away_mode",),
    "set_mode": ("mode",),
}
# The command that switches an entity on sets these too.
_WITH_THE_STATE = ("brightness", "percentage", "current_position")
_OFF_ENDINGS = (".turn_off", ".close_valve", ".close_cover", ".lock", ".cancel")
# These end what a player, a vacuum or a mower is doing, and leave it switched on.
_HALTS = (".media_pause", ".media_stop", ".pause", ".stop", ".return_to_base", ".dock")
_NOT_THE_GOAL = {"code", "transition"}
# An action that switches off or shuts when its field is zero.
_LEVELS = {
    "cover.set_cover_position": "position",
    "fan.set_percentage": "percentage",
    "valve.set_valve_position": "position",
}
OFF = "off"
# The attributes whose change can be a touch, and the part that each shows.
_TELLING = dict.fromkeys(_WITH_THE_STATE, _STATE) | {
    name: part for part, names in _PARTS.items() for name in names
}


@lru_cache
def _part_set_by(action: str) -> str:
    name = action.partition(".")[2]
    return next((part for part in _PARTS if part in name), _STATE)


@lru_cache
def _hidden(values: str) -> str:
    """Return a text for a goal's values, which are stored and must not be readable."""
    return digest(values)[:8]


@dataclass(frozen=True, slots=True)
class Aim:
    """A call's action and data for one entity, or for no entity."""

    action: str
    data: Mapping[str, Any] = field(default_factory=dict)
    entity_id: str = ""
    device_class: str | None = None
    is_available: bool = True
    device: Device | None = None

    @property
    def kind(self) -> Kind:
        """The effect of making the call a second time."""
        return kind_of(self.action, self.data, self.device)

    @property
    def is_command(self) -> bool:
        """Whether the call tells an entity what to do."""
        return bool(self.entity_id) and not is_message(self.action)

    @property
    def sets_state(self) -> bool:
        """Whether a newer command for the same thing can stand for this call."""
        return self.is_command and sets_state(self.action)

    @property
    def thing(self) -> str:
        """What the call sets, such as "climate.hall temperature"."""
        return f"{self.entity_id} {_part_set_by(self.action)}"

    @property
    def is_off(self) -> bool:
        """Whether the call switches off, shuts or locks."""
        goal = goal_of(self.action, self.data) or {}
        if "flash" in self.data:
            return False
        if self.action in _LEVELS:
            return self.data.get(_LEVELS[self.action]) in (0, "0")
        return self.action.endswith(_OFF_ENDINGS) or goal.get("state") == [OFF]

    @property
    def spares_returns(self) -> bool:
        """Whether the call is dropped for an entity that a person may give power."""
        ends = self.is_off or self.action.endswith(_HALTS)
        return ends and self.entity_id.startswith(("light.", "media_player."))

    @property
    def is_relative(self) -> bool:
        """Whether the call is a step or a flash, and so asks for no state."""
        return any(name == "flash" or "_step" in name for name in self.data)

    @property
    def goal(self) -> str:
        """A text that two calls share if they ask for the same. Empty for a toggle."""
        if not self.sets_state or self.action.endswith(".toggle") or self.is_relative:
            return ""
        if self.is_off:
            return OFF
        names = sorted(self.data.keys() - _NOT_THE_GOAL, key=str)
        values = " ".join([f"{name}={self.data[name]}" for name in names])
        return f"{self.action} {_hidden(values)}" if values else self.action

    def reverses(self, earlier_goal: str) -> bool:
        """Whether the call undoes an earlier call for the same thing."""
        if not (earlier_goal and self.goal) or earlier_goal == self.goal:
            return False
        if earlier_goal.endswith(_HALTS):
            # Nobody is harmed by a pause that lasts, and a start must not come late.
            return False
        # A level or a mode does not undo switching on.
        goals = earlier_goal, self.goal
        only_on = any(it.startswith("fan.") or ".turn_on" in it for it in goals)
        return OFF in goals or not only_on


def goal_of_change(entity_id: str, state: str) -> str:
    """Return the goal of a lock or valve that begins to shut, and may yet fail."""
    domain = entity_id.partition(".")[0]
    return OFF if (domain, state) in (("lock", "locking"), ("valve", "closing")) else ""


def telling_attributes(attributes: Mapping[str, Any]) -> dict[str, Any]:
    """Return the plain attributes whose change can be a touch."""
    values = ((name, attributes.get(name)) for name in sorted(_TELLING))
    return {name: it for name, it in values if isinstance(it, str | int | float)}


def changed_things(
    entity_id: str,
    old: tuple[str, Mapping[str, Any]],
    new: tuple[str, Mapping[str, Any]],
) -> Iterator[str]:
    """Yield the things of an entity that went from one known value to another."""
    (before, had), (after, has) = old, new
    if before in NO_STATE or after in NO_STATE:
        return
    # Such a change only ends an earlier change.
    if before in ON_THE_WAY or JAMMED in (before, after):
        return
    parts = {
        _TELLING[name]
        for name in has.keys() & _TELLING.keys()
        if has[name] is not None and had.get(name) not in (None, has[name])
    }
    # A player goes on to its next song by itself.
    switched = OFF in (before, after) or not entity_id.startswith("media_player.")
    if before != after and switched:
        parts.add(_STATE)
    yield from (f"{entity_id} {part}" for part in sorted(parts))
